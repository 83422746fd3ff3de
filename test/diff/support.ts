import { existsSync, readFileSync } from "node:fs";
import { compareWorkflows } from "../../server/src/diff/comparison";
import { decodeText, readWorkflow } from "../../server/src/formats/read";
import { searchOptions } from "../../server/src/search/options";
import { explainPair } from "../../server/src/similarity/measures";
import { entryOf } from "../../server/src/workflow/entry";
import type { Workflow } from "../../server/src/workflow/model";
import { withMaskedIds } from "../../server/src/workflow/secrets/workflows";
import { finish } from "../../server/src/workflow/work";
import { referencePath } from "../support/reference-data";

export const textOf = (path: string) => decodeText(readFileSync(path));

/** The detailed reading of a file, or of a text or JSON value in its place. */
export function reading(path: string, content: unknown = textOf(path)) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return readWorkflow(path, text, {
    detailed: true,
    readFile: (file) => (existsSync(file) ? textOf(file) : undefined),
  });
}

export const read = (path: string, content?: unknown) => reading(path, content)!.workflow!;

export const flowkinWorkflow = (content: object) => read("/tea.workflow.json", { flowkin: 1, edges: [], ...content });

export function compare(a: Workflow, b: Workflow) {
  const sides = Object.entries({ a, b }).map(([name, workflow]) => ({
    path: `/${name}`,
    name,
    format: "",
    workflow: withMaskedIds(workflow),
  }));
  const [first, second] = sides.map(({ workflow, path }) => entryOf(workflow, { path }, ""));
  const explanation = finish(explainPair(first, second, searchOptions({ measure: "layers" })));
  return finish(compareWorkflows(sides[0], sides[1], explanation));
}

/** How many of the pairs of steps in rows of `before, after, "2=2 3=4"` the diff finds. */
export function rightStepPairs(rows: string[][], withUuids: boolean) {
  const counts = { right: 0, all: 0 };
  for (const [before, after, pairs] of rows) {
    const [a, b] = [referencePath(before), referencePath(after)].map((path) =>
      read(path, withUuids ? textOf(path) : textOf(path).replace(/"uuid": *"[^"]*"/g, '"uuid": null')),
    );
    const found = new Set(compare(a, b).steps.map((step) => `${step.a}=${step.b}`));
    counts.all += pairs.split(" ").length;
    counts.right += pairs.split(" ").filter((pair) => found.has(pair)).length;
  }
  return counts;
}
