import type { Position, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Span } from "../workflow/model";
import type { OpenedFile } from "../workspace/workspace";

/**
 * Turns a reading's offsets into the editor's positions, and back. A stale reading is of an older text: what lies
 * before and after the edited stretch is still found in its place.
 */
export class PlacedFile {
  private readonly document: TextDocument;
  /** Where the edited stretch starts, and where it ends in the text that was read and in the current one. */
  private readonly edit: { start: number; readEnd: number; currentEnd: number };

  constructor(
    readonly file: OpenedFile,
    current?: TextDocument,
  ) {
    this.document = current ?? documentOf(file);
    const [before, after] = [file.text, this.document.getText()];
    const shorter = Math.min(before.length, after.length);
    let start = before === after ? shorter : 0;
    while (start < shorter && before[start] === after[start]) start++;
    let kept = 0;
    while (kept < shorter - start && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
    this.edit = { start, readEnd: before.length - kept, currentEnd: after.length - kept };
  }

  offsetAt(position: Position): number {
    const { start, readEnd, currentEnd } = this.edit;
    return moved(this.document.offsetAt(position), start, currentEnd, readEnd);
  }

  rangeOf(span: Span = { start: 0, end: 0 }): Range {
    const { start, readEnd, currentEnd } = this.edit;
    const positionOf = (offset: number): Position =>
      this.document.positionAt(moved(offset, start, readEnd, currentEnd));
    return { start: positionOf(span.start), end: positionOf(span.end) };
  }
}

/** A document keeps the offsets of its lines. */
const documents = new WeakMap<OpenedFile, TextDocument>();

function documentOf(file: OpenedFile): TextDocument {
  const document = documents.get(file) ?? TextDocument.create("", "", 0, file.text);
  documents.set(file, document);
  return document;
}

function moved(offset: number, start: number, oldEnd: number, newEnd: number): number {
  return offset < start ? offset : offset >= oldEnd ? offset + newEnd - oldEnd : Math.min(offset, newEnd);
}
