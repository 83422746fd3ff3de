import type { CodeLens, CodeLensParams, Command, ExecuteCommandParams } from "vscode-languageserver";
import { escapeTerminal } from "../report/escape";
import { FlowkinError } from "../workflow/model";
import { locationOf } from "./locations";
import { CLIENT_COMMANDS, type WorkflowReference } from "./protocol";
import { nearest } from "./searches";
import type { Session } from "./session";
import { pathOf } from "./uris";

/** The server's own command, for clients that lack the extension's. It takes a `WorkflowReference`. */
export const SHOW_FILE_COMMAND = "flowkin.showFile";

/** One lens, on the title. The search waits until the lens is in view. */
export function codeLenses({ settings, documents }: Session, { textDocument: { uri } }: CodeLensParams): CodeLens[] {
  const placed = settings.codeLens ? documents.tryOpen(pathOf(uri)) : undefined;
  if (!placed) return [];
  const { start } = placed.rangeOf(placed.file.workflow.titleSpan);
  return [{ range: { start, end: start }, data: uri }];
}

export async function resolveCodeLens(session: Session, lens: CodeLens, signal: AbortSignal): Promise<CodeLens> {
  const command = await nearestMatch(session, lens.data, signal).catch((error: unknown) => {
    if (error instanceof FlowkinError)
      return { title: lensText(`Flowkin: ${session.names.shorten(error.message)}`), command: "" };
    throw error;
  });
  return { ...lens, command };
}

export async function showFile(session: Session, params: ExecuteCommandParams): Promise<void> {
  const { uri, subworkflow }: WorkflowReference = params.arguments?.[0] ?? {};
  if (params.command !== SHOW_FILE_COMMAND || !session.capabilities.window?.showDocument?.support) return;
  const location = locationOf(session, { path: pathOf(uri), subworkflow });
  await session.connection.window.showDocument({ uri: location.uri, selection: location.range, takeFocus: true });
}

async function nearestMatch(session: Session, uri: string, signal: AbortSignal): Promise<Command> {
  const { hits, partial, stale } = await nearest(session, { path: pathOf(uri) }, { top: 1 }, signal);
  const [hit] = hits;
  if (!hit) return { title: partial ? "Indexing workflows…" : "No similar workflow", command: "" };
  const remarks = [hit.scoreText, hit.relation, partial && "still indexing", stale && "last good version"];
  const title = lensText(`Nearest: ${hit.title} (${remarks.filter(Boolean).join(", ")})`);
  return session.clientCommands
    ? { title, command: CLIENT_COMMANDS.findSimilar, arguments: [{ uri }] }
    : { title, command: SHOW_FILE_COMMAND, arguments: [{ uri: hit.uri, subworkflow: hit.subworkflow }] };
}

/** VS Code would draw `$(name)` as an icon. */
function lensText(text: string): string {
  return escapeTerminal(text).replaceAll("$(", "\\$(");
}
