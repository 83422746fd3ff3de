import { describe, expect, test } from "vitest";
import { readWorkflow } from "../../server/src/formats/read";
import { searchOptions } from "../../server/src/search/options";
import { prepareSearch } from "../../server/src/search/search";
import { Collection } from "../../server/src/similarity/collection";
import { entryOf } from "../../server/src/workflow/entry";
import { finish } from "../../server/src/workflow/work";
import { hasReferenceData, referenceLines } from "../support/reference-data";
import { explain } from "../support/sketches";

const read = (text) =>
  readWorkflow("/case.workflow.json", text, { detailed: false, readFile: () => undefined })!.workflow!;
const expected = (name) => referenceLines(`expected/${name}.jsonl`).map((line) => JSON.parse(line));

describe.skipIf(!hasReferenceData)("graph", () => {
  test("equals the optimum of an independent solver", () => {
    const pairs = expected("graph-pairs");
    const found = pairs.map((pair) =>
      explain(read(JSON.stringify(pair.query)), read(JSON.stringify(pair.case)), { measure: "graph" }),
    );
    expect(found).toMatchObject(
      pairs.map(({ similarity }) => ({ score: expect.closeTo(similarity, 8), proven: true })),
    );
  });

  // The benchmark checks all 100 queries.
  test("finds the true top 10 among 15,000 recipes", () => {
    const entriesOf = (set) =>
      referenceLines(`scale/${set}.jsonl.gz`).map((line, number) =>
        entryOf(read(line), { path: `/${set}/${number}` }, "flowkin"),
      );
    const search = finish(prepareSearch(new Collection(entriesOf("recipes")), searchOptions({ measure: "graph" })));
    const queries = entriesOf("recipe-queries");
    for (const { query, cases, scores } of expected("graph-top10").slice(0, 8)) {
      expect(finish(search(queries[query]))).toMatchObject({
        proven: true,
        ranked: cases.map((candidate, place) => ({ candidate, score: expect.closeTo(scores[place], 8) })),
      });
    }
  }, 60_000);
});
