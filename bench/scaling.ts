import { readWorkflow } from "../server/src/formats/read";
import { searchOptions } from "../server/src/search/options";
import { prepareSearch } from "../server/src/search/search";
import { Collection } from "../server/src/similarity/collection";
import { entriesOf, type Entry } from "../server/src/workflow/entry";
import { finish } from "../server/src/workflow/work";
import { drawQueries, indexed } from "./collections";
import {
  figure,
  median,
  note,
  percentile,
  settings,
  Skipped,
  table,
  target,
  timed,
  timeEach,
  type Section,
} from "./harness";
import { generatedSet, generatedTexts } from "./sets";

const MEASURES = ["layers", "blend"];
const QUERIES = 100;

export const scalingSection: Section = {
  name: "scaling",
  title: "Ten times the workflows",
  async run() {
    if (settings.folder) throw new Skipped("it runs on generated workflows only.");
    const sizes = [Math.ceil(settings.size / 10), settings.size];
    const folders = sizes.map(generatedSet);
    // Otherwise the smaller set would pay for compiling the code, which flatters the ratios.
    await costsOf(generatedSet(2000), []);
    // The larger set starts with the smaller one, so the same queries serve both.
    const queries: Entry[] = [];
    const [small, large] = [await costsOf(folders[0], queries), await costsOf(folders[1], queries)];
    table(
      ["What", ...sizes.map(figure)],
      [...small].map(([what, cost]) => [what, cost, large.get(what)!]),
    );
    for (const [what, cost] of small) {
      target(`Ten times the workflows: ${what.replace(/,.*/, "")}`, large.get(what)! / cost, { atMost: 12 }, "times");
    }
  },
};

export const millionSection: Section = {
  name: "million",
  title: "1,000,000 workflows, in memory",
  onRequest: true,
  async run() {
    const entries: Entry[] = [];
    let readingMs = 0;
    for (const text of generatedTexts(10 * settings.size)) {
      const path = `/generated/${entries.length}.workflow.json`;
      const start = performance.now();
      const { workflow, format } = readWorkflow(path, text, { detailed: false, readFile: () => undefined })!;
      entries.push(...entriesOf(workflow!, path, format));
      readingMs += performance.now() - start;
    }
    note(
      `${figure(entries.length)} workflows are read in ${figure(readingMs / 1000)} s, and take ${figure(heldMegabytes())} MB.`,
    );
    const collection = new Collection(entries);
    const queries = drawQueries(entries, MEASURES.length * QUERIES);
    const rows = [];
    for (const measure of MEASURES) {
      const { ms, times } = await searchTimes(collection, measure, queries.splice(0, QUERIES));
      const held = heldMegabytes();
      rows.push([
        `\`${measure}\``,
        ms / 1000,
        median(times),
        percentile(times, 95),
        held,
        process.memoryUsage.rss() / 1e6,
      ]);
    }
    table(["Measure", "Tables, s", "Median ms", "p95 ms", "Held, MB", "Resident, MB"], rows);
  },
};

/** An index that was freed while the next one is weighed would be taken off its weight. */
const kept: unknown[] = [];

/** Draws the queries if there are none yet. */
async function costsOf(folder: string, queries: Entry[]): Promise<Map<string, number>> {
  const before = heldMegabytes();
  const { ms, result } = await timed(() => indexed("generated", "generated", [folder]));
  kept.push(result);
  const costs = new Map([
    ["indexing time, ms", ms],
    ["memory of the index, MB", heldMegabytes() - before],
  ]);
  if (queries.length === 0) queries.push(...drawQueries(result.files, MEASURES.length * QUERIES));
  const collection = result.engine.workspace.snapshot();
  for (const [turn, measure] of MEASURES.entries()) {
    const own = queries.slice(turn * QUERIES, (turn + 1) * QUERIES);
    // In the larger set a query's own file has another path, where it would find itself.
    const moved = own.map((query) => ({ ...query, path: folder + /[/\\]\d+[/\\][^/\\]+$/.exec(query.path)![0] }));
    costs.set(`\`${measure}\` search time, median ms`, median((await searchTimes(collection, measure, moved)).times));
  }
  costs.set("memory with the tables of search, MB", heldMegabytes() - before);
  return costs;
}

async function searchTimes(
  collection: Collection,
  measure: string,
  queries: Entry[],
): Promise<{ ms: number; times: number[] }> {
  const { ms, result: search } = await timed(() => finish(prepareSearch(collection, searchOptions({ measure }))));
  return { ms, times: await timeEach(queries, (query) => finish(search(query))) };
}

function heldMegabytes(): number {
  // The second collection frees the buffers that the first found unused.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}
