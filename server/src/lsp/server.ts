import { once } from "node:events";
import {
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
  type CancellationToken,
  type Connection,
  type InitializeResult,
} from "vscode-languageserver";
import { FlowkinError } from "../workflow/model";
import { compare, exportComparison, locate, revisions, revisionText } from "./comparisons";
import { hover } from "./hover";
import { codeLenses, resolveCodeLens, SHOW_FILE_COMMAND, showFile } from "./lens";
import { describe, skipped, workflows } from "./listings";
import { outline } from "./outline";
import type { Method, ParamsOf, ResultOf } from "./protocol";
import { references } from "./references";
import { duplicates, find, findSimilar, map, subworkflows } from "./searches";
import { Session } from "./session";
import { resolveWorkspaceSymbol, workspaceSymbols } from "./symbols";

type Handler<Params, Result> = (session: Session, params: Params, signal: AbortSignal) => Result | Promise<Result>;

const OWN_REQUESTS: { [Name in Method]: Handler<ParamsOf<Name>, ResultOf<Name>> } = {
  "flowkin/findSimilar": findSimilar,
  "flowkin/find": find,
  "flowkin/duplicates": duplicates,
  "flowkin/subworkflows": subworkflows,
  "flowkin/map": map,
  "flowkin/compare": compare,
  "flowkin/exportComparison": exportComparison,
  "flowkin/revisions": revisions,
  "flowkin/revisionText": revisionText,
  "flowkin/locate": locate,
  "flowkin/describe": describe,
  "flowkin/workflows": workflows,
  "flowkin/skipped": skipped,
  "flowkin/status": (session, { settled }) => (settled ? session.settled() : session.publisher.status()),
  "flowkin/reindex": (session) => session.reindex(),
};

export function serve(connection: Connection): void {
  let session: Session | undefined;

  const answering =
    <Params, Result>(handler: Handler<Params, Result>) =>
    async (params: Params, token: CancellationToken): Promise<Result> => {
      if (!session) throw new ResponseError(ErrorCodes.ServerNotInitialized, "The server is not initialized.");
      const cancellation = new AbortController();
      if (token.isCancellationRequested) cancellation.abort();
      token.onCancellationRequested(() => cancellation.abort());
      try {
        await session.updates.catchUp();
        cancellation.signal.throwIfAborted();
        const answer = handler(session, params ?? ({} as Params), cancellation.signal);
        // Also a request that waits for git or for the index ends as soon as it is cancelled.
        const cancelled = once(cancellation.signal, "abort").then(() => Promise.reject(cancellation.signal.reason));
        return await Promise.race([answer, cancelled]);
      } catch (error) {
        if (cancellation.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
        if (error instanceof FlowkinError)
          throw new ResponseError(LSPErrorCodes.RequestFailed, session.names.shorten(error.message));
        session.log(error);
        throw error;
      }
    };

  connection.onInitialize((params) => {
    session = new Session(connection, params);
    return initializeResult(session);
  });
  connection.onInitialized(() => session?.start());
  connection.onShutdown(() => session?.stop());

  connection.onHover(answering(hover));
  connection.onCodeLens(answering(codeLenses));
  connection.onCodeLensResolve(answering(resolveCodeLens));
  connection.onExecuteCommand(answering(showFile));
  connection.onDocumentSymbol(answering(outline));
  connection.onWorkspaceSymbol(answering(workspaceSymbols));
  connection.onWorkspaceSymbolResolve(answering(resolveWorkspaceSymbol));
  connection.onReferences(answering(references));
  for (const [method, handler] of Object.entries(OWN_REQUESTS)) {
    connection.onRequest(method, answering(handler as Handler<unknown, unknown>));
  }
  connection.listen();
}

function initializeResult({ clientCommands }: Session): InitializeResult {
  return {
    serverInfo: { name: "flowkin" },
    capabilities: {
      positionEncoding: "utf-16",
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      hoverProvider: true,
      codeLensProvider: { resolveProvider: true },
      executeCommandProvider: clientCommands ? undefined : { commands: [SHOW_FILE_COMMAND] },
      documentSymbolProvider: { label: "Flowkin" },
      workspaceSymbolProvider: { resolveProvider: true },
      referencesProvider: true,
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
}
