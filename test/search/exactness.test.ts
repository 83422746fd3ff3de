import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { searchOptions } from "../../server/src/search/options";
import { search } from "../../server/src/search/search";
import { Collection } from "../../server/src/similarity/collection";
import { explainPair, prepareMeasure } from "../../server/src/similarity/measures";
import { finish } from "../../server/src/workflow/work";
import { Workspace } from "../../server/src/workspace/workspace";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { anyOptions, anyWorkflow, collectionOf, entryFor, explain, sketch } from "../support/sketches";

const MEASURES = [
  "blend",
  "coverage",
  "layers",
  "modules",
  "words",
  "tags",
  "layers+words",
  "modules+tags+layers",
  "paths",
  "edits",
  "graph",
  "features",
  "graph+paths",
];
/** Some workflows come twice, so that there are ties to break. */
const anyCollection = fc
  .array(anyWorkflow, { minLength: 1, maxLength: 16, size: "max" })
  .map((all) => collectionOf([...all, ...all.slice(0, 4)]));
const hits = (query, collection, options) =>
  finish(search(query, collection, searchOptions(options))).ranked.map(({ entry, score }) => ({
    at: entry.subworkflow ? `${entry.path}#${entry.subworkflow}` : entry.path,
    score: Math.round(score * 1e9),
  }));

describe.each(MEASURES)("%s", (measure) => {
  test("no bound is below its score, and a floor hides no score that reaches it", () => {
    fc.assert(
      fc.property(anyWorkflow, anyCollection, anyOptions(measure), (query, collection, options) => {
        const scorerFor = finish(prepareMeasure(collection, options));
        const [plain, bounded] = [0, 1].map(() => finish(scorerFor(entryFor(query))));
        finish(bounded.bounds!()).forEach((bound, candidate) => {
          const { score } = finish(plain.score(candidate, 0));
          expect(score).toBeGreaterThanOrEqual(0);
          expect(score).toBeLessThanOrEqual(Math.min(1, bound) + 1e-12);
          expect(finish(bounded.score(candidate, score - 1e-9)).score).toBeCloseTo(score, 12);
        });
      }),
      { seed: 4, numRuns: 60 },
    );
  });

  test("search equals a scan, ties included, and each score is that of the pair", () => {
    fc.assert(
      fc.property(
        anyWorkflow,
        anyCollection,
        anyOptions(measure),
        fc.integer({ min: 1, max: 6 }),
        (workflow, collection, options, top) => {
          const query = entryFor(workflow);
          expect(hits(query, collection, { ...options, top })).toEqual(
            hits(query, collection, { ...options, top: 99, scan: true }).slice(0, top),
          );
          for (const { entry, score } of finish(search(query, collection, { ...options, top: 2 })).ranked) {
            expect(finish(explainPair(query, entry, options, collection)).score).toBeCloseTo(score, 11);
          }
        },
      ),
      { seed: 5, numRuns: 60 },
    );
  });

  test("the order of steps and edges in a file changes nothing", () => {
    const reordered = (workflow) => ({
      ...workflow,
      nodes: workflow.nodes.toReversed().map((node) => ({ ...node, id: renamed(node.id) })),
      edges: workflow.edges
        .toReversed()
        .map((edge) => ({ ...edge, source: renamed(edge.source), target: renamed(edge.target) })),
    });
    const renamed = (id) => String(9 - Number(id.slice(1)));
    fc.assert(
      fc.property(anyWorkflow, anyWorkflow, anyOptions(measure), (a, b, options) => {
        expect(explain(reordered(a), reordered(b), options).score).toBeCloseTo(explain(a, b, options).score, 11);
      }),
      { seed: 6, numRuns: 60 },
    );
  });
});

test("a query never finds its own file, and ties go by path", () => {
  const collection = collectionOf(["aa > bb", "aa > bb", "aa > bb", "aa"]);
  expect(hits(collection.entries[1], collection, { measure: "layers" }).map(({ at }) => at)).toEqual([
    "/0002",
    "/0004",
    "/0001",
  ]);
});

describe("two-stage retrieval", () => {
  const collection = collectionOf(["cc > bb > aa", "aa > bb > xx", "yy", "zz"]);
  const best = (options) =>
    hits(entryFor("aa > bb > cc"), collection, { measure: "layers", ...options }).map(({ at }) => at);

  test("ranks only what passes the filter, and so can lose the best", () => {
    expect(best({ top: 1 })).toEqual(["/0003"]);
    expect(best({ filter: "modules", filterSize: "1" })).toEqual(["/0004"]);
    expect(best({ filter: "modules", filterSize: "50%" })).toEqual(["/0003", "/0004"]);
  });

  test.each(["0", "101%", "-3", "many", "2.5"])("refuses the filter size %s", (filterSize) => {
    expect(() => best({ filter: "modules", filterSize })).toThrow("filter size");
  });
});

describe("embedded subworkflows", () => {
  const part = (path, chains, title = "") => ({ ...entryFor(sketch(chains, { title }), path), subworkflow: "7" });
  const files = ["/a", "/b", "/c", "/d", "/e", "/f"].map((path) => entryFor("aa > bb > xx > yy", path));
  const found = (parts, options = {}) =>
    hits(entryFor("aa > bb", "/a"), new Collection([...parts, ...files]), {
      measure: "layers",
      top: 6,
      ...options,
    }).map(({ at }) => at);

  test("copies of one count once, and never in the query's own file", () => {
    expect(found(["/c", "/a", "/b"].map((path) => part(path, "aa > bb")))).toEqual([
      "/b#7",
      "/b",
      "/c",
      "/d",
      "/e",
      "/f",
    ]);
  });
  test("take at most one place in three", () => {
    const parts = ["/b", "/c", "/d", "/e"].map((path) => part(path, "aa > bb", path));
    expect(found(parts)).toEqual(["/b#7", "/c#7", "/b", "/c", "/d", "/e"]);
    expect(found(parts, { subworkflows: false })).toEqual(["/b", "/c", "/d", "/e", "/f"]);
  });
  test("lose no place to those that are left out", () => {
    const wholes = ["/x", "/y"].flatMap((path) => [entryFor("aa > bb", path), part(path, "aa > bb", path)]);
    expect(found([...wholes, part("/b", "aa > bb > zz")])).toEqual(["/x", "/y", "/b#7", "/b", "/c", "/d"]);
  });
  test("are left out where the whole file is as similar", () => {
    expect(found([part("/b", "aa > zz")])).toEqual(["/b", "/c", "/d", "/e", "/f"]);
  });
});

describe.skipIf(!hasReferenceData)("on real Galaxy files", () => {
  test.each(["blend", "layers"])("a search under %s equals a scan, subworkflows included", async (measure) => {
    const workspace = new Workspace({ roots: [referencePath("corpus/galaxy")], cache: false });
    await workspace.refresh();
    const collection = workspace.snapshot();
    for (const query of collection.entries.filter((_, place) => place % 97 === 0)) {
      const [bounded, scanned] = [false, true].map((scan) =>
        finish(search(query, collection, searchOptions({ measure, scan }))),
      );
      expect(bounded.ranked.map(({ candidate }) => candidate)).toEqual(
        scanned.ranked.map(({ candidate }) => candidate),
      );
    }
  });
});
