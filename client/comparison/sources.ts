// Shows the text of a comparison's side, which can be a version that only git has.
import { Range, Uri, ViewColumn, window, workspace, type Disposable, type WebviewPanel } from "vscode";
import type { WorkflowReference } from "../../server/src/lsp/protocol";
import type { Server } from "../server";

const REVISION_SCHEME = "flowkin-revision";

export function provideRevisions(server: Server): Disposable {
  return workspace.registerTextDocumentContentProvider(REVISION_SCHEME, {
    provideTextDocumentContent: (uri, token) => server.request("flowkin/revisionText", JSON.parse(uri.query), token),
  });
}

/** Opens the file at a step, in a group that leaves the panel in view. */
export async function revealBeside(
  server: Server,
  panel: WebviewPanel,
  workflow: WorkflowReference,
  step?: string,
  preserveFocus = false,
): Promise<void> {
  const { uri, range } = await server.request("flowkin/locate", { workflow, step });
  const { revision } = workflow;
  const file = Uri.parse(uri);
  const inRevision = revision !== undefined && file.toString() === Uri.parse(workflow.uri).toString();
  const source = inRevision ? file.with({ scheme: REVISION_SCHEME, query: JSON.stringify({ uri, revision }) }) : file;
  const showing = window.visibleTextEditors.find(({ document }) => document.uri.toString() === source.toString());
  const other = window.tabGroups.all.find((group) => group.viewColumn !== panel.viewColumn);
  await window.showTextDocument(source, {
    selection: new Range(range.start.line, range.start.character, range.end.line, range.end.character),
    viewColumn: showing?.viewColumn ?? other?.viewColumn ?? ViewColumn.Beside,
    preserveFocus,
  });
}
