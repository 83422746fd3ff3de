import { DiagnosticSeverity, type Diagnostic, type Range } from "vscode-languageserver";
import type { Problem } from "../workflow/model";
import type { Session } from "./session";
import { uriOf } from "./uris";

/** Of files that are not open. An editor's list of problems grows slow beyond this; `flowkin/skipped` has them all. */
const MAX_CLOSED_FILES = 1_000;

const STALE_NOTE = " Until this is mended, results use the last good version.";

/** By URI: for every open document with a problem, and for the workspace's closed files. Libraries stay quiet. */
export function allDiagnostics({ documents, workspace }: Session): Map<string, Diagnostic[]> {
  const diagnostics = new Map<string, Diagnostic[]>();
  const open = new Set<string>();
  for (const document of documents.all()) {
    const { path, problems, stale } = documents.record(document.uri);
    open.add(path);
    const shift = document.getText().startsWith("\ufeff") ? 1 : 0;
    const ofDocument = problems.map((problem) => {
      const [start, end] = [problem.span.start, problem.span.end].map((offset) => document.positionAt(offset + shift));
      return diagnosticOf(problem, { start, end }, stale ? STALE_NOTE : "");
    });
    // An empty list tells a client that waits for diagnostics that the document is in order.
    diagnostics.set(document.uri, ofDocument);
  }
  const closed = workspace
    .problems()
    .filter(({ path }) => !open.has(path) && workspace.folderOf(path)?.library === false);
  for (const { path, problems } of closed.slice(0, MAX_CLOSED_FILES)) {
    diagnostics.set(
      uriOf(path),
      problems.map((problem) => diagnosticOf(problem, rangeWithoutText(problem), "")),
    );
  }
  return diagnostics;
}

/** The protocol has a position past the end of a line stand for that end. */
export function rangeWithoutText({ line, column, span }: Problem): Range {
  const start = { line: line - 1, character: column - 1 };
  return { start, end: { line: start.line, character: start.character + span.end - span.start } };
}

function diagnosticOf({ severity, message }: Problem, range: Range, note: string): Diagnostic {
  return {
    range,
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: "flowkin",
    message: message + note,
  };
}
