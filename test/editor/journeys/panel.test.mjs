import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "mocha";
import { retry } from "../support/workbench.mjs";

/** Would be an icon, a command link and an element, if it were ever read as anything but text. */
const TRICKY = "$(bug) [go](command:x) <b>&";

describe("a new user", () => {
  it("finds similar workflows, hovers for scores and compares a hit", async function () {
    const { window } = this;
    await window.runCommand("View: Show Explorer");
    await window.openFile("chip-seq.ga");
    await window.chooseFromMenu(window.row("chip-seq.ga"), "Find Similar Workflows");
    await window.panelText("Similar to “ChIP-seq peak calling”.").waitFor();
    await window.row(/^1\. .*\d+% · /).waitFor();
    await window.row(/shares|same steps/).click();
    await window.row(/^Map reads/).waitFor();
    await window.screenshot("panel");

    assert.match(await (await window.hover('"ChIP-seq peak calling"', "Compare")).innerText(), /\d+%.*/);
    await window.screenshot("hover");

    await window.clickAction(window.row(/^atac-seq\.ga/), "Compare");
    await window.webview().locator("svg").first().waitFor();
    assert.match(await window.webview().locator("body").innerText(), /atac-seq\.ga/);
    await window.screenshot("compared-hit");
  });

  it("switches the measure in plain words", async function () {
    const { page, window } = this;
    await window.openFile("genes-to-pathways.t2flow");
    await page.locator('.editor-actions [aria-label^="Find Similar Workflows"]').click();
    for (const words of ["Same steps, any order", "Overall likeness"]) {
      await window.runAndChoose("Flowkin: Choose the Measure", words);
      await page.locator(".sidebar .pane-header", { hasText: words }).waitFor();
    }
    await window.row(/^1\. .*pathways/i).waitFor();
  });

  it("sees a workflow's text as text", async function () {
    const { page, window, editor } = this;
    const file = join(editor.folder, "tricky.workflow.json");
    writeFileSync(file, JSON.stringify({ flowkin: 1, title: TRICKY, nodes: [{ id: "boil" }] }));
    await window.runCommand("Flowkin: Find Similar Workflows");
    await retry(async () => {
      await window.input.fill("");
      await window.input.fill("tricky");
      await window.choice("tricky.workflow.json").waitFor({ timeout: 5000 });
    });
    const visible = (text) => text.replaceAll("\u200b", "");
    assert.ok(visible(await window.choice("tricky.workflow.json").innerText()).includes(TRICKY));
    await window.choice("tricky.workflow.json").click();
    assert.ok(visible(await window.panelText("<b>&").innerText()).includes(TRICKY));
    assert.equal(await page.locator(".sidebar .message a, .sidebar .codicon-bug").count(), 0);
    rmSync(file);
  });

  it("goes from the status bar to the problem of a skipped file", async function () {
    const { page, window, editor } = this;
    const file = join(editor.folder, "cut-off.ga");
    writeFileSync(file, '{\n  "a_galaxy_workflow": "true",\n  "steps": {');
    await page.locator(".statusbar-item", { hasText: "1 skipped" }).click();
    await window.choice("cut-off.ga").waitFor();
    await window.screenshot("skipped");
    await window.choice("cut-off.ga").click();
    await page.locator(".squiggly-error").first().waitFor({ state: "attached" });
    await page.locator(".statusbar-item", { hasText: "Ln 3," }).waitFor();
    rmSync(file);
  });
});
