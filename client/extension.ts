import type { ExtensionContext } from "vscode";
import { CLIENT_COMMANDS, type WorkflowReference } from "../server/src/lsp/protocol";
import { registerCommands } from "./commands";
import { reveal } from "./documents";
import { Server } from "./server";

let running: Server | undefined;

/** Returns the parts whose state the editor tests read. */
export function activate(context: ExtensionContext): object {
  const server = (running = new Server(context.asAbsolutePath("dist/server.js")));
  context.subscriptions.push(
    server,
    ...registerCommands({
      [CLIENT_COMMANDS.reveal]: (workflow: WorkflowReference, step?: string) => reveal(server, workflow, step),
      "flowkin.reindex": () => server.reindex(),
    }),
  );
  return { server };
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
