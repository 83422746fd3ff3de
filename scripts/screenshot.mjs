// Makes the README's picture: the packaged extension on examples/, in a real editor.
import { join } from "node:path";
import { startEditor } from "../test/editor/support/code-server.mjs";
import { PROJECT } from "../test/editor/support/sandbox.mjs";
import { workbench } from "../test/editor/support/workbench.mjs";

const editor = await startEditor({
  vsix: join(PROJECT, "flowkin.vsix"),
  viewport: { width: 1600, height: 900 },
  settings: { "workbench.colorTheme": "Dark Modern", "window.title": "examples", "flowkin.top": 8 },
});
try {
  const { page } = editor;
  const window = workbench(page);
  await editor.open();
  await window.widenSidebar(430);
  await window.openFile("chip-seq.ga");
  await window.runCommand("Flowkin: Find Similar Workflows");
  await window.clickAction(window.row(/^chip-seq-updated\.ga/), "Compare");
  await window.webview().locator("svg").first().waitFor();
  await page.mouse.move(0, 0);
  await page.locator(".monaco-hover:visible").waitFor({ state: "hidden" });
  await page.screenshot({ path: join(PROJECT, "media/screenshot.png") });
} finally {
  await editor.stop();
}
