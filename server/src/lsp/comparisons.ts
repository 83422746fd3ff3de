import type { Location } from "vscode-languageserver";
import type { Comparison } from "../diff/model";
import { comparisonAsHtml } from "../report/html/fragment";
import { comparisonAsPage } from "../report/html/page";
import { comparisonAsJson } from "../report/json";
import { comparisonAsMarkdown } from "../report/markdown";
import { comparisonAsText } from "../report/text";
import { FlowkinError } from "../workflow/model";
import { revisionsOf, textAtRevision } from "../workspace/git";
import { locationIn } from "./locations";
import { scored } from "./names";
import type { CompareResult, Pair, ParamsOf, Revision } from "./protocol";
import type { Session } from "./session";
import { demandFile, sourceOf } from "./sources";
import { uriOf } from "./uris";

const EXPORTS: Record<ParamsOf<"flowkin/exportComparison">["format"], (comparison: Comparison) => string> = {
  markdown: comparisonAsMarkdown,
  html: comparisonAsPage,
  text: comparisonAsText,
  json: (comparison) => JSON.stringify(comparisonAsJson(comparison)),
};

export async function compare(session: Session, pair: Pair, signal: AbortSignal): Promise<CompareResult> {
  const { comparison, stale } = await compared(session, pair, signal);
  const { a, b, explanation, changes } = comparison;
  return {
    ...scored({ ...explanation, relation: changes.length === 0 ? "identical" : undefined }),
    html: comparisonAsHtml(comparison),
    names: { a: a.name, b: b.name },
    changes: changes.length,
    stale,
  };
}

export async function exportComparison(
  session: Session,
  params: ParamsOf<"flowkin/exportComparison">,
  signal: AbortSignal,
): Promise<string> {
  const { comparison, stale } = await compared(session, params, signal);
  // An export goes to people who cannot see the note in the editor.
  if (stale) throw new FlowkinError("One of the two workflows has an error. Mend it before you export the comparison.");
  return EXPORTS[params.format](comparison);
}

export function revisions(_: Session, { uri }: ParamsOf<"flowkin/revisions">): Promise<Revision[]> {
  return revisionsOf(demandFile(uri));
}

export function revisionText(_: Session, { uri, revision }: ParamsOf<"flowkin/revisionText">): Promise<string> {
  return textAtRevision(demandFile(uri), revision);
}

export async function locate(session: Session, { workflow, step }: ParamsOf<"flowkin/locate">): Promise<Location> {
  const source = await sourceOf(session, workflow);
  const placed = session.documents.open(source);
  const location = locationIn(session, placed, workflow.subworkflow, step);
  return location.uri === uriOf(placed.file.path) ? { ...location, uri: workflow.uri } : location;
}

async function compared(
  session: Session,
  pair: Pair,
  signal: AbortSignal,
): Promise<{ comparison: Comparison; stale: boolean }> {
  const options = await session.searchOptions(pair.options);
  const [a, b] = await Promise.all([sourceOf(session, pair.a), sourceOf(session, pair.b)]);
  const stale = [a, b].some((source) => session.documents.open(source).file.stale);
  return { comparison: await session.engine.compare(a, b, options, signal), stale };
}
