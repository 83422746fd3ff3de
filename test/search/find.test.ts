import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { find } from "../../server/src/search/find";
import { symbols, usages } from "../../server/src/search/symbols";
import { Collection } from "../../server/src/similarity/collection";
import { entriesOf } from "../../server/src/workflow/entry";
import { finish } from "../../server/src/workflow/work";
import { anyWorkflow, entryFor, sketch } from "../support/sketches";

const named = (workflows) => new Collection(Object.entries(workflows).map(([name, one]) => entryFor(one, name)));
const paths = (workflows, query) => finish(find(named(workflows), query)).map(({ path }) => path);

describe("a chain", () => {
  it("finds steps that lead to each other, the tightest first, and none that are only mentioned", () => {
    const workflows = {
      gap: "Bowtie2 > filter > $reads > macs2_callpeak",
      tight: "trim > bowtie2 > macs2",
      reversed: "macs2 > bowtie2",
      apart: "$in > bowtie2 > report; $in > macs2 > report",
      mentions: sketch("a > b", { title: "bowtie2, then macs2" }),
      inputs: "$bowtie2 > macs2",
    };
    const found = finish(find(named(workflows), { chain: ["BOWTIE2", " macs2"] }));
    expect(found.map(({ path, steps }) => [path, ...steps.map(({ id }) => id)])).toEqual([
      ["tight", "bowtie2", "macs2"],
      ["gap", "Bowtie2", "macs2_callpeak"],
    ]);
  });

  it("needs a step for each term", () => {
    expect(paths({ once: "cut > sort", twice: "cut > sort > cut#2" }, { chain: ["cut", "cut"] })).toEqual(["twice"]);
  });

  it("narrows a search by words", () => {
    const workflows = { a: sketch("x > y", { title: "mouse" }), b: sketch("y > x", { title: "mouse" }), c: "x > y" };
    expect(paths(workflows, { words: "mouse", chain: ["x", "y"] })).toEqual(["a"]);
  });

  it("equals a brute force on the closure of the edges", () => {
    const terms = fc.array(fc.constantFrom("cut", "sort", "b", "2", "o"), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(anyWorkflow, terms, (workflow, chain) => {
        const leads = new Set(workflow.edges.map(({ source, target }) => `${source} ${target}`));
        const ids = workflow.nodes.map(({ id }) => id);
        for (const via of ids)
          for (const a of ids)
            for (const b of ids) if (leads.has(`${a} ${via}`) && leads.has(`${via} ${b}`)) leads.add(`${a} ${b}`);
        const fits = (node, term) =>
          node.kind === "task" && `${node.label}|${node.operation}`.toLowerCase().includes(term);
        const follows = (last, node) => !last || (last.id !== node.id && leads.has(`${last.id} ${node.id}`));
        const exists = (last, at) =>
          at === chain.length ||
          workflow.nodes.some((node) => fits(node, chain[at]) && follows(last, node) && exists(node, at + 1));

        const [found] = finish(find(named({ workflow }), { chain }));
        expect(found !== undefined).toBe(exists(undefined, 0));
        found?.steps.forEach((step, at) => {
          expect(fits({ ...step, kind: "task" }, chain[at]) && follows(found.steps[at - 1], step)).toBe(true);
        });
      }),
      { seed: 5, numRuns: 1500 },
    );
  });
});

describe("keywords", () => {
  it.each([
    ["assembly", "Genome assemblies", true],
    ["mapped", "Read mapping", true],
    ["bowtie", "Run Bowtie2", true],
    ["fasta", "getFastaFile", true],
    ["RNA-seq", "rna seq counts", true],
    ["cafe\u0301", "Café", true],
    ["基因", "人类基因组分析", true],
    ["get", "Get genes", true],
    ["the genome", "Genome", true],
    ["rna", "External data", false],
    ["rna peaks", "RNA counts", false],
    [".*", "Anything", false],
  ])("%j in the title %j: %s", (words, title, expected) => {
    expect(paths({ file: sketch("x", { title }) }, { words })).toEqual(expected ? ["file"] : []);
  });

  it("ranks a title above a tool, a description and a step's note, and ignores the path", () => {
    const workflows = {
      note: sketch("x", { nodes: { x: { description: "like salmon" } } }),
      described: sketch("x", { description: "It uses salmon." }),
      tool: sketch("x", { nodes: { x: { operation: "salmon" } } }),
      tagged: sketch("x", { tags: ["Salmon"] }),
      titled: sketch("x", { title: "Salmon" }),
      salmon: "x",
    };
    expect(paths(workflows, { words: "salmon" })).toEqual(["titled", "tagged", "tool", "described", "note"]);
    expect(paths(workflows, { words: "salmon", top: 2 })).toEqual(["titled", "tagged"]);
  });

  it("names the steps that have a word", () => {
    const [found] = finish(find(named({ file: "trim > bwa_mem > sort" }), { words: "bwa sort" }));
    expect(found.steps.map(({ id }) => id)).toEqual(["bwa_mem", "sort"]);
  });

  it("lists the copies of an embedded subworkflow once", () => {
    const part = { step: { id: "7" }, body: sketch("x", { title: "Quality report" }) };
    const entries = ["/b", "/a"].flatMap((path) => entriesOf(sketch("x", { subworkflows: [part] }), path, "galaxy"));
    const found = finish(find(new Collection(entries), { words: "quality" }));
    expect(found.filter(({ subworkflow }) => subworkflow)).toMatchObject([{ path: "/a", subworkflow: "7" }]);
  });
});

it.each([
  [{}, /Give words/],
  [{ words: "  " }, /Give words/],
  [{ chain: ["a", " "] }, /is empty/],
  [{ chain: Array(51).fill("a") }, /at most 50/],
  [{ words: "x", top: 0 }, /above 0/],
])("refuses %j", (query, message) => {
  expect(() => paths({}, query)).toThrow(message);
});

it("lists the usages of an operation, and not of a label", () => {
  const workflows = { b: "Cut > sort > cut#2", a: "cut", c: sketch("cut", { nodes: { cut: { operation: "awk" } } }) };
  const found = finish(usages("cut", named(workflows), 10));
  expect(found.map(({ path, steps }) => [path, ...steps.map(({ id }) => id)])).toEqual([
    ["a", "cut"],
    ["b", "Cut", "cut#2"],
  ]);
  expect(finish(usages("unknown", named(workflows), 10))).toEqual([]);
});

it("lists workflows and then steps as symbols, the closest names first", () => {
  const collection = named({
    "/peaks.ga": "x",
    "/a": sketch("call peaks > peak", { title: "Peak calling" }),
    "/b": "y",
  });
  const listed = (text, top) => finish(symbols(text, collection, top)).map(({ path, step }) => step?.label ?? path);
  expect(listed("PEAK", 10)).toEqual(["/peaks.ga", "/a", "peak", "call peaks"]);
  expect(listed("peak", 2)).toEqual(["/peaks.ga", "peak"]);
  expect(listed("peak call", 10)).toEqual(["/a", "call peaks"]);
});
