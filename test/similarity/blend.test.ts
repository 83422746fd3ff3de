import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyWorkflow, collectionOf, explain, sketch } from "../support/sketches";

const score = (a, b, background?) => explain(a, b, { measure: "blend" }, background).score;
const annotated = (chains, title = "Peak calling for ChIP-seq") => sketch(chains, { title, tags: ["epigenetics"] });

test("a copy scores 1, and the score is symmetric", () => {
  fc.assert(
    fc.property(anyWorkflow, anyWorkflow, fc.array(anyWorkflow, { maxLength: 4 }), (a, b, others) => {
      const background = collectionOf([b, ...others]);
      if (a.nodes.some(({ kind }) => kind === "task")) expect(score(a, a, background)).toBe(1);
      expect(score(a, b, background)).toBeCloseTo(score(b, a, background), 10);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("the same steps in another order score lower", () => {
  expect(score("trim > bowtie2 > macs2", "macs2 > bowtie2 > trim")).toBeCloseTo(2 / 3 + 1 / 9);
  expect(score("trim > bowtie2 > macs2", "trim > macs2 > bowtie2")).toBeCloseTo(2 / 3 + 2 / 9);
});

test("lacking annotations costs nothing, while having others does", () => {
  const steps = "trim > bowtie2 > macs2";
  expect(score(annotated(steps), steps)).toBe(1);
  expect(score(annotated(steps), annotated(steps, "Variant calling"))).toBeLessThan(1);
});

test("sharing a rare step counts for more than sharing a common one", () => {
  const background = collectionOf(["cut > macs2", "macs2 > plot", "cut > plot", ...Array(30).fill("cut > sort")]);
  const steps = (other) => explain("cut > macs2", other, {}, background).parts[0].score;
  expect(steps("macs2 > plot")).toBeGreaterThan(2 * steps("cut > plot"));
});

test("weak likeness of names counts for nothing, and strong likeness for most", () => {
  const steps = (a, b) => explain(a, b).parts[0].score;
  expect(steps("bowtie", "bedtools")).toBe(0);
  expect(steps("bowtie", "bowtie2")).toBeCloseTo(5 / 7);
});

test("a step is known by its operation, and a script by its label", () => {
  const step = (label, details) => sketch(label, { nodes: { [label]: details } });
  const steps = (details) => explain(step("map reads", details), step("align", details)).parts[0].score;
  expect(steps({ operation: "bowtie2" })).toBe(1);
  expect(steps({ operation: "BeanshellActivity", generic: true })).toBe(0);
});

test("three files give sensible scores", () => {
  const files = [
    annotated("trim > bowtie2 > macs2 > plot"),
    annotated("trim > bowtie2 > macs2"),
    sketch("boil > steep", { title: "Tea" }),
  ];
  expect(score(files[0], files[1], collectionOf(files))).toBeGreaterThan(0.85);
  expect(score(files[0], files[2], collectionOf(files))).toBe(0);
});

test("the parts add up to the score", () => {
  const { score, parts } = explain(annotated("trim > bowtie2 > macs2"), annotated("trim > bwa > macs2", "Peaks"));
  expect(parts.map(({ name, weight }) => [name, weight])).toEqual([
    ["steps", 2 / 9],
    ["annotations", 3 / 9],
    ["words", 4 / 9],
  ]);
  expect(parts.reduce((sum, part) => sum + part.score * part.weight, 0)).toBeCloseTo(score, 10);
});

describe("coverage", () => {
  const covered = (a, b) => explain(a, b, { measure: "coverage" }).score;
  test("is 1 where the candidate has all the steps in order, whatever else it has", () => {
    expect(covered("bowtie2 > macs2", "trim > bowtie2 > sort > macs2 > plot")).toBe(1);
    expect(covered("bowtie2 > macs2", "macs2 > bowtie2")).toBe(0.5);
  });
});
