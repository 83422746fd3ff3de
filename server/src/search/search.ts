import type { Collection } from "../similarity/collection";
import { TOLERANCE, type Scorer, type ScorerFactory } from "../similarity/measure";
import { prepareMeasure } from "../similarity/measures";
import type { Entry } from "../workflow/entry";
import { compareTexts } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import { formOf } from "./forms";
import { filterCount, type SearchOptions } from "./options";
import { compareRanked, topK, type Ranking } from "./top-k";

/** Ranks a collection by similarity to the query, which never finds its own file. */
export function* search(query: Entry, collection: Collection, options: SearchOptions): Work<Ranking> {
  return yield* (yield* prepareSearch(collection, options))(query);
}

/** Builds the tables that every query of this collection shares. */
export function* prepareSearch(collection: Collection, options: SearchOptions): Work<(query: Entry) => Work<Ranking>> {
  const { entries } = collection;
  const { top, scan, filter } = options;
  const { files, subworkflows } = yield* candidatesOf(collection);
  const scorerFor = yield* prepareMeasure(collection, options);
  const filterFor = filter ? yield* prepareMeasure(collection, { ...options, measure: filter }) : undefined;

  function* bounded(factory: ScorerFactory, query: Entry): Work<{ scorer: Scorer; bounds?: Float64Array }> {
    const scorer = yield* factory(query);
    return { scorer, bounds: scorer.bounds && !scan ? yield* scorer.bounds() : undefined };
  }

  return function* (query) {
    const accepts = (entry: Entry): boolean => entry.path !== query.path;
    if (filterFor) {
      const first = yield* bounded(filterFor, query);
      const size = filterCount(options.filterSize, files.length);
      const called = yield* topK(first.scorer, entries, {
        top: size,
        candidates: files,
        bounds: first.bounds,
        accepts,
      });
      const { scorer, bounds } = yield* bounded(scorerFor, query);
      const candidates = Int32Array.from(called.ranked, ({ candidate }) => candidate);
      const chosen = yield* topK(scorer, entries, { top, candidates, bounds });
      return { ranked: chosen.ranked, proven: called.proven && chosen.proven };
    }

    const { scorer, bounds } = yield* bounded(scorerFor, query);
    const whole = yield* topK(scorer, entries, { top, candidates: files, bounds, accepts });
    if (!options.subworkflows || subworkflows.length === 0) return whole;
    const minScore = whole.ranked.length === top ? whole.ranked[top - 1].score : 0;
    const places = Math.floor(top / PLACES_PER_SUBWORKFLOW);
    const candidates = distinctCopies(subworkflows, entries, accepts);
    // A part that is no more similar than the whole file, which is then among the hits, says nothing new.
    const ofFiles = new Map(whole.ranked.map(({ entry, score }) => [entry.path, score]));
    const beyondFile: Scorer = {
      *score(candidate, floor) {
        const result = yield* scorer.score(candidate, floor);
        const isNews = result.score > (ofFiles.get(entries[candidate].path) ?? minScore) + TOLERANCE;
        return isNews ? result : { ...result, score: -Infinity };
      },
    };
    const parts = yield* topK(beyondFile, entries, { top: places, candidates, bounds, minScore });
    return {
      ranked: [...whole.ranked, ...parts.ranked].sort(compareRanked).slice(0, top),
      proven: whole.proven && parts.proven,
    };
  };
}

/** Embedded subworkflows take at most one place in three, so that they cannot crowd out the files. */
const PLACES_PER_SUBWORKFLOW = 3;

export interface Candidates {
  /** Positions in the collection. */
  files: Int32Array;
  /** Embedded subworkflows, with the copies of each together and in order of path. */
  subworkflows: number[][];
}

export function candidatesOf(collection: Collection): Work<Candidates> {
  const { entries } = collection;
  return collection.derived("candidates", function* () {
    const files: number[] = [];
    const copies = new Map<string, number[]>();
    yield* inChunks(entries.length, 256, (from, to) => {
      for (let candidate = from; candidate < to; candidate++) {
        if (entries[candidate].subworkflow === undefined) files.push(candidate);
        else {
          const form = formOf(entries[candidate]);
          if (!copies.get(form)?.push(candidate)) copies.set(form, [candidate]);
        }
      }
    });
    const byPath = (a: number, b: number): number => compareTexts(entries[a].path, entries[b].path);
    return { files: Int32Array.from(files), subworkflows: [...copies.values()].map((group) => group.sort(byPath)) };
  });
}

function distinctCopies(
  subworkflows: number[][],
  entries: readonly Entry[],
  accepts: (entry: Entry) => boolean,
): Int32Array {
  return Int32Array.from(
    subworkflows.flatMap((copies) => copies.find((candidate) => accepts(entries[candidate])) ?? []),
  );
}
