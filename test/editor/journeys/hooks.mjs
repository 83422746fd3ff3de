import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startEditor } from "../support/code-server.mjs";
import { PROJECT } from "../support/sandbox.mjs";
import { retry, workbench } from "../support/workbench.mjs";

/** One editor serves all journeys: a copy of examples/, with the packaged extension installed, in Restricted Mode. */
export const mochaHooks = {
  async beforeAll() {
    this.editor = await startEditor({
      vsix: join(PROJECT, "flowkin.vsix"),
      restricted: true,
      settings: { "security.workspace.trust.startupPrompt": "never", "security.workspace.trust.banner": "never" },
    });
    this.page = this.editor.page;
    this.window = workbench(this.page);
    await this.editor.open();
    await waitForFileWatcher(this.editor);
  },

  async afterEach() {
    if (this.currentTest.isFailed()) await this.window.screenshot(`failed ${this.currentTest.title}`.slice(0, 80));
    await this.page.keyboard.press("Escape");
    await this.window.runCommand("View: Close All Editors");
  },

  async afterAll() {
    await this.editor?.stop();
  },
};

/** It starts a moment after the window, and says nothing of what it has missed. */
async function waitForFileWatcher({ page, folder }) {
  await page.locator(".statusbar-item", { hasText: /[1-9]\d* workflows/ }).waitFor();
  const probe = join(folder, "probe.ga");
  const noticed = page.locator(".statusbar-item", { hasText: "1 skipped" });
  await retry(async () => {
    writeFileSync(probe, "{");
    await noticed.waitFor({ timeout: 4000 });
  });
  rmSync(probe);
  await noticed.waitFor({ state: "hidden" });
}
