import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { createSandbox } from "./sandbox.mjs";

export const VERSIONS = { current: "4.114.0", oldest: "4.99.4" };

/** Tests wait on conditions, so this only decides how soon a real failure is reported on a busy machine. */
const PATIENCE_MS = Number(process.env.FLOWKIN_TEST_PATIENCE_MS ?? 60_000);

const SERVER_ARGUMENTS = [
  "--bind-addr=127.0.0.1:0",
  "--disable-telemetry",
  "--disable-update-check",
  "--disable-getting-started-override",
  "--disable-proxy",
  "--ignore-last-opened",
];

const BROWSER_ARGUMENTS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/**
 * Starts a real VS Code (code-server) and a Chromium page for it. `open()` shows it; always call `stop()`.
 * Options: `source` (the folder to copy; examples/), `settings`, `version`, `vsix` (to install), `restricted`,
 * `viewport` and `scale`.
 */
export async function startEditor(options = {}) {
  const { version = VERSIONS.current, vsix, restricted, viewport = { width: 1440, height: 900 }, scale = 1 } = options;
  const sandbox = createSandbox(options);
  const { node, common, env } = commandLine(version, sandbox);
  if (vsix) execFileSync(node, [...common, "--install-extension", vsix], { env, stdio: "pipe" });

  const trust = restricted ? [] : ["--disable-workspace-trust"];
  const server = spawn(node, [...common, ...SERVER_ARGUMENTS, ...trust], { env, detached: true });
  const exited = once(server, "exit");
  const killServer = () => server.exitCode === null && process.kill(-server.pid, "SIGKILL");
  process.once("exit", killServer);

  let browser;
  async function stop() {
    await browser?.close();
    process.off("exit", killServer);
    killServer();
    await exited;
    rmSync(sandbox.root, { recursive: true, force: true, maxRetries: 10 });
  }

  try {
    const url = await addressOf(server);
    browser = await launchChromium();
    const context = await browser.newContext({ viewport, deviceScaleFactor: scale });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();

    /** `place` is `{ folder }`, `{ workspace }`, or `{ ew: true }` for no folder. `development` is a source tree. */
    async function open({ place = { folder: sandbox.folder }, development, tests } = {}) {
      const payload = Object.entries({ extensionDevelopmentPath: development, extensionTestsPath: tests })
        .filter(([, path]) => path)
        .map(([key, path]) => [key, `vscode-remote://${new URL(url).host}${path}`]);
      await page.goto(`${url}?${new URLSearchParams({ ...place, payload: JSON.stringify(payload) })}`);
      await page.locator(".monaco-workbench .activitybar").waitFor();
    }
    return { ...sandbox, page, open, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: BROWSER_ARGUMENTS });
}

function commandLine(version, { root, userData, extensions }) {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const prefix = join(cache, "flowkin-ci", `code-server-${version}`);
  if (!existsSync(prefix)) throw new Error(`No editor in ${prefix}. Run .ci/install-tools first.`);

  const config = join(root, "config.yaml");
  writeFileSync(config, "auth: none\n");
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  for (const name of ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]) env[name] = root;
  for (const name of ["PORT", "VSCODE_IPC_HOOK_CLI"]) Reflect.deleteProperty(env, name);

  // bin/code-server would take whichever Node is on the PATH, and does not quote its arguments.
  const entry = join(prefix, "share", "code-server", "out", "node", "entry.js");
  const common = [entry, "--config", config, "--user-data-dir", userData, "--extensions-dir", extensions];
  return { node: join(prefix, "bin", "node"), common, env };
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output += chunk;
      const address = /HTTP server listening on (http:\S+\/)/.exec(output);
      if (address) resolve(address[1]);
    };
    const fail = () => reject(new Error(`code-server did not start:\n${output}`));
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.once("exit", fail);
    setTimeout(fail, PATIENCE_MS).unref();
  });
}

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.FLOWKIN_CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error("No chromium on the PATH. Install it, or set FLOWKIN_CHROMIUM.");
  return path;
}
