import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { duplicates } from "../../server/src/search/duplicates";
import { searchOptions } from "../../server/src/search/options";
import { Collection } from "../../server/src/similarity/collection";
import { prepareMeasure } from "../../server/src/similarity/measures";
import { finish } from "../../server/src/workflow/work";
import { Workspace } from "../../server/src/workspace/workspace";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { anyWorkflow, collectionOf } from "../support/sketches";

/** Each workflow with a copy, and with relatives that lack a step or the annotations. */
const anyFamilies = fc.array(anyWorkflow, { minLength: 2, maxLength: 6, size: "max" }).map((workflows) =>
  collectionOf(
    workflows.flatMap((workflow, index) => {
      const smaller = (id) => ({
        ...workflow,
        nodes: workflow.nodes.filter((node) => node.id !== id),
        edges: workflow.edges.filter(({ source, target }) => source !== id && target !== id),
      });
      const bare = { ...smaller("n2"), title: "", description: "", tags: [] };
      return [workflow, smaller("n0"), smaller("n1"), bare, workflow].slice(0, 5 - index);
    }),
  ),
);

const membersOf = (groups) =>
  groups.map((group) => String(group.map(({ entry, score }) => `${entry.path} ${score.toFixed(7)}`))).sort();

function byAllPairs(collection, options, minScore) {
  const { entries } = collection;
  const scorerFor = finish(prepareMeasure(collection, options));
  const rows = entries
    .map((entry) => finish(scorerFor(entry)))
    .map((scorer) => entries.map((_, b) => finish(scorer.score(b, 0)).score));
  const scores = rows.map((row, a) => row.map((score, b) => (a === b ? 0 : Math.min(score, rows[b][a]))));
  const groups = entries.map((_, start) => {
    const group = new Set([start]);
    for (const a of group) scores[a].forEach((score, b) => score >= minScore - 1e-9 && group.add(b));
    return [...group].map((a) => `${entries[a].path} ${Math.max(...scores[a]).toFixed(7)}`).sort();
  });
  return [...new Set(groups.filter((group) => group.length > 1).map(String))].sort();
}

test.each(["blend", "layers", "words", "coverage", "layers+words"])(
  "under %s, the groups are those of all pairs",
  (measure) => {
    let found = 0;
    fc.assert(
      fc.property(anyFamilies, fc.constantFrom(0.3, 0.6, 0.7, 0.8, 0.9, 1), (collection, minScore) => {
        const options = searchOptions({ measure });
        const { groups } = finish(duplicates(collection, { ...options, minScore }));
        expect(membersOf(groups)).toEqual(byAllPairs(collection, options, minScore));
        found += groups.length;
      }),
      { seed: 8, numRuns: 120 },
    );
    expect(found).toBeGreaterThan(50);
  },
);

test("a copy's nearest is the other copy", () => {
  const [group] = finish(
    duplicates(collectionOf(["aa > bb", "aa > bb", "cc"]), { ...searchOptions(), minScore: 0.8 }),
  ).groups;
  expect(
    group
      .map(({ entry, nearest }) => [entry.path, nearest.path])
      .flat()
      .join(" "),
  ).toBe("/0002 /0003 /0003 /0002");
});

test.each([0, 1.5, NaN])("refuses the threshold %d", (minScore) => {
  expect(() => finish(duplicates(collectionOf([]), { ...searchOptions(), minScore }))).toThrow("least score");
});

describe.skipIf(!hasReferenceData)("on real Galaxy files", () => {
  let workspace: Workspace;
  beforeAll(() => (workspace = new Workspace({ roots: [referencePath("corpus/galaxy")], cache: false })).refresh());

  test("the groups of a sample are those of all pairs", () => {
    const files = workspace.snapshot().entries.filter(({ subworkflow }) => subworkflow === undefined);
    const sample = new Collection(files.filter((_, place) => place % 12 < 3));
    const { groups } = finish(duplicates(sample, { ...searchOptions(), minScore: 0.8 }));
    expect(groups.length).toBeGreaterThan(10);
    expect(membersOf(groups)).toEqual(byAllPairs(sample, searchOptions(), 0.8));
  });
});
