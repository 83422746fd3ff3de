import fc from "fast-check";
import { explainPair } from "../../server/src/similarity/measures";
import { Collection } from "../../server/src/similarity/collection";
import { searchOptions } from "../../server/src/search/options";
import { entryOf } from "../../server/src/workflow/entry";
import { finish } from "../../server/src/workflow/work";

/** A workflow from chains such as `"a > b > c; a > d"`. `name#2` is a second task called `name`, `$name` a data node. */
export function sketch(chains: string, { nodes: details = {}, ...rest }: any = {}) {
  const paths = chains.split(";").map((chain) =>
    chain
      .split(">")
      .map((name) => name.trim())
      .filter(Boolean),
  );
  const nodes = [...new Set(paths.flat())].map((id) => {
    const label = id.replace(/^\$|#.*/g, "");
    return { id, kind: id.startsWith("$") ? "data" : "task", label, operation: label, ...details[id] };
  });
  const edges = paths.flatMap((path) =>
    path.slice(1).map((target, step) => ({ source: path[step], target, kind: "data" })),
  );
  return { title: "", description: "", tags: [], subworkflows: [], nodes, edges, ...rest };
}

export const entryFor = (workflow, path = "/query") =>
  entryOf(typeof workflow === "string" ? sketch(workflow) : workflow, { path }, "flowkin", true);

export const collectionOf = (workflows) =>
  new Collection(
    workflows.map((workflow, index) => entryFor(workflow, `/${String(workflows.length - index).padStart(4, "0")}`)),
  );

export const explain = (a, b, options = {}, background?) =>
  finish(explainPair(entryFor(a), entryFor(b, "/case"), searchOptions(options), background));

const LABELS = [
  "cut",
  "Cut",
  "cut1",
  "sort",
  "sorted",
  "bwa",
  "bwa mem",
  "bowtie2",
  "macs2",
  "x",
  "join two",
  "joined",
  "",
];
const WORDS = ["map", "maps", "reads", "peak", "calling", "the", "genome"];
const sentence = fc.array(fc.constantFrom(...WORDS), { maxLength: 3 }).map((words) => words.join(" "));
const sometimes = (...values) => fc.constantFrom(undefined, undefined, ...values);

/** Small workflows over few labels, so that ties, copies and near misses are common. Some have loops. */
export const anyWorkflow = fc
  .record({
    title: sentence,
    description: sentence,
    tags: fc.subarray(["rna", "RNA", "dna", "qc"]),
    nodes: fc.array(
      fc.record({
        kind: fc.constantFrom("task", "task", "task", "task", "data", "control"),
        label: fc.constantFrom(...LABELS),
        operation: fc.constantFrom(...LABELS.slice(0, 9)),
        typeClass: sometimes("tool", "script"),
        plumbing: sometimes(false, true),
        script: sometimes("print(a)", "print(a + b)"),
        description: sometimes("maps reads", "calls peaks"),
        serviceUri: sometimes("urn:a", "urn:b"),
      }),
      { maxLength: 9 },
    ),
    wires: fc.array(fc.tuple(fc.nat(8), fc.nat(8), fc.nat(9)), { maxLength: 12 }),
  })
  .map(({ nodes, wires, ...rest }) => ({
    ...rest,
    subworkflows: [],
    nodes: nodes.map((node, index) => ({ ...node, id: `n${index}` })),
    edges: wires
      .filter(([a, b]) => a < nodes.length && b < nodes.length)
      .map(([a, b, sort]) => ({
        source: `n${sort === 0 ? a : Math.min(a, b)}`,
        target: `n${sort === 0 ? b : Math.max(a, b)}`,
        kind: sort === 1 ? "control" : "data",
      })),
  }));

export const anyOptions = (...measures: string[]) =>
  fc
    .record({
      measure: fc.constantFrom(...measures),
      scheme: fc.constantFrom("label", "label", "operation", "uniform", "weighted"),
      projection: fc.constantFrom(false, false, true),
      sameType: fc.constantFrom(false, false, true),
      mismatchAllowance: fc.constantFrom(1, 1, 0.25, 0),
    })
    .map(searchOptions);
