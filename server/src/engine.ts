import { compareWorkflows } from "./diff/comparison";
import type { Comparison } from "./diff/model";
import { sameness } from "./diff/sameness";
import { explained, hitOf, relationOf, workflowAt, type ExplainedHit, type Hit } from "./engine/hits";
import { openSource, sourceEntry, type Source } from "./engine/sources";
import { counterparts, type Counterpart } from "./search/counterparts";
import { DEFAULT_MIN_SCORE, duplicates, type DuplicateOptions } from "./search/duplicates";
import { find, type FindQuery, type Found } from "./search/find";
import { followers, type Followers } from "./search/followers";
import { similarityMap, type SimilarityMap } from "./search/map";
import { searchOptions, type SearchOptions } from "./search/options";
import type { Relation } from "./search/relation";
import { candidatesOf, prepareSearch } from "./search/search";
import { reusedSubworkflows, type ReusedSubworkflow } from "./search/subworkflows";
import { symbols, usages, type WorkflowSymbol } from "./search/symbols";
import { explainPair } from "./similarity/measures";
import type { MeasureOptions } from "./similarity/options";
import { pace, type Work } from "./workflow/work";
import type { Workspace } from "./workspace/workspace";

export { FlowkinError } from "./workflow/model";
export { Workspace, type WorkspaceOptions } from "./workspace/workspace";
export type { Comparison, ExplainedHit, Hit, MeasureOptions, Relation, SearchOptions, Source };

export interface SearchResult {
  hits: Hit[];
  /** The measure that ranked them. */
  measure: string;
  /** False if a work limit left any candidate's score open, so that the true ranking may differ. */
  proven: boolean;
  /** The search alone, without reading files or building the index's tables. */
  ms: number;
  /** How many files were searched. */
  candidates: number;
  /** Given during indexing. */
  partial: boolean;
  /** The query is half typed, and its last good reading was used. */
  stale: boolean;
}

export interface DuplicatesResult {
  /** A member's score and relation are those to its nearest other member, which `nearest` names. */
  groups: { members: (Hit & { nearest: string; relation?: Relation })[] }[];
  /** False if a work limit left a pair's score open, so that a near-copy may be missing. */
  proven: boolean;
}

/** All that Flowkin can answer about a workspace. Each answer comes from one snapshot, and none blocks the event loop. */
export class Engine {
  constructor(readonly workspace: Workspace) {}

  /** The workflows most similar to the query, best first. */
  async search(query: Source, given?: Partial<SearchOptions>, signal?: AbortSignal): Promise<SearchResult> {
    const options = optionsFor(query, given);
    const { entry, stale } = sourceEntry(this.workspace, query);
    const [snapshot, partial] = [this.workspace.snapshot(), this.workspace.indexing];
    const searchBy = await pace(prepareSearch(snapshot, options), signal);
    const { files } = await pace(candidatesOf(snapshot), signal);
    const started = performance.now();
    const { ranked, proven } = await pace(searchBy(entry), signal);
    const ms = performance.now() - started;
    return { hits: ranked.map(hitOf), measure: options.measure, proven, ms, candidates: files.length, partial, stale };
  }

  /** Says why each hit of that search is similar. One whose file has gone since is left out. */
  explain(query: Source, hits: Hit[], given?: Partial<SearchOptions>, signal?: AbortSignal): Promise<ExplainedHit[]> {
    const { workspace } = this;
    function* all(): Work<ExplainedHit[]> {
      const options = optionsFor(query, given);
      const located = { source: query, entry: sourceEntry(workspace, query).entry };
      const snapshot = workspace.snapshot();
      const results: ExplainedHit[] = [];
      for (const hit of hits) {
        const entry = workspace.record(hit.path).entries.find(({ subworkflow }) => subworkflow === hit.subworkflow);
        if (entry) results.push({ ...(yield* explained(workspace, snapshot, located, entry, options)), ...hit });
        yield;
      }
      return results;
    }
    return pace(all(), signal);
  }

  /** The score that a search by `a` gives `b`, how it arises, and what changed from `a` to `b`. */
  async compare(a: Source, b: Source, given?: Partial<MeasureOptions>, signal?: AbortSignal): Promise<Comparison> {
    const options = searchOptions(given);
    const [first, second] = [a, b].map((source) => openSource(this.workspace, { ...source, steps: undefined }));
    const snapshot = this.workspace.snapshot();
    const background = snapshot.entries.length > 0 ? snapshot : undefined;
    const explanation = await pace(explainPair(first.entry, second.entry, options, background), signal);
    return pace(compareWorkflows(first, second, explanation), signal);
  }

  /** Groups of near-copies. */
  duplicates(given: Partial<DuplicateOptions> = {}, signal?: AbortSignal): Promise<DuplicatesResult> {
    const { workspace } = this;
    function* all(): Work<DuplicatesResult> {
      const options = { ...searchOptions(given), minScore: given.minScore ?? DEFAULT_MIN_SCORE };
      const { groups, proven } = yield* duplicates(workspace.snapshot(), options);
      const result: DuplicatesResult = { groups: [], proven };
      for (const group of groups) {
        const members = [];
        for (const member of group) {
          const relation = yield* relationOf(
            workspace,
            { source: member.nearest, entry: member.nearest },
            member.entry,
          );
          members.push({ ...hitOf(member), nearest: member.nearest.path, relation });
          yield;
        }
        result.groups.push({ members });
      }
      return result;
    }
    return pace(all(), signal);
  }

  /** Workflows by keywords and tools, by a chain of steps, or by both. */
  find(query: FindQuery, signal?: AbortSignal): Promise<Found[]> {
    return pace(find(this.workspace.snapshot(), query), signal);
  }

  /** The steps of other workflows that are most like this one. */
  async counterparts(source: Source, step: string, top: number, signal?: AbortSignal): Promise<Counterpart[]> {
    return pace(counterparts(sourceEntry(this.workspace, source).entry, step, this.workspace.snapshot(), top), signal);
  }

  /** The steps that most often follow an operation. */
  followers(operation: string, top: number, signal?: AbortSignal): Promise<Followers> {
    return pace(followers(operation, this.workspace.snapshot(), top), signal);
  }

  /** The steps that run an operation. */
  usages(operation: string, top: number, signal?: AbortSignal): Promise<Found[]> {
    return pace(usages(operation, this.workspace.snapshot(), top), signal);
  }

  /** Workflows and steps by a part of their name. */
  symbols(text: string, top: number, signal?: AbortSignal): Promise<WorkflowSymbol[]> {
    return pace(symbols(text, this.workspace.snapshot(), top), signal);
  }

  /** The embedded subworkflows that are used more than once, and how their copies have drifted apart. */
  subworkflows(signal?: AbortSignal): Promise<ReusedSubworkflow[]> {
    const reader = { read: (source: Source) => workflowAt(this.workspace, source), sameness };
    return pace(reusedSubworkflows(this.workspace.snapshot(), reader), signal);
  }

  /** The workspace as a picture in which similar workflows lie together. */
  async map(given?: Partial<MeasureOptions>, signal?: AbortSignal): Promise<SimilarityMap> {
    return pace(similarityMap(this.workspace.snapshot(), searchOptions(given)), signal);
  }
}

/** Who searches by a few steps wants the workflows that have them, however much else those do. */
function optionsFor(query: Source, given?: Partial<SearchOptions>): SearchOptions {
  const options = searchOptions(given);
  return query.steps && options.measure === "blend" ? { ...options, measure: "coverage" } : options;
}
