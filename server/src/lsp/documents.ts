import { TextDocuments } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Source } from "../engine";
import { FlowkinError } from "../workflow/model";
import { readContent } from "../workspace/disk";
import type { FileRecord } from "../workspace/records";
import { PlacedFile } from "./positions";
import type { Session } from "./session";
import { isFileUri, pathOf } from "./uris";

/** The editor's open documents, which the workspace gets as buffers. */
export class Documents {
  private readonly byPath = new Map<string, TextDocument>();
  /** Those that were workflows when last read, so that typing in an unrelated file refreshes no view. */
  private readonly workflows = new Set<string>();

  constructor(private readonly session: Session) {
    const { workspace, publisher, updates, connection } = session;
    const documents = new TextDocuments(TextDocument);
    const keep = (document: TextDocument, saved: boolean): void => {
      const path = pathOf(document.uri);
      const opening = !this.byPath.has(path);
      this.byPath.set(path, document);
      if (opening && this.isAsIndexed(document))
        return publisher.withSameAnswers(() => workspace.setBuffer(path, document.getText(), saved));
      workspace.setBuffer(path, document.getText(), saved);
      if (this.workflows.has(path)) publisher.answersChanged();
      else publisher.soon();
    };
    // Opening counts as a change of content too.
    documents.onDidChangeContent(({ document }) => keep(document, !this.byPath.has(pathOf(document.uri))));
    documents.onDidSave(({ document }) => {
      keep(document, true);
      if (isFileUri(document.uri)) updates.lookAt([pathOf(document.uri)]);
    });
    documents.onDidClose(({ document }) => {
      const path = pathOf(document.uri);
      this.byPath.delete(path);
      const wasWorkflow = this.workflows.delete(path);
      if (this.isAsIndexed(document)) return publisher.withSameAnswers(() => workspace.closeBuffer(path));
      workspace.closeBuffer(path);
      if (wasWorkflow) publisher.answersChanged();
      else publisher.soon();
    });
    documents.listen(connection);
  }

  all(): TextDocument[] {
    return [...this.byPath.values()];
  }

  includeWorkflow(): boolean {
    return this.workflows.size > 0;
  }

  textOf(uri: string): string | undefined {
    return this.byPath.get(pathOf(uri))?.getText();
  }

  /** What the index holds of a document, or would hold. */
  record(uri: string): FileRecord {
    const path = pathOf(uri);
    const record = this.session.workspace.record(path);
    if (record.format && this.byPath.has(path)) this.workflows.add(path);
    else this.workflows.delete(path);
    return record;
  }

  /** A detailed reading with its positions. Throws if there is no workflow. */
  open({ path, text, opened }: Source): PlacedFile {
    if (opened) return new PlacedFile(opened);
    const file = this.session.workspace.open(path, text);
    return new PlacedFile(file, text === undefined ? (this.byPath.get(path) ?? this.byPath.get(file.path)) : undefined);
  }

  /** For features that stay silent on what is broken or no workflow. */
  tryOpen(path: string): PlacedFile | undefined {
    try {
      return this.open({ path });
    } catch (error) {
      if (error instanceof FlowkinError) return undefined;
      throw error;
    }
  }

  /** Whether the disk and the document give the same reading. Asking for the record brings it up to date. */
  private isAsIndexed(document: TextDocument): boolean {
    const path = pathOf(document.uri);
    return readContent(path).text === document.getText() && !this.session.workspace.record(path).stale;
  }
}
