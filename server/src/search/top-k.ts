import { roundedScore, TOLERANCE, type Score, type Scorer } from "../similarity/measure";
import type { Entry } from "../workflow/entry";
import { compareTexts } from "../workflow/words";
import type { Work } from "../workflow/work";

export interface Ranked extends Score {
  entry: Entry;
  /** The entry's position in the collection. */
  candidate: number;
}

export interface Ranking {
  ranked: Ranked[];
  /** False if a work limit left a candidate's score open, so that the true ranking may differ. */
  proven: boolean;
}

export interface Selection {
  top: number;
  /** Positions in the collection. */
  candidates: Int32Array;
  /** Left out for a scan. */
  bounds?: Float64Array;
  minScore?: number;
  /** Asked only about candidates that come up. */
  accepts?(entry: Entry): boolean;
}

/** A full sort of the bounds would cost more than the rest of a search. */
const BUCKETS = 1024;
const CANDIDATES_PER_PAUSE = 16;

/**
 * The one search loop. It scores candidates best bound first, and stops when no bound is left that reaches the k-th
 * score. The answer is that of a scan, ties included.
 */
export function* topK(scorer: Scorer, entries: readonly Entry[], selection: Selection): Work<Ranking> {
  const { top, bounds, minScore = 0, accepts } = selection;
  let floor = minScore - TOLERANCE;
  const order = bounds ? byFallingBound(selection.candidates, bounds, floor) : selection.candidates;
  const ranked: Ranked[] = [];
  /** The most that any candidate whose score was left open may have. */
  let open = -Infinity;
  for (let place = 0, scored = 0; place < order.length && top > 0; place++) {
    const candidate = order[place];
    if (bounds && bounds[candidate] < floor) {
      if (bounds[candidate] + 1 / BUCKETS < floor) break;
      continue;
    }
    const entry = entries[candidate];
    // A candidate that can at best tie with the last hit, and comes after it by path, need not be scored.
    if (
      bounds &&
      ranked.length === top &&
      compareRanked({ entry, score: bounds[candidate] + TOLERANCE / 100 }, ranked[top - 1]) > 0
    )
      continue;
    if (accepts && !accepts(entry)) continue;
    if (++scored % CANDIDATES_PER_PAUSE === 0) yield;
    const result = yield* scorer.score(candidate, bounds ? floor : 0);
    if (!result.proven) open = Math.max(open, result.ceiling ?? 1);
    if (result.score < floor) continue;
    insert(ranked, { entry, candidate, score: roundedScore(result.score), proven: result.proven }, top);
    if (ranked.length === top) floor = Math.max(floor, ranked[top - 1].score - TOLERANCE);
  }
  return { ranked, proven: open < floor };
}

/** Best first: by score rounded to the tolerance, then by path. */
export function compareRanked(a: Pick<Ranked, "entry" | "score">, b: Pick<Ranked, "entry" | "score">): number {
  return (
    Math.round(b.score / TOLERANCE) - Math.round(a.score / TOLERANCE) ||
    compareTexts(a.entry.path, b.entry.path) ||
    compareTexts(a.entry.subworkflow ?? "", b.entry.subworkflow ?? "")
  );
}

function insert(ranked: Ranked[], hit: Ranked, top: number): void {
  let [low, high] = [0, ranked.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareRanked(ranked[middle], hit) < 0) low = middle + 1;
    else high = middle;
  }
  ranked.splice(low, 0, hit);
  if (ranked.length > top) ranked.pop();
}

/** A counting sort, so the order is true only to within one bucket. */
function byFallingBound(candidates: Int32Array, bounds: Float64Array, floor: number): Int32Array {
  const next = new Int32Array(BUCKETS + 2);
  for (let place = 0; place < candidates.length; place++) {
    const bound = bounds[candidates[place]];
    if (bound >= floor) next[bucketOf(bound) + 1]++;
  }
  for (let bucket = 0; bucket <= BUCKETS; bucket++) next[bucket + 1] += next[bucket];
  const order = new Int32Array(next[BUCKETS + 1]);
  for (let place = 0; place < candidates.length; place++) {
    const bound = bounds[candidates[place]];
    if (bound >= floor) order[next[bucketOf(bound)]++] = candidates[place];
  }
  return order;
}

function bucketOf(bound: number): number {
  return bound >= 1 ? 0 : BUCKETS - ((bound * BUCKETS) | 0);
}
