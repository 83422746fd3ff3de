import { strict as assert } from "node:assert";
import { basename } from "node:path";
import { meanOf, retrievalError } from "../server/src/evaluation/metrics";
import { filterCount, searchOptions, type SearchOptions } from "../server/src/search/options";
import { prepareSearch } from "../server/src/search/search";
import type { Ranking } from "../server/src/search/top-k";
import { Collection } from "../server/src/similarity/collection";
import { FEATURES } from "../server/src/similarity/options";
import type { Entry } from "../server/src/workflow/entry";
import { finish } from "../server/src/workflow/work";
import { referenceLines } from "../test/support/reference-data";
import { indexed } from "./collections";
import { figure, median, note, percentile, sample, table, target, timed, type Section } from "./harness";
import { scaleSet } from "./sets";

/** The paper's case bases. */
const SIZES = [200, 2000, 15_000];
const FILTER_SIZES = ["1%", "5%", "12%", "25%"];
const SWEEP_QUERIES = 40;
/** A scan solves every pair, which takes seconds on the largest case base. */
const SCAN_QUERIES = 3;

const MAC_FAC = { measure: "graph", filter: "features" };

export const macFacSection: Section = {
  name: "mac-fac",
  title: "Graph retrieval, and the MAC/FAC experiment",
  async run() {
    const [cases, queries] = [await numbered("recipes"), await numbered("recipe-queries")];
    await exactRetrieval(cases, queries);
    const bases = SIZES.map((size) => cases.slice(0, size));
    await stages(bases, sample(queries, SCAN_QUERIES));
    await sweep(bases, sample(queries, SWEEP_QUERIES));
  },
};

export const featureWeightsSection: Section = {
  name: "feature-weights",
  title: "Retrieval error of the filter, by its weights",
  onRequest: true,
  async run() {
    const [cases, queries] = [await numbered("recipes"), (await numbered("recipe-queries")).slice(100)];
    const exact = await runs(cases, queries, { measure: "graph" });
    const weightings = {
      "seven equal": Object.fromEntries(FEATURES.map((feature) => [feature, 1])),
      "sets 10, counts 1": Object.fromEntries(FEATURES.map((feature, place) => [feature, place < 2 ? 10 : 1])),
      "data 1, tasks 1 (default)": {},
      "data 1, tasks 2": { tasks: 2 },
      "data 2, tasks 1": { data: 2 },
    };
    const sizes = FILTER_SIZES.slice(0, 3);
    const rows = [];
    for (const [name, featureWeights] of Object.entries(weightings)) {
      const top = filterCount(sizes[sizes.length - 1], cases.length);
      const filtered = await runs(cases, queries, { measure: "features", featureWeights, top });
      const lostAt = (size: string): number[] =>
        exact.flatMap(({ result }, query) => {
          const passed = filtered[query].result.ranked.slice(0, filterCount(size, cases.length));
          return result.ranked.map((hit) => (passed.some(({ candidate }) => candidate === hit.candidate) ? 0 : 1));
        });
      rows.push([name, ...sizes.map((size) => meanShare(lostAt(size)))]);
    }
    note(`${queries.length} queries over ${figure(cases.length)} recipes.`);
    table(["Weights", ...sizes.map((size) => `Error at ${size}`)], rows);
  },
};

async function exactRetrieval(cases: Entry[], queries: Entry[]): Promise<void> {
  const found = await runs(cases, queries, { measure: "graph" });
  const expected = referenceLines("expected/graph-top10.jsonl").map((line) => JSON.parse(line));
  for (const { query, cases: positions, scores } of expected) {
    const { ranked } = found[query].result;
    assert.deepEqual(
      ranked.map(({ candidate }) => candidate),
      positions,
    );
    ranked.forEach(({ score }, place) => assert(Math.abs(score - scores[place]) < 1e-8));
  }
  const times = found.map(({ ms }) => ms);
  note(
    `Exact \`graph\` top 10 over ${figure(cases.length)} recipes. The first ${expected.length} equal the expected lists.`,
  );
  table(
    ["Queries", "Median ms", "p95 ms", "Longest ms", "Unproven"],
    [
      [
        queries.length,
        median(times),
        percentile(times, 95),
        Math.max(...times),
        found.filter(({ result }) => !result.proven).length,
      ],
    ],
  );
  target("`graph` top 10 on the recipes, median", median(times), { atMost: 60 }, "ms");
  target("`graph` top 10 on the recipes, p95", percentile(times, 95), { atMost: 250 }, "ms");
}

/** The paper's Figure 1. */
async function stages(bases: Entry[][], queries: Entry[]): Promise<void> {
  const ways: Record<string, Partial<SearchOptions>> = {
    "Filter alone": { measure: "features" },
    "Graph alone, scanned": { measure: "graph", scan: true },
    "Both at 12%, scanned": { ...MAC_FAC, scan: true },
    "Both at 12%, with bounds": MAC_FAC,
    "Exact search": { measure: "graph" },
  };
  const rows = [];
  for (const [name, options] of Object.entries(ways)) {
    const row: (string | number)[] = [name];
    for (const cases of bases) row.push(meanTime(await runs(cases, queries, options)));
    rows.push(row);
  }
  note(`Mean ms of the same ${queries.length} queries. The first three rows are the paper's ways.`);
  table(["Retrieval", ...bases.map(({ length }) => `${figure(length)} cases`)], rows);
}

/** The paper's Figures 2 to 4. */
async function sweep(bases: Entry[][], queries: Entry[]): Promise<void> {
  const rows = [];
  for (const cases of bases) {
    const exact = await runs(cases, queries, { measure: "graph" });
    for (const filterSize of FILTER_SIZES) {
      const filtered = await runs(cases, queries, { ...MAC_FAC, filterSize });
      rows.push([cases.length, filterSize, meanTime(filtered), errorOf(exact, filtered)]);
    }
    rows.push([cases.length, "none (exact)", meanTime(exact), "-"]);
  }
  note(`Time and retrieval error of the top 10 against filter size, over ${queries.length} queries, with bounds.`);
  table(["Cases", "Filter size", "Mean ms", "Error"], rows);
}

type Runs = { ms: number; result: Ranking }[];

/** On a collection of their own, so that no earlier run has left its rows of similarities. */
async function runs(cases: Entry[], queries: Entry[], options: Partial<SearchOptions>): Promise<Runs> {
  const search = finish(prepareSearch(new Collection(cases), searchOptions(options)));
  const all: Runs = [];
  for (const query of queries) all.push(await timed(() => finish(search(query))));
  return all;
}

function errorOf(exact: Runs, filtered: Runs): string {
  const scores = ({ result }: Runs[number]): number[] => result.ranked.map(({ score }) => score);
  const errors = exact.map((run, query) => retrievalError(scores(run), scores(filtered[query])));
  return meanShare(errors);
}

const meanShare = (shares: number[]): string => `${(100 * meanOf(shares)!).toFixed(1)}%`;
const meanTime = (all: Runs): number => meanOf(all.map(({ ms }) => ms))!;

/** By line of the set. */
async function numbered(set: "recipes" | "recipe-queries"): Promise<Entry[]> {
  const { files } = await indexed(set, "own", [scaleSet(set)]);
  return files.sort((a, b) => parseInt(basename(a.path)) - parseInt(basename(b.path)));
}
