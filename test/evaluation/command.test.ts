import { expect, test } from "vitest";
import { flowkin, folderWith, pipeline } from "../support/command";
import { hasReferenceData, referencePath } from "../support/reference-data";

// Against q, `layers` ranks near (1/2) before reversed (1/5), and `modules` the other way round.
const folder = folderWith({
  "flows/q.json": pipeline("", "aa", "bb", "cc"),
  "flows/near.json": pipeline("", "aa", "bb", "xx"),
  "flows/reversed.json": pipeline("", "cc", "bb", "aa"),
  "flows/far.json": pipeline("", "yy"),
  "more/copy.json": pipeline("", "aa", "bb", "cc"),
  "flows/broken.workflow.json": "{",
  "groups.csv": "file,group\nflows/q.json,x\nflows\\near.json,x\nflows/reversed.json,y\nflows/far.json,z",
  "R&D.csv":
    "query,candidate,rank\nflows/q.json,flows/near.json,1\nflows/q.json,flows/reversed.json,2\nflows/q.json,flows/far.json,3\nflows/q.json,gone.json,4",
  "ratings.csv":
    "query,candidate,rating\nflows/q.json,flows/near.json,similar\nflows/q.json,flows/reversed.json,related\nflows/q.json,flows/far.json,dissimilar",
  "broken.csv": "file,group\nflows/q.json,x\nflows/broken.workflow.json,x",
});
const evaluate = (...args) => flowkin(folder, "evaluate", ...args);

test("groups give the mean average precision of each measure, without the queries that are alone", () => {
  // Under `modules`, q finds near second, and near finds q and reversed tied.
  expect(evaluate("groups.csv", "--measure", "layers", "--measure", "modules", "--json").lines).toMatchObject([
    { measure: "layers", map: 1, precision: [1, 1 / 2, 1 / 3], correctness: null },
    { measure: "modules", map: (0.5 + 0.75) / 2 },
  ]);
});

test("ranks give correctness and completeness, and a missing candidate is a warning", () => {
  const { stdout, stderr, status } = evaluate("R&D.csv", "--measure", "layers,modules");
  expect(stdout).toMatch(/Correctness +Deviation +Completeness\nlayers +1.000 +0.000 +1.000\nmodules +0.333 /);
  expect([status, stderr]).toEqual([0, expect.stringContaining('R&D.csv:5: There is no file "gone.json"')]);
});

test("ratings give precision at a threshold, and unrated workflows are not relevant", () => {
  const of = (...args) => evaluate("ratings.csv", "--measure", "modules", "--top", "2", "--json", ...args).lines[0];
  expect(of()).toMatchObject({ precision: [1, 1], rated: null });
  expect(of("--relevance", "similar")).toMatchObject({ precision: [0, 0.5], map: 0.5 });
  expect(of("--in", "more")).toMatchObject({ precision: [0.5, 0.5], rated: 0.5 });
});

test("a filter's retrieval error falls with its size", () => {
  const [{ retrievalError }] = evaluate(
    "ratings.csv",
    "--measure",
    "layers",
    "--filter",
    "modules",
    "--top",
    "1",
    "--json",
  ).lines;
  expect([retrievalError[0], retrievalError.at(-1)]).toEqual([
    { filterSize: "1%", passed: 1, error: 1 },
    { filterSize: "50%", passed: 2, error: 0 },
  ]);
});

test("the page has a plot for each kind of figure, and the table's name stays text", () => {
  const plots = (page) => [...page.matchAll(/role="img" aria-label="(.*?)"/g)].map(([, title]) => title);
  expect(plots(evaluate("ratings.csv", "--filter", "modules", "--format", "html").stdout)).toHaveLength(4);
  const { stdout } = evaluate("R&D.csv", "--format", "html");
  expect(plots(stdout)).toEqual(["Ranking correctness and completeness"]);
  expect(stdout).toContain("<h1>Ranking quality: R&amp;D.csv</h1>");
  expect(stdout).not.toContain("R&D");
});

test("a broken query ends the run, and names the row", () => {
  expect(evaluate("broken.csv")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining('broken.csv:3: "flows/broken.workflow.json" is broken at line 1'),
  });
});

test.skipIf(!hasReferenceData).each([
  ["iwc-topics", 0.355, 0.4],
  ["taverna-domains", 0.459, 0.47],
  ["iwc-lineage", 0.793, 0.806],
  ["recipe-dishes", 0.389, 0.434],
])(
  "%s gives the reference figures of modules and layers",
  (set, ...figures) => {
    const { lines } = evaluate(referencePath("quality", `${set}.csv`), "--measure", "modules,layers", "--json");
    expect(lines.map(({ map }) => map)).toEqual(figures.map((figure) => expect.closeTo(figure, 2)));
  },
  60_000,
);
