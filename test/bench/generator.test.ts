import { expect, it } from "vitest";
import { generatedWorkflows } from "../../bench/generator";
import { readWorkflow } from "../../server/src/formats/read";
import { pipeline } from "../support/command";

const real: any[] = [
  pipeline("", "trim reads", "bowtie", "filter", "call peaks", "plot"),
  pipeline("", "quality check", "star", "count features", "compare groups"),
  pipeline("", "fetch", "assemble genome", "polish", "annotate", "report"),
];

function texts(seed: number, count: number) {
  const workflows = generatedWorkflows(real, seed);
  return Array.from({ length: count }, () => JSON.stringify(workflows.next().value));
}

it("generates the same workflows for a seed, and others for another", () => {
  expect(texts(1, 20)).toEqual(texts(1, 40).slice(0, 20));
  expect(texts(1, 20)).not.toEqual(texts(2, 20));
});

it("generates readable workflows that are no mere copies, with a vocabulary that grows", () => {
  const generated = texts(1, 500);
  const readings = generated.map((text) =>
    readWorkflow("/a.workflow.json", text, { detailed: false, readFile: () => undefined }),
  );
  expect(readings.flatMap((reading) => reading!.problems)).toEqual([]);
  expect(new Set(generated).size).toBeGreaterThan(400);
  const vocabulary = (count) =>
    new Set(readings.slice(0, count).flatMap((reading) => reading!.workflow!.nodes.map(({ label }) => label))).size;
  expect(vocabulary(500)).toBeGreaterThan(2 * vocabulary(50));
});
