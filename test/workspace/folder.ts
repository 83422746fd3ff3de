import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export type Files = Record<string, string | Uint8Array>;

/** A temporary folder that goes when the test ends. */
export function folderWith(files: Files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "flowkin-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name = "") => join(root, name);
  const write = (more: Files) =>
    Object.entries(more).map(([name, content]) => {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
      return path(name);
    });
  write(files);
  return { root, path, write };
}

/** A workflow whose steps follow each other, with each on a line of its own. Their ids are s0, s1 and so on. */
export function chain(title: string, steps = "fetch align count", parameters?: object) {
  const labels = steps.split(" ");
  const nodes = labels.map((label, at) => JSON.stringify({ id: `s${at}`, label, parameters }));
  const edges = labels.slice(1).map((_, at) => ({ source: `s${at}`, target: `s${at + 1}` }));
  return `{ "flowkin": 1,\n"title": ${JSON.stringify(title)},\n"nodes": [\n${nodes.join(",\n")}\n],\n"edges": ${JSON.stringify(edges)} }\n`;
}

/** A CWL workflow with one step for each file that it runs. */
export function cwl(title: string, ...runs: string[]) {
  const steps = runs.map((run, at) => `  step${at}:\n    run: ${run}\n    in: {}\n    out: []\n`);
  return `cwlVersion: v1.2\nclass: Workflow\nlabel: ${title}\ninputs: {}\noutputs: {}\nsteps:\n${steps.join("")}`;
}

/** A CWL workflow whose only step has this id. */
export function innerCwl(step: string) {
  return cwl("Inner", "{ class: CommandLineTool, baseCommand: echo, inputs: {}, outputs: {} }").replace("step0", step);
}

export function many(count: number, folder = "") {
  const tools = ["fetch", "trim", "align", "sort", "count", "plot", "merge"];
  const steps = (number: number) => [1, 7, 49, 343].map((place) => tools[Math.floor(number / place) % 7]).join(" ");
  return Object.fromEntries(
    Array.from({ length: count }, (_, number) => [`${folder}${number}.json`, chain(`Number ${number}`, steps(number))]),
  );
}
