// These leave the shared editor in another window, so this file's name sorts last.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "mocha";
import { retry } from "../support/workbench.mjs";

describe("another window", () => {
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
    await retry(async () => {
      await window.input.fill(`${editor.folder}/taverna/`);
      await window.choice("..").waitFor({ timeout: 5000 });
    });
    await page.locator(".quick-input-widget").getByRole("button", { name: "Add Library" }).click();
    await window.panelText("Open a workflow to see").waitFor();
    await window.runCommand("Flowkin: Find Workflows by Keywords");
    await page.getByPlaceholder("peak calling").fill("pathways");
    await page.keyboard.press("Enter");
    await window.row("genes-to-pathways.t2flow · taverna").waitFor();
  });
});
