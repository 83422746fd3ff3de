import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "mocha";
import { retry } from "../support/workbench.mjs";

describe("The comparison", () => {
  it("shows a workflow's text as text, steps through the changes, and reveals a step in its file", async function () {
    const hostile = '<img src="x"><b>bold</b>';
    const save = (name, steps) => {
      const nodes = steps.map((id) => ({ id }));
      const edges = steps.slice(1).map((target, index) => ({ source: steps[index], target }));
      writeFileSync(
        join(this.editor.folder, name),
        JSON.stringify({ flowkin: 1, title: name + hostile, nodes, edges }, null, 2),
      );
    };
    save("loaf.workflow.json", ["knead", "prove", "bake"]);
    save("rolls.workflow.json", ["knead", "prove", hostile, "bake"]);

    await this.window.openFile("loaf.workflow.json");
    await this.window.runCommand("Flowkin: Compare Workflow with HEAD");
    await this.window.notification("does not call git in Restricted Mode").waitFor();
    await this.window.runCommand("Notifications: Clear All Notifications");
    await this.window.runCommand("Flowkin: Compare with Another Workflow");
    await this.page.getByPlaceholder("title or path").fill("rolls");
    await retry(async () => {
      await this.window.choice("rolls.workflow.json").click({ timeout: 5000 });
      await this.window.input.waitFor({ state: "hidden", timeout: 2000 });
    });

    const view = this.window.webview();
    assert.equal(await view.locator(".box.added .label").textContent(), hostile);
    assert.equal(await view.locator("#content :is(img, b)").count(), 0);
    assert.deepEqual(await view.locator(".row-score").allInnerTexts(), ["100%", "100%", "differs"]);
    assert.equal(await view.locator(".gap:visible").count(), 1);
    assert.equal(await view.locator(".join").count(), 3);

    await view.getByRole("button", { name: "Next change" }).click();
    await view.locator('.change[aria-current="true"]').waitFor();
    await view.locator(".box.chosen").first().waitFor();

    await view.getByRole("button", { name: /^prove, in B/ }).click();
    await this.page.locator('.monaco-editor[data-uri$="rolls.workflow.json"] .selected-text').first().waitFor();
    // The editor may hand the keyboard to the group that has just opened, so each attempt takes it back.
    await retry(async () => {
      await view.getByRole("button", { name: /^prove, in B/ }).press("ArrowUp", { timeout: 5000 });
      await view.locator(".details h3", { hasText: "knead" }).waitFor({ timeout: 3000 });
    });
    await this.window.screenshot("comparison");
    for (const name of ["loaf", "rolls"]) rmSync(join(this.editor.folder, `${name}.workflow.json`));
  });

  it("is reached from the similarity map", async function () {
    await this.window.runCommand("Flowkin: Show Similarity Map");
    const map = this.window.webview();
    await map.getByRole("searchbox").fill("chip-seq-updated");
    await map.locator(".entry").first().click();
    await map.locator(".point.chosen").waitFor();
    await this.window.screenshot("map");
    await map
      .getByRole("button", { name: /^Compare with/ })
      .first()
      .click();
    await this.window.webview().locator(".sides", { hasText: "chip-seq-updated.ga" }).waitFor();
  });
});
