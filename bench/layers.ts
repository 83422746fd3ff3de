import { strict as assert } from "node:assert";
import { searchOptions } from "../server/src/search/options";
import { prepareSearch } from "../server/src/search/search";
import { Collection } from "../server/src/similarity/collection";
import { TOLERANCE } from "../server/src/similarity/measure";
import type { Entry } from "../server/src/workflow/entry";
import { compareTexts } from "../server/src/workflow/words";
import { finish } from "../server/src/workflow/work";
import { drawQueries, realCollection, withoutCopies } from "./collections";
import { median, note, percentile, table, target, timed, type Section } from "./harness";
import { plainLayers, plainScore } from "./plain-scan";

const QUERIES = 100;
const TOP = 10;

interface Scored {
  entry: Entry;
  score: number;
}

export const layersSection: Section = {
  name: "layers",
  title: "Layer Decomposition against a plain scan",
  async run() {
    const { files, set } = await realCollection();
    const distinct = new Set(withoutCopies(files));
    const queries = drawQueries(files, QUERIES);
    const whole = await searched(files, queries);
    const thinned = await searched([...distinct], queries);

    // The set without copies is a part of the whole one, so one scan times both.
    const parts = [[...distinct], files.filter((entry) => !distinct.has(entry))].map((entries) =>
      entries.map((entry) => ({ entry, layers: plainLayers(entry) })),
    );
    const scanTimes = { whole: [] as number[], thinned: [] as number[] };
    for (const [place, query] of queries.entries()) {
      const first = await timed(() => scan(query, parts[0]));
      const rest = await timed(() => scan(query, parts[1]));
      scanTimes.thinned.push(first.ms);
      scanTimes.whole.push(first.ms + rest.ms);
      assertSameTop(thinned.results[place], first.result);
      assertSameTop(whole.results[place], [...first.result, ...rest.result]);
    }

    note(
      `Top ${TOP} of ${queries.length} distinct queries. Each equals that of the scan on munkres-js, ties included.`,
    );
    const sets = [
      { name: "with copies", size: files.length, times: whole.times, scan: scanTimes.whole, goal: 200 },
      { name: "without copies", size: distinct.size, times: thinned.times, scan: scanTimes.thinned, goal: 100 },
    ];
    table(
      ["Set", "Workflows", "Median ms", "p95 ms", "Plain scan, median ms", "p95 ms"],
      sets.map(({ name, size, times, scan }) => [
        ...[name, size, median(times), percentile(times, 95), median(scan), percentile(scan, 95)],
      ]),
    );
    for (const { name, times, scan, goal } of set === "galaxy" ? sets : []) {
      target(
        `\`layers\` faster than the plain scan, ${name}`,
        median(scan) / median(times),
        { atLeast: goal },
        "times",
      );
    }
  },
};

async function searched(entries: Entry[], queries: Entry[]): Promise<{ times: number[]; results: Scored[][] }> {
  const search = finish(prepareSearch(new Collection(entries), searchOptions({ measure: "layers", top: TOP })));
  const runs = [];
  for (const query of queries) runs.push(await timed(() => finish(search(query)).ranked));
  return { times: runs.map(({ ms }) => ms), results: runs.map(({ result }) => result) };
}

function scan(query: Entry, cases: { entry: Entry; layers: string[][] }[]): Scored[] {
  const own = plainLayers(query);
  return cases
    .filter(({ entry }) => entry !== query)
    .map(({ entry, layers }) => ({ entry, score: plainScore(own, layers) }));
}

function assertSameTop(found: Scored[], scanned: Scored[]): void {
  const rounded = ({ score }: Scored): number => Math.round(score / TOLERANCE);
  const expected = scanned
    .sort((a, b) => rounded(b) - rounded(a) || compareTexts(a.entry.path, b.entry.path))
    .slice(0, TOP);
  const pathsOf = (hits: Scored[]): string[] => hits.map(({ entry }) => entry.path);
  assert.deepEqual(pathsOf(found), pathsOf(expected));
  found.forEach(({ score }, place) => assert(Math.abs(score - expected[place].score) < TOLERANCE));
}
