import type { ExtensionContext } from "vscode";
import { registerComparison } from "./comparison/commands";
import { registerPanel } from "./panel/panel";
import { Server } from "./server";
import { registerSettingCommands } from "./settings";
import { registerStatusBar } from "./status-bar";

let running: Server | undefined;

/** Returns the parts whose state the editor tests read. */
export function activate(context: ExtensionContext): object {
  const server = (running = new Server(context.asAbsolutePath("dist/server.js")));
  context.subscriptions.push(server, ...registerSettingCommands());
  return {
    server,
    views: registerPanel(context, server),
    statusBar: registerStatusBar(context, server),
    ...registerComparison(context, server),
  };
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
