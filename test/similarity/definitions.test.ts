import fc from "fast-check";
import { distance } from "fastest-levenshtein";
import munkres from "munkres-js";
import { describe, expect, test } from "vitest";
import { nonCrossingPairs, nonCrossingWeight } from "../../server/src/similarity/non-crossing";
import { projected } from "../../server/src/similarity/projection";
import { layerIds } from "../../server/src/workflow/entry";
import { kindOf, sourceOf, targetOf } from "../../server/src/workflow/links";
import { anyWorkflow, entryFor, explain, sketch } from "../support/sketches";

const score = (a, b, options) => explain(a, b, options).score;
const jaccard = (m, a, b) => (m === 0 ? 0 : m / (a + b - m));
const alike = (a, b) => 1 - distance(a.toLowerCase(), b.toLowerCase()) / Math.max(a.length, b.length, 1);

function overlap(a: string[], b: string[]) {
  if (a.length === 0 || b.length === 0) return 0;
  const pairs = munkres(a.map((x) => b.map((y) => 1 - alike(x, y))));
  return jaccard(
    pairs.reduce((sum, [row, column]) => sum + alike(a[row], b[column]), 0),
    a.length,
    b.length,
  );
}

/** Tries every non-crossing matching. */
function bestInOrder(matrix: number[][], row = 0, firstColumn = 0) {
  if (row === matrix.length) return 0;
  const taken = matrix[row].map((weight, column) =>
    column < firstColumn ? 0 : weight + bestInOrder(matrix, row + 1, column + 1),
  );
  return Math.max(bestInOrder(matrix, row + 1, firstColumn), ...taken);
}

test("layers and modules equal their definitions, worked out with munkres-js", () => {
  const labelsOf = (workflow) =>
    layerIds(entryFor(workflow)).map((ids) => ids.map((id) => workflow.nodes.find((node) => node.id === id).label));
  fc.assert(
    fc.property(anyWorkflow, anyWorkflow, (a, b) => {
      const [ofA, ofB] = [labelsOf(a), labelsOf(b)];
      const matched = bestInOrder(ofA.map((x) => ofB.map((y) => overlap(x, y))));
      expect(score(a, b, { measure: "layers" })).toBeCloseTo(jaccard(matched, ofA.length, ofB.length), 10);
      expect(score(a, b, { measure: "modules" })).toBeCloseTo(overlap(ofA.flat(), ofB.flat()), 10);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test("the non-crossing matching equals brute force, and its pairs add up to it", () => {
  const matrices = fc.tuple(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 5 })).chain(([rows, columns]) =>
    fc.array(fc.array(fc.constantFrom(0, 0.25, 0.5, 1), { minLength: columns, maxLength: columns }), {
      minLength: rows,
      maxLength: rows,
    }),
  );
  fc.assert(
    fc.property(matrices, (matrix) => {
      const flat = () => [Float64Array.from(matrix.flat()), matrix.length, matrix[0].length] as const;
      expect(nonCrossingWeight(...flat())).toBe(bestInOrder(matrix));
      expect(nonCrossingPairs(...flat()).reduce((sum, [row, column]) => sum + matrix[row][column], 0)).toBe(
        bestInOrder(matrix),
      );
    }),
    { seed: 3, numRuns: 300 },
  );
});

describe("layers", () => {
  test("order matters, where it does not to modules", () => {
    expect(score("aa > bb > cc", "cc > bb > aa", { measure: "layers" })).toBeCloseTo(1 / 5);
    expect(score("aa > bb > cc", "cc > bb > aa", { measure: "modules" })).toBe(1);
  });

  test("the alignment has every layer once, with gaps", () => {
    expect(explain("aa > bb > cc; aa > dd", "aa > xx > dd", { measure: "layers" }).alignment.rows).toEqual([
      { a: 0, b: 0, score: 1, pairs: [{ a: "aa", b: "aa", score: 1 }] },
      { a: null, b: 1, score: 0, pairs: [] },
      { a: 1, b: 2, score: 0.5, pairs: [{ a: "dd", b: "dd", score: 1 }] },
      { a: 2, b: null, score: 0, pairs: [] },
    ]);
  });

  test("the mismatch penalty starts past the allowance", () => {
    const penalised = (mismatchAllowance) => score("aa", "aa > bb > cc > dd", { measure: "layers", mismatchAllowance });
    expect(penalised(0.75)).toBeCloseTo(0.25);
    expect(penalised(0.25)).toBeCloseTo(0.25 * 0.5);
  });

  test.each(["layers", "modules", "words", "tags", "layers+words"])("%s scores empty workflows 0", (measure) => {
    expect(score("", "", { measure })).toBe(0);
    expect(score("$input", "aa", { measure })).toBe(0);
  });
});

describe("schemes", () => {
  const a = sketch("aaaa", {
    nodes: { aaaa: { operation: "run", type: "script", script: "x = 1", authority: "lab" } },
  });
  const b = sketch("aabb", { nodes: { aabb: { operation: "run", type: "shell", script: "X = 2" } } });
  const ofTasks = (options) => explain(a, b, { measure: "modules", ...options }).mapping![0]?.score ?? 0;

  test.each([
    ["label", 0.5],
    ["operation", 1],
    ["uniform", (0.5 + 1 + 0 + 0.8 + 0) / 5],
    ["weighted", (4 * 0.5 + 4 * 1 + 4 * 0.8) / (4 + 4 + 1 + 4 + 2)],
  ])("%s", (scheme, expected) => expect(ofTasks({ scheme })).toBeCloseTo(expected, 12));

  test.each(["label", "uniform"])("under %s, tasks of different classes score 0 if types must agree", (scheme) => {
    const typed = (typeClass) => sketch("aa", { nodes: { aa: { typeClass } } });
    expect(score(typed("script"), typed("service"), { measure: "layers", scheme, sameType: true })).toBe(0);
    expect(score(typed("script"), typed("script"), { measure: "layers", scheme, sameType: true })).toBe(1);
    expect(score(typed("script"), typed("service"), { measure: "layers", scheme })).toBe(1);
  });

  test("scripts too long to compare leave the score unproven", () => {
    const scripted = (script) => sketch("aa", { nodes: { aa: { script } } });
    const long = explain(scripted("ab".repeat(500_000)), scripted("ba".repeat(3_000)), {
      measure: "modules",
      scheme: "uniform",
    });
    expect(long.proven).toBe(false);
  });
});

describe("importance projection", () => {
  const edgesLeft = (chains) => {
    const entry = projected(entryFor(sketch(chains, { nodes: { p: { plumbing: true }, q: { plumbing: true } } })));
    return entry.links.map((edge) => `${entry.ids[sourceOf(edge)]}>${entry.ids[targetOf(edge)]} ${kindOf(edge)}`);
  };
  test("keeps what was connected through plumbing connected", () => {
    expect(edgesLeft("a > p > q > b")).toEqual(["a>b data"]);
  });
  test("adds no edge where another way leads, and drops none of the author's", () => {
    expect(edgesLeft("a > p > c; a > b > c")).toEqual(["a>b data", "b>c data"]);
    expect(edgesLeft("a > c; a > b > c > p")).toEqual(["a>b data", "a>c data", "b>c data"]);
  });
  test("makes workflows that differ in plumbing alone equal", () => {
    const plumbed = sketch("aa > p > bb", { nodes: { p: { plumbing: true } } });
    expect(score(plumbed, "aa > bb", { measure: "layers", projection: true })).toBe(1);
    expect(score(plumbed, "aa > bb", { measure: "layers" })).toBeCloseTo(2 / 3);
  });
});

test("words, tags and their ensemble", () => {
  const a = sketch("", { title: "Map the reads", description: "reads, quickly", tags: ["RNA", "qc"] });
  const b = sketch("", { title: "Trim and map reads", tags: ["rna"] });
  expect(score(a, b, { measure: "words" })).toBeCloseTo(2 / 4);
  expect(score(a, b, { measure: "tags" })).toBeCloseTo(1 / 2);
  expect(score(a, b, { measure: "words+tags+layers" })).toBeCloseTo(1 / 3);
  expect(() => score(a, b, { measure: "words+constructor" })).toThrow('There is no measure "constructor"');
});
