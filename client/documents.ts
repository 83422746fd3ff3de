import {
  languages,
  Range,
  Selection,
  Uri,
  window,
  workspace,
  type TextDocument,
  type TextDocumentShowOptions,
  type TextEditor,
} from "vscode";
import type { Location } from "vscode-languageclient";
import type { WorkflowReference } from "../server/src/lsp/protocol";
import type { Server } from "./server";

const EXTENSIONS = ["ga", "t2flow", "cwl", "json", "yaml", "yml"];
const inAnyCase = (text: string): string => text.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const pattern = `**/*.{${EXTENSIONS.map(inAnyCase).join(",")}}`;

/** What the server is kept up to date on. By name, since other extensions may own these files' languages. */
export const WORKFLOW_DOCUMENTS = [{ scheme: "file", pattern }, { scheme: "untitled" }];

/** Names the workflow at `uri`, with its text if the server cannot read it, as with git's versions of a file. */
export async function referenceTo(uri: Uri): Promise<WorkflowReference> {
  if (uri.scheme === "file" || uri.scheme === "untitled") return { uri: uri.toString() };
  return { uri: uri.toString(), text: (await workspace.openTextDocument(uri)).getText() };
}

/** Whether the document's name allows it to be a workflow. */
export function mayBeWorkflow(document: TextDocument): boolean {
  return languages.match([{ pattern }, { scheme: "untitled" }], document) > 0;
}

/** Opens a workflow's file at its title, or at a step. */
export async function reveal(
  server: Server,
  workflow: WorkflowReference,
  step?: string,
  options?: TextDocumentShowOptions,
): Promise<TextEditor> {
  return showLocation(await server.request("flowkin/locate", { workflow, step }), options);
}

export async function showLocation({ uri, range }: Location, options?: TextDocumentShowOptions): Promise<TextEditor> {
  const selection = new Selection(range.start.line, range.start.character, range.end.line, range.end.character);
  // Revealing all of a long title would scroll the starts of the lines out of sight.
  const start = new Range(selection.start, selection.start);
  const editor = await window.showTextDocument(Uri.parse(uri), { ...options, selection: start });
  editor.selection = selection;
  return editor;
}
