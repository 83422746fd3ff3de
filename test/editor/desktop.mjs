// Runs the extension-host suite in a desktop VS Code, which it downloads: node test/editor/desktop.mjs [VERSION]
import { rmSync } from "node:fs";
import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { createSandbox, PROJECT } from "./support/sandbox.mjs";

const sandbox = createSandbox();
try {
  await runTests({
    version: process.argv[2] ?? "stable",
    extensionDevelopmentPath: PROJECT,
    extensionTestsPath: join(PROJECT, "test/editor/suite/index.cjs"),
    extensionTestsEnv: { XDG_CACHE_HOME: sandbox.root },
    launchArgs: [
      sandbox.workspaceFile,
      `--user-data-dir=${sandbox.userData}`,
      `--extensions-dir=${sandbox.extensions}`,
    ],
  });
} finally {
  rmSync(sandbox.root, { recursive: true, force: true });
}
