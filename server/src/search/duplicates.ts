import type { Collection } from "../similarity/collection";
import { roundedScore, TOLERANCE, type Score, type Scorer } from "../similarity/measure";
import { measureNamed, prepareMeasure } from "../similarity/measures";
import type { MeasureOptions } from "../similarity/options";
import type { Entry } from "../workflow/entry";
import { FlowkinError } from "../workflow/model";
import { compareTexts } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import { formOf } from "./forms";

export const DEFAULT_MIN_SCORE = 0.8;

export interface DuplicateOptions extends MeasureOptions {
  minScore: number;
  onProgress?(done: number, total: number): void;
}

/** `score` is that of the member and its `nearest` other member. */
export interface NearCopy extends Score {
  entry: Entry;
  nearest: Entry;
}

export interface Duplicates {
  /** Largest first, and each in order of path. */
  groups: NearCopy[][];
  /** False if a work limit left a pair's score open, so that a near-copy may be missing. */
  proven: boolean;
}

/**
 * Groups files that a chain of pairs scoring at least `minScore` connects: exactly the groups that scoring all pairs
 * gives. Under an asymmetric measure, a pair has the lower of its two scores.
 */
export function* duplicates(collection: Collection, options: DuplicateOptions): Work<Duplicates> {
  const { minScore, onProgress } = options;
  if (!(minScore > 0 && minScore <= 1))
    throw new FlowkinError(`The least score must be above 0 and at most 1, not ${minScore}.`);
  const { entries } = collection;
  const copies = yield* indistinguishable(entries);
  // The first of each set of copies stands for it, by its position in the collection.
  const forms = copies.map(([first]) => first);
  const formAt = new Int32Array(entries.length).fill(-1);
  forms.forEach((candidate, form) => (formAt[candidate] = form));
  const scorerFor = yield* prepareMeasure(collection, options);
  const { asymmetric } = measureNamed(options.measure);
  const floor = minScore - TOLERANCE;
  const leaders = forms.map((_, form) => form);
  const nearest = forms.map((_, form) => ({ form, score: 0, proven: true }));
  let proven = true;

  for (let form = 0; form < forms.length; form++) {
    onProgress?.(form, forms.length);
    const scorer = yield* scorerFor(entries[forms[form]]);
    const earlier = yield* earlierCandidates(scorer, floor, forms[form]);
    const others = earlier.map((candidate) => formAt[candidate]).filter((other) => other >= 0);
    for (const [done, other] of (copies[form].length > 1 ? [form, ...others] : others).entries()) {
      if (done % 64 === 63) yield;
      // A pair within a group matters only if it gives one of the two a nearer neighbour.
      const joined = leaderOf(leaders, form) === leaderOf(leaders, other);
      const needed = joined ? Math.max(floor, Math.min(nearest[form].score, nearest[other].score)) : floor;
      let result = yield* scorer.score(forms[other], needed);
      if (asymmetric && result.score >= needed) {
        const back = yield* (yield* scorerFor(entries[forms[other]])).score(forms[form], needed);
        result = { score: Math.min(result.score, back.score), proven: result.proven && back.proven };
      }
      proven &&= result.proven;
      if (result.score < needed) continue;
      leaders[leaderOf(leaders, form)] = leaderOf(leaders, other);
      const score = roundedScore(result.score);
      if (score > nearest[form].score) nearest[form] = { form: other, score, proven: result.proven };
      if (score > nearest[other].score) nearest[other] = { form, score, proven: result.proven };
    }
    yield;
  }
  onProgress?.(forms.length, forms.length);

  const groups = new Map<number, NearCopy[]>();
  nearest.forEach(({ form: other, ...result }, form) => {
    if (result.score === 0) return;
    const members = groups.get(leaderOf(leaders, form)) ?? [];
    groups.set(leaderOf(leaders, form), members);
    const [first, second] = copies[other];
    for (const copy of copies[form])
      members.push({ entry: entries[copy], nearest: entries[copy === first ? second : first], ...result });
  });
  const byPath = (a: NearCopy, b: NearCopy): number => compareTexts(a.entry.path, b.entry.path);
  const sorted = [...groups.values()].map((members) => members.sort(byPath));
  return { groups: sorted.sort((a, b) => b.length - a.length || byPath(a[0], b[0])), proven };
}

/** The files, in sets that no measure can tell apart. Real collections are half such copies. */
function* indistinguishable(entries: readonly Entry[]): Work<number[][]> {
  const sets = new Map<string, number[]>();
  yield* inChunks(entries.length, 256, (from, to) => {
    for (let candidate = from; candidate < to; candidate++) {
      if (entries[candidate].subworkflow !== undefined) continue;
      const form = formOf(entries[candidate]);
      if (!sets.get(form)?.push(candidate)) sets.set(form, [candidate]);
    }
  });
  return [...sets.values()];
}

function* earlierCandidates(scorer: Scorer, floor: number, end: number): Work<number[]> {
  const shortlist = scorer.shortlist?.(floor, end);
  if (shortlist) return shortlist;
  const bounds = scorer.bounds && (yield* scorer.bounds());
  const candidates: number[] = [];
  for (let candidate = 0; candidate < end; candidate++)
    if (!bounds || bounds[candidate] >= floor) candidates.push(candidate);
  return candidates;
}

/** Union-find, with path halving. */
function leaderOf(leaders: number[], member: number): number {
  let leader = member;
  while (leaders[leader] !== leader) leader = leaders[leader] = leaders[leaders[leader]];
  return leader;
}
