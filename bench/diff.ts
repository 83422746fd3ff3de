import { statSync } from "node:fs";
import { Engine, Workspace } from "../server/src/engine";
import { comparisonAsText } from "../server/src/report/text";
import { flowkin, median, note, table, target, timeEach, type Section } from "./harness";
import { reference, revisionHistories } from "./sets";

const REPEATS = [1, 2, 3, 4, 5];

export const diff: Section = {
  name: "diff",
  title: "Diff",
  async run() {
    const reviews = ["version-bumps", "renumbered", "lost-connection"].map((name) => ({
      name,
      files: ["before.ga", "after.ga"].map((file) => reference("reviews", name, file)),
    }));
    const revisions = revisionHistories().flatMap((history) => {
      const files = history.map((file) => reference(file));
      return files.slice(1).map((file, place) => ({ name: "largest revisions", files: [files[place], file] }));
    });
    const times = await timeEach(revisions, ({ files }) => diffed(files));
    note(`${revisions.length} pairs of successive revisions, each read, scored, diffed and printed as text.`);
    table(["Median, ms", "Slowest, ms"], [[median(times), Math.max(...times)]]);

    const largest = [...reviews, ...revisions].reduce((a, b) => (bytesOf(b.files) > bytesOf(a.files) ? b : a));
    const rows = [];
    for (const pair of new Set([...reviews, largest])) {
      const ms = median(await timeEach(REPEATS, () => diffed(pair.files)));
      const commands = [];
      for (const command of ["diff", "compare"]) {
        commands.push(median(await timeEach(REPEATS.slice(2), () => flowkin(command, ...pair.files))));
      }
      rows.push([pair.name, bytesOf(pair.files) / 1000, ms, ...commands]);
      if (pair === largest) target("Diff of the largest pair, with reading", ms, { atMost: 300 }, "ms");
    }
    table(["Pair", "kB", "In a running process, ms", "flowkin diff, ms", "flowkin compare, ms"], rows);
  },
};

/** With a workspace of its own, which has no reading to reuse. */
async function diffed([a, b]: string[]): Promise<string> {
  const engine = new Engine(new Workspace({ roots: [], cache: false }));
  return comparisonAsText(await engine.compare({ path: a }, { path: b }));
}

function bytesOf(files: string[]): number {
  return files.reduce((sum, file) => sum + statSync(file).size, 0);
}
