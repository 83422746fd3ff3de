import { dataflow, ga, nested, t2flow } from "./support";

const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const tasks = (count: number, prefix = "") => range(count).map((index) => ({ id: prefix + index }));
const flowkin = (nodes, edges: any[] = []) => JSON.stringify({ flowkin: 1, nodes, edges });
const packed = (steps: object[]) =>
  JSON.stringify({
    cwlVersion: "v1.2",
    $graph: steps.map((own, at) => ({ class: "Workflow", id: at === 0 ? "main" : `w${at}`, steps: own })),
  });
const uses = (count: number, run: any) => Object.fromEntries(range(count).map((index) => [`s${index}`, { run }]));
const TOOL = { class: "CommandLineTool" };

/** Files that would take all the time or memory, each with the cause that its refusal must name. */
export const BOMBS: [name: string, text: () => string, cause: RegExp][] = [
  [
    "aliases.workflow.yml",
    () =>
      `a0: &a0 [x]\n${range(30)
        .map((level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`)
        .join("")}nodes: []`,
    /aliases/,
  ],
  ["long-aliases.workflow.yml", () => `a: &a ${"x".repeat(100_000)}\nnodes: [${"*a,".repeat(1_000)}]`, /aliases/],
  ["alias-cycle.gxwf.yml", () => "&a\nclass: GalaxyWorkflow\nsteps: { s: { run: *a } }", /contain itself/],
  ["entities.t2flow", () => `<!DOCTYPE w [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>${t2flow("&b;")}`, /entities/],
  ["external.t2flow", () => `<!DOCTYPE w [<!ENTITY a SYSTEM "aliases.workflow.yml">]>${t2flow("&a;")}`, /entities/],
  ["itself.t2flow", () => t2flow(dataflow("top", { processors: [nested("p", "top")] })), /contains itself/],
  ["itself.cwl", () => packed([uses(1, "#w1"), uses(1, "#main")]), /contains itself/],
  [
    "itself.ga",
    () =>
      JSON.stringify({
        ...ga([{ type: "subworkflow", content_id: "$a" }]),
        subworkflows: { a: ga([{ type: "subworkflow", content_id: "$a" }]) },
      }),
    /contains itself/,
  ],
  ["doubling.cwl", () => packed([...range(30).map((level) => uses(2, `#w${level + 1}`)), {}]), /5,000 nodes/],
  [
    "doubling.t2flow",
    () =>
      t2flow(
        ...range(30).map((level) =>
          dataflow(level ? `d${level}` : "top", {
            processors: ["a", "b"].map((name) => nested(name, `d${level + 1}`)),
          }),
        ),
      ),
    /5,000 nodes/,
  ],
  ["deep.cwl", () => packed([...range(1_000).map((level) => uses(1, `#w${level + 1}`)), {}]), /32 levels/],
  [
    "control.cwl",
    () =>
      packed([
        { a: { run: "#w1", in: Object.fromEntries(range(30).map((port) => [port, "b/x"])) }, b: { run: TOOL } },
        uses(2_000, TOOL),
      ]),
    /50,000 edges/,
  ],
  ["brackets.ga", () => "[".repeat(100_000), /nesting/],
  ["closed-brackets.ga", () => `{"steps": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`, /nesting/],
  ["brackets.cwl", () => `class: Workflow\nsteps: ${"[".repeat(100_000)}`, /nesting/],
  ["elements.t2flow", () => t2flow("<a>".repeat(100_000)), /nesting/],
  ["nodes.json", () => flowkin(tasks(5_001)), /5,000 nodes/],
  [
    "hub.json",
    () =>
      flowkin(
        [...tasks(1_000, "a"), ...tasks(1_000, "b"), { id: "hub", kind: "data" }],
        range(1_000).flatMap((index) => [
          { source: `a${index}`, target: "hub" },
          { source: "hub", target: `b${index}` },
        ]),
      ),
    /50,000 pairs/,
  ],
  ["id.json", () => flowkin([{ id: "x".repeat(1_001) }]), /1,000 characters/],
];
