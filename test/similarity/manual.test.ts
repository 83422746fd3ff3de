import { readFileSync } from "node:fs";
import { Command } from "commander";
import { expect, test } from "vitest";
import { addMeasureOptions } from "../../server/src/cli/options";
import { explain, sketch } from "../support/sketches";

const manual = readFileSync("docs/measures.md", "utf8").replace(/\s+/g, " ");

const details = {
  map: { operation: "bwa", type: "tool", typeClass: "tool" },
  maps: { operation: "bwa", type: "script", typeClass: "script" },
  wc: { plumbing: true },
};
const workflows = Object.fromEntries(
  [...manual.matchAll(/\| ([A-C]) \| (.*?) \| (.*?) \| `(.*?)` \|/g)].map(([, name, title, tags, chains]) => [
    name,
    sketch(chains, { title, tags: tags.split(", "), nodes: details }),
  ]),
);
const examples = [...manual.matchAll(/`compare ([A-C]) ([A-C]) ([^`]*)` gives \*\*([\d.]+)\*\*/g)].map((match) =>
  match.slice(1),
);

test.each(examples)("docs/measures.md: compare %s %s %s gives %s", (a, b, flags, score) => {
  const options = addMeasureOptions(new Command()).parse(flags.split(" "), { from: "user" }).opts();
  expect(explain(workflows[a], workflows[b], options).score.toFixed(3)).toBe(score);
});

test("every measure of the papers has a worked example", () => {
  const worked = examples.map(([, , flags]) => /--measure (\S+)/.exec(flags)![1]);
  const measures = ["layers", "modules", "paths", "edits", "words", "tags", "graph", "features", "layers+words"];
  expect(worked).toEqual(expect.arrayContaining(measures));
});
