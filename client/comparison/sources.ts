// Shows the text of a comparison's side, which can be a version that only git has.
import { createHash } from "node:crypto";
import { Uri, ViewColumn, window, workspace, type Disposable, type WebviewPanel } from "vscode";
import type { WorkflowReference } from "../../server/src/lsp/protocol";
import { showLocation } from "../documents";
import type { Server } from "../server";

const REVISION_SCHEME = "flowkin-revision";

export function provideRevisions(server: Server): Disposable {
  return workspace.registerTextDocumentContentProvider(REVISION_SCHEME, {
    provideTextDocumentContent(uri, token) {
      demandTrust();
      return server.request("flowkin/revisionText", JSON.parse(uri.query), token);
    },
  });
}

/** A repository's configuration can make git run programs. */
export function demandTrust(): void {
  if (!workspace.isTrusted) throw new Error("Flowkin does not call git in Restricted Mode. Trust this folder first.");
}

/** Opens the file at a step, in a group that leaves the panel in view. */
export async function revealBeside(
  server: Server,
  panel: WebviewPanel,
  workflow: WorkflowReference,
  step?: string,
  preserveFocus = false,
): Promise<void> {
  const location = await server.request("flowkin/locate", { workflow, step });
  const { revision } = workflow;
  const inRevision = revision !== undefined && location.uri === workflow.uri;
  const uri = (inRevision ? await revisionUri(server, location.uri, revision) : Uri.parse(location.uri)).toString();
  const showing = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri);
  const other = window.tabGroups.all.find((group) => group.viewColumn !== panel.viewColumn);
  const viewColumn = showing?.viewColumn ?? other?.viewColumn ?? ViewColumn.Beside;
  await showLocation({ ...location, uri }, { viewColumn, preserveFocus });
}

/** The editor keeps a document's text by its address, and HEAD or a branch moves on, so the address names the text too. */
async function revisionUri(server: Server, uri: string, revision: string): Promise<Uri> {
  const digest = createHash("sha256")
    .update(await server.request("flowkin/revisionText", { uri, revision }))
    .digest("hex");
  return Uri.parse(uri).with({ scheme: REVISION_SCHEME, query: JSON.stringify({ uri, revision, digest }) });
}
