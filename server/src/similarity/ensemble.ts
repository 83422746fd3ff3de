import { inChunks, type Work } from "../workflow/work";
import { VALUES_PER_CHUNK } from "./lists";
import type { Evidence, Measure, Scorer, ScorerFactory } from "./measure";

/** The mean of several measures. The mean of their bounds bounds it. */
export function ensembleOf(members: { name: string; measure: Measure }[]): Measure {
  return {
    asymmetric: members.some(({ measure }) => measure.asymmetric),
    *prepare(collection, options) {
      const factories: ScorerFactory[] = [];
      for (const { measure } of members) factories.push(yield* measure.prepare(collection, options));
      return function* (query): Work<Scorer> {
        const scorers: Scorer[] = [];
        for (const factory of factories) scorers.push(yield* factory(query));
        return meanOf(
          scorers,
          members.map(({ name }) => name),
          collection.entries.length,
        );
      };
    },
  };
}

function meanOf(scorers: Scorer[], names: string[], candidates: number): Scorer {
  const weight = 1 / scorers.length;
  const memberBounds: (Float64Array | undefined)[] = [];
  const ceiling = (member: number, candidate: number): number => weight * (memberBounds[member]?.[candidate] ?? 1);
  const ceilingFrom = (first: number, candidate: number): number => {
    let sum = 0;
    for (let member = first; member < scorers.length; member++) sum += ceiling(member, candidate);
    return sum;
  };
  return {
    *bounds() {
      for (const [member, scorer] of scorers.entries())
        memberBounds[member] = scorer.bounds && (yield* scorer.bounds());
      const bounds = new Float64Array(candidates);
      yield* inChunks(candidates, VALUES_PER_CHUNK, (from, to) => {
        for (let at = from; at < to; at++) bounds[at] = ceilingFrom(0, at);
      });
      return bounds;
    },
    *score(candidate, floor) {
      const mean = { score: 0, proven: true };
      for (const [member, scorer] of scorers.entries()) {
        // What this member must reach if all that follow reach their bounds.
        const needed = (floor - mean.score - ceilingFrom(member + 1, candidate)) / weight;
        const { score, proven } = yield* scorer.score(candidate, needed);
        if (score < needed && proven) return { score: -Infinity, proven: mean.proven };
        mean.score += weight * score;
        mean.proven &&= proven;
      }
      return mean;
    },
    *explain(candidate) {
      let evidence: Evidence = {};
      const parts = [];
      for (const [member, scorer] of scorers.entries()) {
        if (scorer.explain) evidence = { ...(yield* scorer.explain(candidate)), ...evidence };
        parts.push({ name: names[member], score: (yield* scorer.score(candidate, 0)).score, weight });
      }
      return { ...evidence, parts };
    },
  };
}
