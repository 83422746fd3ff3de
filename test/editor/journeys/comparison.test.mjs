import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "mocha";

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
    await this.window.runCommand("Flowkin: Compare with Another Workflow");
    await this.window.input.fill("rolls");
    await this.window.choice("rolls.workflow.json").click();

    const view = this.window.webview();
    assert.equal(await view.locator(".box.added .label").textContent(), hostile);
    assert.equal(await view.locator("#content :is(img, b)").count(), 0);
    assert.deepEqual(await view.locator(".row-score").allTextContents(), ["100%", "100%", "100%"]);
    assert.equal(await view.locator(".gap:visible").count(), 1);
    assert.equal(await view.locator(".join").count(), 3);

    await view.getByRole("button", { name: "Next change" }).click();
    await view.locator('.change[aria-current="true"]').waitFor();
    await view.locator(".box.chosen").first().waitFor();

    await view.getByRole("button", { name: /^prove, in B/ }).click();
    await this.page.locator('.monaco-editor[data-uri$="rolls.workflow.json"] .selected-text').first().waitFor();
    await this.page.keyboard.press("ArrowUp");
    await view.locator(".details h3", { hasText: "knead" }).waitFor();
    await this.window.screenshot("comparison");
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
