import type { LogOutputChannel } from "vscode";
import {
  DidChangeWatchedFilesNotification,
  ErrorAction,
  LanguageClient,
  RevealOutputChannelOn,
  State,
  TransportKind,
  type FileEvent,
} from "vscode-languageclient/node";
import { CLIENT_COMMANDS, type InitializationOptions, type Status } from "../server/src/lsp/protocol";
import { batched } from "./batched";
import { WORKFLOW_DOCUMENTS } from "./documents";

/** The library's own batching waits for a pause in events, which a busy log file never gives. */
const FILE_EVENT_WAIT_MS = 100;

/** Starts the server. A failure is reported as the status "stopped". */
export async function startLanguageClient(
  module: string,
  outputChannel: LogOutputChannel,
  report: (status: Status | "starting" | "stopped") => void,
): Promise<LanguageClient> {
  const sendFileEvent = batched<FileEvent>(FILE_EVENT_WAIT_MS, (changes) => {
    // A server that starts later scans the disk anyway, and the library logs a failure to send.
    if (client.isRunning())
      client.sendNotification(DidChangeWatchedFilesNotification.type, { changes }).catch(() => {});
  });
  const run = { module, transport: TransportKind.stdio };
  const client: LanguageClient = new LanguageClient(
    "flowkin",
    "Flowkin",
    { run, debug: { ...run, options: { execArgv: ["--nolazy", "--inspect=6009"] } } },
    {
      documentSelector: WORKFLOW_DOCUMENTS,
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: { clientCommands: true } satisfies InitializationOptions,
      synchronize: { configurationSection: ["flowkin", "files.exclude"] },
      markdown: { isTrusted: { enabledCommands: Object.values(CLIENT_COMMANDS) } },
      errorHandler: {
        // A write to a server that has just died fails before its pipe closes. By default the library then stops for good.
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => restartPolicy.closed(),
      },
      middleware: { workspace: { didChangeWatchedFile: async (event) => sendFileEvent(event) } },
    },
  );
  const restartPolicy = client.createDefaultErrorHandler();
  client.onNotification("flowkin/statusChanged", report);
  client.onDidChangeState(({ newState }) => {
    if (newState !== State.Running) report(newState === State.Starting ? "starting" : "stopped");
  });
  // The library logs a failed start, and its state says whether it tries again.
  await client.start().catch(() => {});
  return client;
}
