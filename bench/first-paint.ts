import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { flowkin, median, note, Skipped, table, type Section } from "./harness";
import { reference } from "./sets";

const HEADER = ["Pair", "Nodes", "Page, kB", "From navigation to the picture, ms", "Unfolding everything, ms"];

export const firstPaint: Section = {
  name: "first-paint",
  title: "First paint of a comparison",
  run() {
    note("The webview's script, styles and markup as a saved page, in Chromium without a GPU. Medians of five loads.");
    const rows = [timePair("Two examples", "examples/galaxy/chip-seq.ga", "examples/galaxy/chip-seq-updated.ga")];
    try {
      const review = ["before.ga", "after.ga"].map((file) => reference("reviews", "lost-connection", file));
      rows.push(timePair("The largest review", ...review));
    } finally {
      table(HEADER, rows);
    }
  },
};

function timePair(name: string, ...files: string[]): (string | number)[] {
  const page = flowkin("diff", ...files, "--format", "html");
  const file = resolve("build/first-paint.html");
  writeFileSync(file, page);
  const { status, stdout, stderr } = spawnSync(process.execPath, ["bench/first-paint.mjs", file], { encoding: "utf8" });
  const missing = /Error: (No chromium .*)/.exec(stderr);
  if (missing) throw new Skipped(missing[1]);
  if (status !== 0) throw new Error(stderr);
  const { nodes, painted, unfolded } = JSON.parse(stdout);
  return [name, nodes, Buffer.byteLength(page) / 1000, median(painted), median(unfolded)];
}
