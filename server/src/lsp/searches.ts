import type { Source } from "../engine";
import { percentage, scoreText } from "../report/score";
import { FlowkinError } from "../workflow/model";
import { scored } from "./names";
import { lazyProgress } from "./progress";
import type {
  DuplicatesResult,
  FindResult,
  MapResult,
  ParamsOf,
  SimilarHit,
  SimilarParams,
  SimilarResult,
  SubworkflowsResult,
} from "./protocol";
import type { Session } from "./session";
import { sourceOf } from "./sources";
import { nodesIn, shown, subworkflowOf } from "./steps";

export async function findSimilar(
  session: Session,
  params: SimilarParams,
  signal: AbortSignal,
): Promise<SimilarResult> {
  const source = await sourceOf(session, params.query);
  const placed = session.documents.open(source);
  const { path, format, workflow } = placed.file;
  const selection = params.selection?.map(({ start, end }) => ({
    start: placed.offsetAt(start),
    end: placed.offsetAt(end),
  }));
  const query = selection
    ? { ...source, subworkflow: undefined, steps: nodesIn(workflow, selection) }
    : { ...source, steps: params.steps };
  if (query.steps?.length === 0)
    throw new FlowkinError("The selection touches no step. Select the steps to search by.");

  const { title, nodes } = subworkflowOf(workflow, query.subworkflow)?.body ?? shown(workflow);
  const steps = query.steps && new Set(query.steps);
  return {
    query: { ...session.names.summary({ path, subworkflow: query.subworkflow, title, format }), uri: params.query.uri },
    steps: steps && nodes.filter(({ id }) => steps.has(id)).map(({ id, label }) => ({ id, label })),
    ...(await nearest(session, query, params.options, signal)),
  };
}

/** The one search behind the panel, hovers and lenses. */
export async function nearest(
  session: Session,
  query: Source,
  given: SimilarParams["options"],
  signal: AbortSignal,
): Promise<Omit<SimilarResult, "query" | "steps">> {
  const { engine, names, workspace, updates } = session;
  const options = await session.searchOptions(given);
  const partial = updates.indexing;
  const { hits, measure, stale, proven, candidates, ms } = await engine.search(query, options, signal);
  const explained = await engine.explain(query, hits, options, signal);
  return {
    measure,
    hits: explained.map((hit): SimilarHit => ({
      ...names.summary(hit),
      ...scored(hit),
      why: hit.why,
      parts: hit.parts,
      matches: hit.matches.map((match) => ({ ...match, scoreText: percentage(match.score) })),
      stale: workspace.record(hit.path).stale,
    })),
    ...{ partial, stale, proven, candidates, ms },
  };
}

export async function find(
  session: Session,
  { words, chain, top }: ParamsOf<"flowkin/find">,
  signal: AbortSignal,
): Promise<FindResult> {
  const partial = session.updates.indexing;
  const hits = await session.engine.find({ words, chain, top }, signal);
  return { partial, hits: hits.map((hit) => ({ ...session.names.summary(hit), steps: hit.steps })) };
}

export async function duplicates(
  session: Session,
  params: ParamsOf<"flowkin/duplicates">,
  signal: AbortSignal,
): Promise<DuplicatesResult> {
  const options = await session.searchOptions(params.options);
  const partial = session.updates.indexing;
  const minScore = params.minScore ?? session.settings.minScore;
  const progress = lazyProgress(session, "Finding near-copies");
  const { groups, proven } = await session.engine
    .duplicates({ ...options, minScore, onProgress: progress.report }, signal)
    .finally(progress.end);
  return {
    partial,
    proven,
    minScore,
    groups: groups.map(({ members }) => ({
      members: members.map((member) => ({
        ...session.names.summary(member),
        ...scored(member),
        nearest: session.names.file(member.nearest),
      })),
    })),
  };
}

export async function subworkflows(session: Session, _: unknown, signal: AbortSignal): Promise<SubworkflowsResult> {
  const partial = session.updates.indexing;
  const reused = await session.engine.subworkflows(signal);
  return {
    partial,
    subworkflows: reused.map(({ title, variants }) => ({
      title,
      variants: variants.map(({ uses }) => ({
        uses: uses.map((use) => ({ ...session.names.summary(use), usedBy: use.usedBy })),
      })),
    })),
  };
}

export async function map(session: Session, params: ParamsOf<"flowkin/map">, signal: AbortSignal): Promise<MapResult> {
  const options = await session.searchOptions(params.options);
  const partial = session.updates.indexing;
  const picture = await session.engine.map(options, signal);
  const points = picture.points.map((point) => {
    const { x, y, cluster, copies } = point;
    return { ...session.names.summary(point), x, y, cluster, copies };
  });
  const links = picture.links.map((link) => ({ ...link, scoreText: scoreText({ score: link.score, proven: true }) }));
  return { ...picture, points, links, partial };
}
