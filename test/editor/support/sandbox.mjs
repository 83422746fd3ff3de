import { cpSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../../..", import.meta.url)).replace(/[\\/]$/, "");

/** An editor that shows nothing but our extension, asks nothing and fetches nothing. */
const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.enableExperiments": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "chat.disableAIFeatures": true,
  "chat.commandCenter.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
};

/**
 * A temporary home for one run of an editor: its settings, its caches and a copy of `source` to work in.
 * `workspaceFile` holds that one folder, so that a test can add others without restarting the extension host.
 */
export function createSandbox({ source = join(PROJECT, "examples"), settings = {} } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "flowkin-editor-")));
  const sandbox = {
    root,
    folder: join(root, "workflows"),
    workspaceFile: join(root, "tests.code-workspace"),
    userData: join(root, "data"),
    extensions: join(root, "extensions"),
  };
  cpSync(source, sandbox.folder, { recursive: true });
  mkdirSync(join(sandbox.userData, "User"), { recursive: true });
  writeFileSync(join(sandbox.userData, "User", "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  writeFileSync(sandbox.workspaceFile, JSON.stringify({ folders: [{ path: "workflows" }] }));
  return sandbox;
}
