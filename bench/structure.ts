import { searchOptions } from "../server/src/search/options";
import { prepareSearch } from "../server/src/search/search";
import { Collection } from "../server/src/similarity/collection";
import { explainPair, MEASURES, prepareMeasure } from "../server/src/similarity/measures";
import type { Entry } from "../server/src/workflow/entry";
import { finish } from "../server/src/workflow/work";
import { drawQueries, indexed, realCollection } from "./collections";
import { figure, median, note, percentile, table, target, timed, timeEach, type Section } from "./harness";
import { reference } from "./sets";

const LARGEST = ["Post_Curation.ga", "MIRACUM_WES_complete.ga", "enm-v21"];
/** The upper ends of the size classes, in tasks. */
const SIZE_CLASSES = [5, 10, 15, 25, 50, 100, Infinity];
/** As in the paper. */
const REPEATS = 5;

export const structureSection: Section = {
  name: "structure",
  title: "Search with graph, edits and paths on Galaxy workflows",
  async run() {
    const sets = [
      { ...(await realCollection()), queries: 100 },
      { ...(await indexed("curated", "own", [reference("corpus", "galaxy")])), queries: 20 },
    ];
    const rows = [];
    for (const { name, files, queries } of sets) {
      for (const measure of ["graph", "edits", "paths"]) {
        const search = finish(prepareSearch(new Collection(files), searchOptions({ measure })));
        let unproven = 0;
        const times = await timeEach(
          drawQueries(files, queries),
          (query) => finish(search(query)).proven || unproven++,
        );
        rows.push([name, measure, times.length, median(times), percentile(times, 95), Math.max(...times), unproven]);
      }
    }
    table(["Workflows", "Measure", "Queries", "Median ms", "p95 ms", "Longest ms", "Unproven"], rows);
  },
};

export const largestPairsSection: Section = {
  name: "largest-pairs",
  title: "The largest real workflows against each other",
  async run() {
    const { files } = await indexed("real", "own", [reference("corpus", "galaxy"), reference("corpus", "taverna")]);
    const largest = LARGEST.map(
      (name) => files.filter(({ path }) => path.includes(name)).sort((a, b) => b.taskCount - a.taskCount)[0],
    );
    const rows = [];
    let longest = 0;
    for (const measure of Object.keys(MEASURES)) {
      const pairs = largest.flatMap((a, first) =>
        largest.slice(MEASURES[measure].asymmetric ? 0 : first).map((b) => [a, b]),
      );
      let unproven = 0;
      const times = await timeEach(
        pairs,
        ([a, b]) => finish(explainPair(a, b, searchOptions({ measure }))).proven || unproven++,
      );
      rows.push([measure, pairs.length, median(times), Math.max(...times), unproven]);
      longest = Math.max(longest, ...times);
    }
    note(
      `The score and its explanation, for ${LARGEST.map((name, place) => `${name} (${largest[place].taskCount} tasks)`).join(", ")}.`,
    );
    table(["Measure", "Pairs", "Median ms", "Longest ms", "Unproven"], rows);
    target("Any measure on the largest real pairs", longest, { atMost: 5000 }, "ms");
  },
};

export const figure9Section: Section = {
  name: "figure-9",
  title: "Time by workflow size (Figure 9 of the Layer Decomposition paper)",
  async run() {
    const { files } = await indexed("Taverna", "own", [reference("corpus", "taverna")]);
    const measures = ["modules", "layers", "paths"];
    // The first pass only lets the compiler settle.
    for (const measure of measures)
      await meanTime(
        files.filter(({ taskCount }) => taskCount <= 50),
        measure,
      );
    const rows = [];
    for (const [place, most] of SIZE_CLASSES.entries()) {
      const least = (SIZE_CLASSES[place - 1] ?? 0) + 1;
      const members = files.filter(({ taskCount }) => taskCount >= least && taskCount <= most);
      if (members.length === 0) continue;
      const row = [
        `${least} to ${Math.min(most, Math.max(...members.map(({ taskCount }) => taskCount)))}`,
        members.length,
      ];
      for (const measure of measures) row.push(await meanTime(members, measure));
      rows.push(row);
    }
    note(
      `Each of ${figure(files.length)} Taverna workflows against itself, ${REPEATS} times: the mean ms of the comparison ` +
        "alone, with label similarities and layers at hand. Listing the paths is included.",
    );
    table(["Tasks", "Workflows", ...measures], rows);
  },
};

async function meanTime(workflows: Entry[], measure: string): Promise<number> {
  let total = 0;
  for (const entry of workflows) {
    const scorerFor = finish(prepareMeasure(new Collection([entry]), searchOptions({ measure })));
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      // A scorer remembers its answers, so each run gets a new one.
      const scorer = finish(scorerFor(entry));
      total += (await timed(() => finish(scorer.score(0, 0)))).ms;
    }
  }
  return total / (REPEATS * workflows.length);
}
