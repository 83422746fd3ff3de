// Prints, as JSON, the activation times in ms that a real editor reports for the packaged extension in new windows.
import { startEditor } from "../test/editor/support/code-server.mjs";
import { workbench } from "../test/editor/support/workbench.mjs";

const WINDOWS = 5;

const editor = await startEditor({ vsix: process.argv[2] });
try {
  const { page } = editor;
  const times = [];
  while (times.length < WINDOWS) {
    await editor.open();
    await page.locator(".statusbar-item", { hasText: /\d+ workflows/ }).waitFor();
    await workbench(page).runCommand("Developer: Show Running Extensions");
    const row = page.locator(".runtime-extensions-editor .monaco-list-row", { hasText: "Flowkin" });
    times.push(Number(/(\d+)\s*ms/.exec(await row.locator(".activation-time").innerText())[1]));
  }
  console.log(JSON.stringify(times));
} finally {
  await editor.stop();
}
