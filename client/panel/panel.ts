import { commands, window, type ExtensionContext, type Uri } from "vscode";
import { CLIENT_COMMANDS, type WorkflowReference } from "../../server/src/lsp/protocol";
import { registerCommands } from "../commands";
import { mayBeWorkflow, referenceTo, reveal } from "../documents";
import { pickWorkflow } from "../pick-workflow";
import type { Server } from "../server";
import { loadNearCopies, loadSubworkflows } from "./copies";
import { FoundView } from "./found";
import { LiveView } from "./live-view";
import type { Row } from "./row";
import { OPEN_HIT, SimilarView } from "./similar";

/** The side panel's four views, and the commands that lead to them. */
export function registerPanel(context: ExtensionContext, server: Server): Record<string, LiveView> {
  const similar = new SimilarView(server);
  const found = new FoundView(server);
  const nearCopies = new LiveView("flowkin.nearCopies", server, (token) => loadNearCopies(server, token));
  const subworkflows = new LiveView("flowkin.subworkflows", server, (token) => loadSubworkflows(server, token));

  async function findSimilar(uri?: Uri): Promise<void> {
    const query = uri
      ? await referenceTo(uri)
      : ((await activeWorkflow(server)) ?? (await pickWorkflow(server, "Find Workflows Similar To")));
    if (query) await similar.find(query);
  }

  async function findBySelection(): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor) throw new Error("Open a workflow and select some of its steps first.");
    await similar.find(await referenceTo(editor.document.uri), editor.selections);
  }

  context.subscriptions.push(
    similar,
    found,
    nearCopies,
    subworkflows,
    ...registerCommands({
      "flowkin.findSimilar": findSimilar,
      "flowkin.findBySelection": findBySelection,
      "flowkin.findByKeywords": (words?: unknown) => found.findByKeywords(textOf(words)),
      "flowkin.findByChain": (chain?: unknown) => found.findByChain(textOf(chain)),
      "flowkin.clearSearch": () => found.ask(undefined),
      "flowkin.showNearCopies": () => nearCopies.show(),
      "flowkin.showSubworkflows": () => subworkflows.show(),
      "flowkin.pin": () => similar.pin(true),
      "flowkin.unpin": () => similar.pin(false),
      "flowkin.compareRow": (row: Row) => commands.executeCommand(CLIENT_COMMANDS.compare, row.against, row.workflow),
      "flowkin.findSimilarToRow": ({ workflow }: Row) => workflow && similar.find(workflow),
      [OPEN_HIT]: (workflow: WorkflowReference, step?: string) => similar.openHit(workflow, step),
      [CLIENT_COMMANDS.findSimilar]: (workflow: WorkflowReference) => similar.find(workflow),
      [CLIENT_COMMANDS.reveal]: (workflow: WorkflowReference, step?: string) => reveal(server, workflow, step),
    }),
  );
  return { similar: similar.view, found: found.view, nearCopies, subworkflows };
}

async function activeWorkflow(server: Server): Promise<WorkflowReference | undefined> {
  const document = window.activeTextEditor?.document;
  if (!document || !mayBeWorkflow(document)) return undefined;
  const reference = await referenceTo(document.uri);
  // The server cannot describe a document that it does not have.
  return reference.text !== undefined || (await server.request("flowkin/describe", reference)) ? reference : undefined;
}

/** A key binding can pass the text to search for. A view's button passes its selected row. */
function textOf(argument: unknown): string | undefined {
  return typeof argument === "string" ? argument : undefined;
}
