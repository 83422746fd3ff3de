import fc from "fast-check";
import { expect, test } from "vitest";
import { agreement, averagePrecision, precisionAt, retrievalError, tiesOf } from "../../server/src/evaluation/metrics";

const orders = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item, place) => orders(items.toSpliced(place, 1)).map((rest) => [item, ...rest]));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test("precision and average precision are the means over every order of the ties", () => {
  const anyHits = fc.array(fc.record({ score: fc.nat(2), relevant: fc.boolean() }), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(anyHits, (hits) => {
      const sorted = orders(hits).filter((order) =>
        order.every((hit, place) => !place || hit.score <= order[place - 1].score),
      );
      const ties = tiesOf(sorted[0]);
      const plainPrecision = (order, k) => order.slice(0, k).filter(({ relevant }) => relevant).length / k;
      for (let k = 1; k <= 7; k++)
        expect(precisionAt(ties, k)).toBeCloseTo(mean(sorted.map((order) => plainPrecision(order, k))), 9);

      // One more relevant workflow was never retrieved.
      const count = hits.filter(({ relevant }) => relevant).length + 1;
      const plainAverage = (order) =>
        order.reduce((sum, hit, place) => sum + (hit.relevant ? plainPrecision(order, place + 1) : 0), 0) / count;
      expect(averagePrecision(ties, count)).toBeCloseTo(mean(sorted.map(plainAverage)), 9);
    }),
    { seed: 21, numRuns: 60 },
  );
});

test("correctness counts the pairs that both order, and completeness those that the judges order", () => {
  const of = (judged, scores) => agreement(judged.map((value, place) => ({ judged: value, score: scores[place] })));
  expect(of([3, 2, 1], [0.9, 0.5, 0.1])).toEqual({ correctness: 1, completeness: 1 });
  expect(of([3, 2, 1], [0.1, 0.5, 0.9])).toEqual({ correctness: -1, completeness: 1 });
  // Five pairs are ordered: one is tied by the measure, three agree and one does not.
  expect(of([4, 3, 2, 2], [0.9, 0.5, 0.5 + 1e-13, 0.7])).toEqual({ correctness: 2 / 4, completeness: 4 / 5 });
  expect(of([2, 1], [0.5, 0.5])).toEqual({ correctness: undefined, completeness: 0 });
  expect(of([1, 1], [0.5, 0.1])).toEqual({ correctness: undefined, completeness: undefined });
});

test("a hit is lost unless one with the same score takes its place", () => {
  expect(retrievalError([0.9, 0.5], [0.9, 0.5])).toBe(0);
  expect(retrievalError([0.9, 0.5], [0.5, 0.5])).toBe(0.5);
  expect(retrievalError([0.5, 0.5], [0.5])).toBe(0.5);
});
