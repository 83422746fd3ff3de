// These leave the shared editor in another window, so this file's name sorts last.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "mocha";
import { retry } from "../support/workbench.mjs";

describe("another window", () => {
  it("keeps a comparison as it was over an edit and a reload", async function () {
    const { page, window, editor } = this;
    await window.openFile("chip-seq.ga");
    await window.runCommand("Flowkin: Find Similar Workflows");
    await window.clickAction(window.row(/^chip-seq-updated\.ga/), "Compare");
    const view = window.webview();
    const folded = view.getByRole("button", { name: "Fold unchanged", pressed: true });
    await retry(async () => {
      if (!(await folded.isVisible())) await view.getByRole("button", { name: "Fold unchanged" }).click();
      await folded.waitFor({ timeout: 5000 });
    });

    const file = join(editor.folder, "galaxy", "chip-seq-updated.ga");
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), name: "Retitled" }));
    await view.locator(".sides", { hasText: "Retitled" }).waitFor();
    await folded.waitFor();

    await Promise.all([page.waitForEvent("load"), window.runCommand("Developer: Reload Window")]);
    await view.locator(".sides", { hasText: "Retitled" }).waitFor();
    await folded.waitFor();
  });

  it("ignores, in Restricted Mode, the libraries that a workspace names", async function () {
    const { page, window, editor } = this;
    const folder = join(editor.root, "untrusted");
    mkdirSync(join(folder, ".vscode"), { recursive: true });
    const settings = { "flowkin.libraries": [editor.folder], "flowkin.measure": "modules" };
    writeFileSync(join(folder, ".vscode/settings.json"), JSON.stringify(settings));
    writeFileSync(join(folder, "tea.workflow.json"), JSON.stringify({ flowkin: 1, nodes: [{ id: "boil" }] }));
    await editor.open({ place: { folder } });
    await page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
    await window.openFile("tea.workflow.json");
    await window.runCommand("Flowkin: Find Similar Workflows");
    await window.panelText("No other workflow is like").waitFor();
    await page.locator(".statusbar-item", { hasText: /^\s*1 workflow\s*$/ }).waitFor();
  });

  it("works without a folder, on a library", async function () {
    const { page, window, editor } = this;
    await editor.open({ place: { ew: true } });
    await page.locator('.activitybar a.action-label[aria-label^="Flowkin"]').click();
    await window.panelText("No workflows were found").waitFor();
    await window.screenshot("no-folder");

    await page.locator(".sidebar").getByRole("button", { name: "Add a Library" }).first().click();
    await window.chooseFolder(join(editor.folder, "taverna"), "Add Library");
    await window.panelText("Open a workflow to see").waitFor();
    await retry(async () => {
      await window.runCommand("Flowkin: Find Workflows by Keywords");
      await page.getByPlaceholder("peak calling").fill("pathways", { timeout: 5000 });
      await page.getByPlaceholder("peak calling").press("Enter", { timeout: 5000 });
    });
    await window.row("genes-to-pathways.t2flow · taverna").waitFor();
  });
});
