import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { percentage, scoreText } from "../../server/src/report/score";
import { counterparts } from "../../server/src/search/counterparts";
import { followers } from "../../server/src/search/followers";
import { whyLine } from "../../server/src/search/why";
import { taskSuccessors } from "../../server/src/workflow/entry";
import { finish } from "../../server/src/workflow/work";
import { anyWorkflow, collectionOf, entryFor, explain, sketch } from "../support/sketches";

const scripts = (chain) => {
  const workflow = sketch(chain);
  return { ...workflow, nodes: workflow.nodes.map((node) => ({ ...node, operation: "Shell", generic: true })) };
};

describe("a step's counterparts", () => {
  const closest = (query, step, others, top = 5) =>
    finish(counterparts(entryFor(query), step, collectionOf(others), top));

  it("are told apart by their neighbours", () => {
    const others = ["x > cut > join > cut#2 > sort", "join > cut > y", "cut1", "unrelated"];
    expect(closest("join > cut > sort", "cut", others).map(({ step, score }) => [step.id, score])).toEqual([
      ["cut#2", 1],
      ["cut", expect.closeTo(0.75 + 0.25 / 3)],
      ["cut1", 0.75 * 0.75],
    ]);
  });

  it("are never in the query's own file, and a data node has none", () => {
    const collection = collectionOf(["$in > cut", "cut"]);
    const [query, other] = collection.entries;
    expect(finish(counterparts(query, "cut", collection, 5)).map(({ path }) => path)).toEqual([other.path]);
    expect(finish(counterparts(query, "$in", collection, 5))).toEqual([]);
  });

  it("of a script are not all other scripts", () => {
    const found = closest(scripts("parse_genes"), "parse_genes", [scripts("draw"), scripts("parse_gene")]);
    expect(found.map(({ step }) => step.id)).toEqual(["parse_gene"]);
  });

  it("are the first of the full ranking, whatever the bounds skip", () => {
    fc.assert(
      fc.property(anyWorkflow, fc.array(anyWorkflow, { minLength: 6, maxLength: 12 }), (query, others) => {
        expect(closest(query, "n0", others, 2)).toEqual(closest(query, "n0", others, 100).slice(0, 2));
      }),
      { seed: 5, numRuns: 150 },
    );
  });
});

describe("a step's followers", () => {
  it("count each file once, and look through data nodes", () => {
    const collection = collectionOf([
      "bwa > sort; bwa#2 > sort#2",
      "BWA > $bam > sort",
      "bwa > view > sort",
      "sort > bwa",
    ]);
    expect(finish(followers("bwa", collection, 5))).toEqual({
      workflows: 4,
      followers: [
        { operation: "sort", workflows: 2 },
        { operation: "view", workflows: 1 },
      ],
    });
    expect(finish(followers("unknown", collection, 5))).toEqual({ workflows: 0, followers: [] });
  });

  it("equal a count over the precedes relation", () => {
    fc.assert(
      fc.property(fc.array(anyWorkflow, { minLength: 4, maxLength: 10 }), (workflows) => {
        const collection = collectionOf(workflows);
        const expected = {};
        for (const entry of collection.entries) {
          const operations = entry.operations.map((operation) => operation.toLowerCase());
          const next = taskSuccessors(entry).flatMap((targets, task) => (operations[task] === "cut" ? targets : []));
          for (const name of new Set(next.map((task) => operations[task]))) expected[name] = (expected[name] ?? 0) + 1;
        }
        const found = finish(followers("cut", collection, 100)).followers;
        expect(Object.fromEntries(found.map((one) => [one.operation.toLowerCase(), one.workflows]))).toEqual(expected);
      }),
      { seed: 5, numRuns: 150 },
    );
  });
});

describe("why a hit is similar", () => {
  const why = (query, hit, others = []) =>
    finish(
      whyLine(
        entryFor(query),
        entryFor(hit),
        explain(query, hit, { measure: "layers" }),
        collectionOf([hit, ...others]),
      ),
    );

  it.each([
    ["bowtie2 > macs2", "trim > bowtie2 > filter > macs2", "shares bowtie2 > macs2; adds 2 steps"],
    ["trim > bowtie2 > macs2", "bowtie2 > macs2 > plot", "shares bowtie2 > macs2; adds 1 step; lacks 1 step"],
    ["bowtie2 > macs2", "macs2 > bowtie2", "shares bowtie2, macs2"],
    ["a > b > c > d", "a > b > c > d", "shares all 4 steps"],
    ["cut > cut#2 > cut#3", "cut", "shares cut; lacks 2 steps"],
    [scripts("parse > draw"), scripts("parse > upload"), "shares parse; adds 1 step; lacks 1 step"],
    [
      sketch("bwa", { title: "Mouse peaks" }),
      sketch("sort", { title: "Human peaks" }),
      "shares no step; both mention peaks",
    ],
    ["bwa", "sort", "shares no step"],
    ["", "", "shares no step"],
  ])("%j and %j", (query, hit, expected) => expect(why(query, hit)).toBe(expected));

  it("copes with thousands of steps", () => {
    const chain = Array.from({ length: 3000 }, (_, step) => `s${step}`).join(" > ");
    const [query, hit] = [entryFor(chain), entryFor(`${chain} > plot`)];
    const unaligned: any = { alignment: { rows: [] } };
    expect(finish(whyLine(query, hit, unaligned, collectionOf([])))).toBe(
      "shares s0 > s1 > s2 and 2997 more; adds 1 step",
    );
  });

  it("names the rarest steps", () => {
    const chain = "fastqc > star > sort > counts > deseq2";
    expect(why(chain, `${chain} > plot`, ["fastqc > sort", "fastqc > sort"])).toBe(
      "shares star > counts > deseq2 and 2 more; adds 1 step",
    );
  });
});

it.each([
  [{ score: 1, proven: true, relation: "identical" }, "100%"],
  [{ score: 1, proven: true, relation: "other-settings" }, ">99%"],
  [{ score: 1, proven: true }, ">99%"],
  [{ score: 0.724, proven: false }, "72% (unproven)"],
  [{ score: 0.001, proven: true }, "<1%"],
  [{ score: 0, proven: true }, "0%"],
])("words %j as %s", (scored: any, text) => expect(scoreText(scored)).toBe(text));

it("never rounds a step's score up to 100%", () => expect([0.996, 1].map(percentage)).toEqual([">99%", "100%"]));
