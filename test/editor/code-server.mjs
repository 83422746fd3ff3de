// Runs the extension-host suite in code-server: node test/editor/code-server.mjs [--oldest] [--grep PATTERN]
import { join } from "node:path";
import { format, parseArgs } from "node:util";
import { startEditor, VERSIONS } from "./support/code-server.mjs";
import { PROJECT } from "./support/sandbox.mjs";

/** Stops a run whose extension host has died without a word. */
const SUITE_LIMIT_MS = 420_000;

const START_UP_CHATTER = /connection token|Creating a socket|builtin extensions|grace time|Service Worker|vsda/;

const { values } = parseArgs({ options: { oldest: { type: "boolean" }, grep: { type: "string" } } });
if (values.grep) process.env.FLOWKIN_TEST_GREP = values.grep;

const version = values.oldest ? VERSIONS.oldest : VERSIONS.current;
console.log(`The extension-host suite in code-server ${version}`);
const editor = await startEditor({ version });
try {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  setTimeout(finish, SUITE_LIMIT_MS, "timed out").unref();
  await editor.page.exposeFunction("codeAutomationLog", (_level, parts) => {
    const line = format(...parts);
    if (!START_UP_CHATTER.test(line)) console.log(line);
  });
  await editor.page.exposeFunction("codeAutomationExit", finish);
  await editor.open({
    place: { workspace: editor.workspaceFile },
    development: PROJECT,
    tests: join(PROJECT, "test/editor/suite/index.cjs"),
  });
  const outcome = await finished;
  if (outcome !== 0) throw new Error(`The suite failed: ${outcome}`);
} finally {
  await editor.stop();
}
