import { describe, expect, it } from "vitest";
import { sameness } from "../../server/src/diff/sameness";
import { decodeText } from "../../server/src/formats/read";
import { finish } from "../../server/src/workflow/work";
import { compare } from "../diff/support";
import { dataflow, ga, processor, read, t2flow } from "./support";

const cwl = (rest) => `cwlVersion: v1.2\nclass: Workflow\n${rest}`;
const tool = (rest) => `class: CommandLineTool\n${rest}`;
const runsTool = cwl("steps: { s: { run: tools/t.cwl } }");
const n8n = (connections) => ({ nodes: [{ name: "a", type: "x", typeVersion: 1 }], connections });
const packed = (rest) =>
  read("a.cwl", `cwlVersion: v1.2\n$graph:\n- { id: main, class: Workflow, steps: {} }\n${rest}`);
const format2 = (step) => read("a.yml", `class: GalaxyWorkflow\nsteps: { s: { ${step} } }`);
const shed = "shed/repos/owner/repository/sort";

/** Each puts a mark where the model has no place of its own for it. */
const FILES: Record<string, (mark: string) => any> = {
  "the version in content_id": (mark) => read("a.ga", ga([{ tool_id: `${shed}/1`, content_id: `${shed}/${mark}` }])),
  "a dangling Galaxy link": (mark) => read("a.ga", ga([{ tool_id: "t", input_connections: { x: { id: mark } } }])),
  "a dangling Format 2 link": (mark) => read("a.yml", `class: GalaxyWorkflow\nsteps: { s: { in: { x: ${mark}/y } } }`),
  "a dangling output": (mark) => read("a.yml", `class: GalaxyWorkflow\noutputs: { z: ${mark}/y }`),
  "a dangling CWL link": (mark) => read("a.cwl", cwl(`steps: { s: { in: { x: ${mark}/y } } }`)),
  "a dangling n8n link": (mark) => read("a.json", n8n({ a: { main: [[{ node: mark }]] } })),
  "a link without either end": (mark) => read("a.json", n8n({ gone: { main: [[{ node: mark }]] } })),
  "a node without an id": (mark) => read("a.workflow.json", { nodes: [{ label: mark }] }),
  "a second YAML document": (mark) => read("a.workflow.yml", `nodes: []\n---\nnodes: [${mark}]`),
  "a dataflow that nothing runs": (mark) =>
    read("a.t2flow", t2flow(dataflow("top", {}), dataflow("spare", { processors: [processor(mark)] }))),
  "an included description": (mark) => read("a.cwl", cwl("doc: { $include: a.md }\nsteps: {}"), { "a.md": mark }),
  "an imported default": (mark) =>
    read("a.cwl", cwl("steps: { s: { in: { x: { default: { $import: x.yml } } } } }"), { "x.yml": mark }),
  "a script that a tool includes": (mark) =>
    read("a.cwl", runsTool, { "tools/t.cwl": tool("arguments: [{ $include: run.py }]"), "tools/run.py": mark }),
  "a tool's imported inputs": (mark) =>
    read("a.cwl", runsTool, { "tools/t.cwl": tool("inputs: { $import: in.yml }"), "tools/in.yml": `x: ${mark}` }),
  "the id of a CWL input that has a label": (mark) =>
    read("a.cwl", cwl(`inputs: { ${mark}: { label: A } }\nsteps: {}`)),
  "a packed process that nothing runs": (mark) => packed(`- { id: spare, class: Operation, doc: ${mark} }`),
  "what a packed file says beside its graph": (mark) => packed(`s:license: ${mark}`),
  "the name of a missing @import": (mark) => format2(`run: { "@import": ${mark}.yml }`),
  "the uuid of a user's tool": (mark) => read("a.ga", ga([{ tool_id: "mine", tool_uuid: mark }])),
  "types that import each other": (mark) =>
    read("a.cwl", cwl("requirements: { SchemaDefRequirement: { types: [{ $import: t/a.yml }] } }\nsteps: {}"), {
      "t/a.yml": "- $import: b.yml#B",
      "t/b.yml": `- $import: a.yml\n- name: ${mark}`,
    }),
};

/** Each puts a mark where it changes neither a run nor its meaning. */
const BOOKKEEPING: typeof FILES = {
  "a Format 2 output without actions": (mark) => format2(`tool_id: t, out: [${mark}]`),
  "the uuid of a Galaxy output": (mark) => read("a.ga", ga([{ tool_id: "t", workflow_outputs: [{ uuid: mark }] }])),
  "a Galaxy drawing": (mark) => read("a.ga", ga([], { comments: [{ type: "freehand", data: { line: [mark] } }] })),
  "the id of a CWL tool": (mark) => read("a.cwl", runsTool, { "tools/t.cwl": tool(`id: ${mark}`) }),
  "the id of a CWL workflow": (mark) => read("a.cwl", cwl(`id: ${mark}\nsteps: {}`)),
  "the folder of a CWL tool": (mark) =>
    read("a.cwl", cwl(`steps: { s: { run: ${mark}/t.cwl } }`), { [`${mark}/t.cwl`]: tool("") }),
  "n8n's static data": (mark) => read("a.json", { ...n8n({}), staticData: { "node:a": { cursor: mark } } }),
  "the colour of a sticky note": (mark) =>
    read("a.json", { nodes: [{ type: "n8n-nodes-base.stickyNote", parameters: { color: mark } }] }),
  "the Taverna release that saved a file": (mark) =>
    read("a.t2flow", t2flow(dataflow("top", {})).replace("<workflow", `<workflow producedBy="${mark}"`)),
};

describe("bookkeeping", () => {
  it.each(Object.keys(BOOKKEEPING))("is noise, and no change: %s", (name) => {
    const [before, again, after] = ["one", "one", "two"].map((mark) => BOOKKEEPING[name](mark).workflow);
    const { changes, noise } = compare(before, after);
    expect([changes, Object.values(noise)]).toEqual([[], [1]]);
    expect(compare(before, again).noise).toEqual({});
  });
});

describe("what the model has no place for", () => {
  it.each(Object.keys(FILES))("still counts in the diff: %s", (name) => {
    const [before, again, after] = ["one", "one", "two"].map((mark) => FILES[name](mark).workflow);
    expect(finish(sameness(before, again))).toBe("identical");
    expect(finish(sameness(before, after))).not.toBe("identical");
  });

  it("never brings in the text of an included file", () => {
    expect(JSON.stringify(FILES["a script that a tool includes"]("hush"))).not.toContain("hush");
    expect(JSON.stringify(FILES["an included description"]("hush"))).not.toContain("hush");
  });

  it("has a warning where bytes are not UTF-8", () => {
    const { problems, nodes } = read("a.workflow.yml", decodeText(Buffer.from("nodes:\n- id: caf\xe9", "latin1")));
    expect(nodes).toHaveLength(1);
    expect(problems).toMatchObject([{ severity: "warning", line: 2, column: 10 }]);
  });
});
