import { join } from "node:path";
import { startEditor } from "../support/code-server.mjs";
import { PROJECT } from "../support/sandbox.mjs";
import { workbench } from "../support/workbench.mjs";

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
