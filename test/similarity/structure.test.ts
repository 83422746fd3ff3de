import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { searchOptions } from "../../server/src/search/options";
import { search } from "../../server/src/search/search";
import { contains } from "../../server/src/similarity/contains";
import { prepareMeasure } from "../../server/src/similarity/measures";
import { finish } from "../../server/src/workflow/work";
import { collectionOf, entryFor, explain, sketch } from "../support/sketches";
import { editsByBruteForce, graphByBruteForce, pathsByBruteForce } from "./brute-force";

/** Set FLOWKIN_RUNS for a longer check. */
const numRuns = Number(process.env.FLOWKIN_RUNS ?? 150);

/** Dense and over few labels, which is what makes the solver branch. */
const anyGraph = (size, loops) =>
  fc
    .tuple(fc.constantFrom(["aa"], ["aa", "ab"], ["aa", "ab", "abc", "cd", "x"]), fc.integer({ min: 1, max: size }))
    .chain(([labels, count]) =>
      fc.record({
        title: fc.constantFrom("", "tea", "team"),
        nodes: fc.array(
          fc.record({
            label: fc.constantFrom(...labels),
            kind: fc.constantFrom("task", "task", "task", "task", "task", "data", "data", "control"),
          }),
          { minLength: count, maxLength: count },
        ),
        wires: fc.array(fc.tuple(fc.nat(count - 1), fc.nat(count - 1), fc.nat(5)), {
          maxLength: 2 * count,
          size: "max",
        }),
      }),
    )
    .map(({ title, nodes, wires }) => ({
      ...sketch("", { title }),
      nodes: nodes.map((node, index) => ({ ...node, id: `n${index}`, operation: node.label })),
      edges: wires.map(([a, b, sort]) => ({
        source: `n${loops ? a : Math.min(a, b)}`,
        target: `n${loops ? b : Math.max(a, b)}`,
        kind: sort === 0 ? "control" : "data",
      })),
    }));

const scorerOf = (measure, a, b) =>
  finish(finish(prepareMeasure(collectionOf([b]), searchOptions({ measure })))(entryFor(a)));

test.each([
  ["graph", graphByBruteForce, anyGraph(7, true)],
  ["edits", editsByBruteForce, anyGraph(7, true)],
  ["paths", pathsByBruteForce, anyGraph(9, false)],
])(
  "%s equals brute force, whatever the floor, and stays within its bound",
  (measure, bruteForce, graphs) => {
    fc.assert(
      fc.property(graphs, graphs, (a, b) => {
        const expected = bruteForce(a, b);
        expect(finish(scorerOf(measure, a, b).bounds!())[0]).toBeGreaterThan(expected - 1e-12);
        for (const floor of [0, 0.8 * expected, expected - 1e-9]) {
          const { score, proven } = finish(scorerOf(measure, a, b).score(0, floor));
          expect({ score, proven }).toEqual({ score: expect.closeTo(expected, 9), proven: true });
        }
        const { score, proven } = finish(scorerOf(measure, a, b).score(0, expected + 1e-6));
        expect([score < expected + 1e-6, proven]).toEqual([true, true]);
      }),
      { seed: 11, numRuns },
    );
  },
  0,
);

test("edits is the same both ways round, on graphs that are too large for brute force", () => {
  fc.assert(
    fc.property(anyGraph(16, true), anyGraph(16, true), (a, b) => {
      const [there, back] = [scorerOf("edits", a, b), scorerOf("edits", b, a)].map((scorer) =>
        finish(scorer.score(0, 0)),
      );
      expect(there).toEqual({ score: expect.closeTo(back.score, 9), proven: true });
    }),
    { seed: 13, numRuns: numRuns / 2 },
  );
}, 0);

describe("contains", () => {
  const holds = (query, candidate) => finish(contains(entryFor(query), entryFor(candidate)));

  test("means that graph is 1, titles apart", () => {
    let found = 0;
    fc.assert(
      fc.property(anyGraph(4, true), anyGraph(8, true), (a, b) => {
        const expected = graphByBruteForce({ ...a, title: "" }, { ...b, title: "" }) > 1 - 1e-9;
        expect(holds(a, b)).toBe(expected);
        if (expected) found++;
      }),
      { seed: 12, numRuns: 3 * numRuns },
    );
    expect(found).toBeGreaterThan(10);
  }, 0);

  test("needs the same wiring, and ignores letter case", () => {
    expect(holds("$reads > Trim > map", "$reads > trim > map > call; trim > report")).toBe(true);
    expect(holds("trim > map", "trim > sort > map")).toBe(false);
    expect(holds("$trim > map", "trim > map")).toBe(false);
  });

  test("finds a part among many branches that look alike", () => {
    const branches = (count, name) =>
      Array.from(
        { length: count },
        (_, n) => `$in#${name(n)} > cut#${name(n) * 7} > sort#${name(n) ** 2} > merge`,
      ).join(";");
    expect(
      holds(
        branches(30, (n) => n),
        branches(40, (n) => 90 - n),
      ),
    ).toBe(true);
  });
});

describe("the mapping", () => {
  const pairs = (measure, a, b) =>
    explain(a, b, { measure })
      .mapping!.map((pair) => `${pair.a}=${pair.b}`)
      .sort();

  test.each(["graph", "edits", "paths"])("of %s tells repeated steps apart by their wiring", (measure) => {
    expect(pairs(measure, "cut#1 > sort > cut#2", "cut#9 > sort > cut#3")).toEqual([
      "cut#1=cut#9",
      "cut#2=cut#3",
      "sort=sort",
    ]);
  });

  test("of graph has data nodes too, and never mixes kinds", () => {
    expect(pairs("graph", "$salt > boil; $mix > boil", "$salts > boil > mix")).toEqual(["$salt=$salts", "boil=boil"]);
  });
});

describe("work limits", () => {
  /** Fully wired layers: `width ** depth` paths. */
  const lattice = (width, depth, label) =>
    Array.from({ length: (depth - 1) * width * width }, (_, n) => {
      const layer = Math.floor(n / width ** 2);
      return `${label}#${layer}.${n % width} > ${label}#${layer + 1}.${Math.floor(n / width) % width}`;
    }).join(";");
  /** One label and irregular wiring: the worst case for matching. */
  const tangle = (size, step) =>
    Array.from(
      { length: 3 * size },
      (_, n) => `a#${n % size} > a#${((n * n * step + Math.floor(n / 3)) % 97) % size}`,
    ).join(";");

  test("paths samples 4^40 paths, and says so", () => {
    const same = explain(lattice(4, 40, "ab"), lattice(4, 40, "ac"), { measure: "paths" });
    // Every pair of paths scores J(20, 40, 40) = 1/3, and J(n/3, n, n) = 1/5.
    expect(same).toMatchObject({ score: expect.closeTo(0.2, 9), proven: false });
  }, 30_000);

  test("a search that runs out of work says so, and gives the same answer each time", () => {
    const run = () =>
      finish(search(entryFor(tangle(40, 5)), collectionOf([tangle(41, 7), "a"]), searchOptions({ measure: "edits" })));
    const ranking = run();
    expect([ranking.proven, ...ranking.ranked.map(({ proven }) => proven)]).toEqual([false, false, true]);
    expect(run().ranked[0].score).toBe(ranking.ranked[0].score);
  }, 30_000);

  test("a hard candidate that cannot reach the floor is proven not to", () => {
    expect(finish(scorerOf("edits", tangle(40, 5), tangle(60, 7)).score(0, 0.95)).proven).toBe(true);
  });

  test("graphs too large to tabulate get a greedy mapping", () => {
    const chain = (label) => Array.from({ length: 2100 }, (_, n) => `${label(n)}#${n}`).join(">");
    const { score, proven } = finish(
      scorerOf(
        "edits",
        chain(() => "ab"),
        chain((n) => (n % 2 ? "ab" : "ac")),
      ).score(0, 0),
    );
    expect({ score, proven }).toEqual({ score: expect.closeTo((0.75 * 2100 + 2099) / 4199, 3), proven: false });
  }, 30_000);
});
