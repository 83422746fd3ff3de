import { inChunks, pace } from "../workflow/work";
import { rangeWithoutText } from "./diagnostics";
import type { ParamsOf, SkippedFile, WorkflowSummary } from "./protocol";
import type { Session } from "./session";
import { uriOf } from "./uris";

/** More than anyone scrolls through in a picker. */
const DEFAULT_LISTED = 500;
const ENTRIES_AT_A_TIME = 1_000;

export function describe(session: Session, { uri }: ParamsOf<"flowkin/describe">): WorkflowSummary | null {
  const { path, format, entries } = session.documents.record(uri);
  return format ? { ...session.names.summary({ path, format, title: entries[0]?.title ?? "" }), uri } : null;
}

export async function workflows(
  { workspace, names }: Session,
  { filter = "", top = DEFAULT_LISTED }: ParamsOf<"flowkin/workflows">,
  signal: AbortSignal,
): Promise<WorkflowSummary[]> {
  const words = folded(filter).split(/\s+/);
  const hasWords = (text: string): boolean => words.every((word) => text.includes(word));
  const { entries } = workspace.snapshot();
  const listed: WorkflowSummary[] = [];
  const listing = inChunks(entries.length, ENTRIES_AT_A_TIME, (from, to) => {
    for (let index = from; index < to && listed.length < top; index++) {
      const entry = entries[index];
      if (entry.subworkflow === undefined && hasWords(folded(`${entry.title} ${names.file(entry.path)}`)))
        listed.push(names.summary(entry));
    }
  });
  await pace(listing, signal);
  return listed;
}

export function skipped({ workspace, names }: Session): SkippedFile[] {
  return workspace.problems().flatMap(({ path, problems }) => {
    const error = problems.find(({ severity }) => severity === "error");
    return error
      ? { uri: uriOf(path), range: rangeWithoutText(error), file: names.file(path), message: error.message }
      : [];
  });
}

function folded(text: string): string {
  return text.normalize().toLowerCase();
}
