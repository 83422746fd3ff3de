import { resolve } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { readWorkflow } from "../../server/src/formats/read";
import { layers, meaning, nodeOf, read, wiring } from "./support";

const TOOL = "cwlVersion: v1.2\nclass: CommandLineTool\nbaseCommand: sort\ninputs: { x: File }\noutputs: {}";
const workflow = (rest) => `cwlVersion: v1.2\nclass: Workflow\n${rest}`;
const MAPS = workflow(`inputs: { a: File }
outputs: { z: { type: File, outputSource: two/y } }
requirements: { ScatterFeatureRequirement: {} }
steps:
  two: { run: sort.cwl, in: { x: [one/y, a], n: { default: 2 } }, out: [y], scatter: x }
  one: { run: sort.cwl, in: { x: a }, out: [y] }`);

describe("CWL files", () => {
  it("reads steps, their sources and their settings", () => {
    const reading = read("a.cwl", MAPS, { "sort.cwl": TOOL });
    expect(wiring(reading)).toEqual(["in:a > one:x", "in:a > two:x", "one:y > two:x", "two:y > out:z"]);
    const step = nodeOf(reading, "two");
    expect(step).toMatchObject({ operation: "sort", type: "CommandLineTool", parameters: { n: 2 } });
    expect(step.attributes).toMatchObject({ scatter: ["x"], tool: { baseCommand: "sort" } });
    expect(reading.at(step.nameSpan)).toBe("two");
  });

  it("reads a packed file in list form as the same workflow", () => {
    const input = (id, source) => ({ id: `#main/${id}`, source });
    const main = {
      class: "Workflow",
      id: "#main",
      requirements: [{ class: "ScatterFeatureRequirement" }],
      inputs: [{ id: "#main/a", type: "File" }],
      outputs: [{ id: "#main/z", type: "File", outputSource: "#main/two/y" }],
      steps: [
        { id: "#main/one", run: "#sort.cwl", in: [input("one/x", "#main/a")], out: ["#main/one/y"] },
        {
          id: "#main/two",
          run: "#sort.cwl",
          in: [input("two/x", ["#main/one/y", "#main/a"]), { id: "#main/two/n", default: 2 }],
          out: [{ id: "#main/two/y" }],
          scatter: ["#main/two/x"],
        },
      ],
    };
    const tool = {
      class: "CommandLineTool",
      id: "#sort.cwl",
      baseCommand: "sort",
      inputs: [{ id: "#sort.cwl/x", type: "File" }],
      outputs: [],
    };
    const packed = read("packed.json", { cwlVersion: "v1.2", $graph: [tool, main] });
    expect(meaning(packed)).toEqual(meaning(read("a.cwl", MAPS, { "sort.cwl": TOOL })));
  });

  it.each([
    ["inputs: { a: 'File[]?' }", "inputs: [{ id: a, type: ['null', { type: array, items: File }] }]"],
    ["inputs: { a: 'int[][]' }", "inputs: { a: { type: [{ type: array, items: { type: array, items: int } }] } }"],
    [
      "inputs: { a: { type: { type: record, fields: { f: int? } } } }",
      "inputs: { a: { type: { type: record, fields: [{ name: f, type: [int, 'null'] }] } } }",
    ],
    ["inputs: { a: { secondaryFiles: .bai } }", "inputs: { a: { secondaryFiles: [.bai] } }"],
    [
      "hints: { EnvVarRequirement: { envDef: { LANG: C } } }",
      "hints: [{ class: EnvVarRequirement, envDef: [{ envName: LANG, envValue: C }] }]",
    ],
    [
      "hints: { SoftwareRequirement: { packages: { bwa: [s] } } }",
      "hints: { SoftwareRequirement: { packages: [{ package: bwa, specs: [s] }] } }",
    ],
  ])("reads %s the same in its long form, in a workflow and in a tool", (short, long) => {
    const [a, b] = [short, long].map((part) =>
      read("a.cwl", workflow(`${part}\nsteps: { s: { run: t.cwl } }`), { "t.cwl": `class: CommandLineTool\n${part}` }),
    );
    expect(meaning(a)).toEqual(meaning(b));
  });

  it("leaves a default as it is written", () => {
    const tool = "{ class: Operation, inputs: { a: { default: { fields: [x, y], type: [z] } } } }";
    const [step] = read("a.cwl", workflow(`steps: { s: { run: ${tool} } }`)).nodes;
    expect(step.attributes.tool.inputs.a).toEqual({ default: { fields: ["x", "y"], type: ["z"] } });
  });

  it("takes a tool's description and credits for prose", () => {
    const tool = `${TOOL}\ndoc: Sorts\ns:author: Ada`;
    const [plain, described] = [TOOL, tool].map((text) => nodeOf(read("a.cwl", MAPS, { "sort.cwl": text }), "one"));
    expect(described.attributes).toEqual(plain.attributes);
    expect(described.annotations).toEqual({ tool: { doc: "Sorts", "s:author": "Ada" } });
  });

  it("does not take a missing step's output for the input of that name", () => {
    const text = workflow(`inputs: [{ id: "#main/reads" }]
steps: [{ id: "#main/map", run: { class: Operation }, in: { x: "#main/trim/reads", y: "#main/reads" } }]`);
    const reading = read("a.cwl", text);
    expect(wiring(reading)).toEqual(["in:reads > map:y"]);
    expect(reading.problems).toMatchObject([{ message: expect.stringMatching(/source does not exist/) }]);
  });

  it("names packed tools after their files, and warns of a process that nothing runs", () => {
    const packed = `cwlVersion: v1.2
$graph:
- { id: main, class: Workflow, steps: { a: { run: "#sort.cwl_2" }, b: { run: "cut.cwl#main" } } }
- { id: sort.cwl_2, class: CommandLineTool }
- { id: spare, class: Workflow, steps: {} }`;
    const reading = read("a.cwl", packed, { "cut.cwl": "$graph: [{ id: main, class: CommandLineTool }]" });
    expect(layers(reading, "operations")).toEqual([["cut", "sort"]]);
    expect(reading.problems).toMatchObject([{ severity: "warning", line: 5 }]);
  });

  it("follows a step that is imported under its key", () => {
    const text = workflow("inputs: { a: { $import: 'lib/step.yml#a' } }\nsteps: { s: { $import: lib/step.yml } }");
    const reading = read("a.cwl", text, { "lib/step.yml": "run: t.cwl\nin: { x: a }", "lib/t.cwl": TOOL });
    expect([wiring(reading), reading.problems]).toEqual([["in:a > s:x"], []]);
  });

  it("asks for no file where a packed one imports a part of itself", () => {
    const readFile = vi.fn();
    const text = workflow("requirements: { SchemaDefRequirement: { types: [{ $import: '#t.yml/T' }] } }\nsteps: {}");
    expect(readWorkflow("/w/a.cwl", text, { detailed: true, readFile })?.problems).toEqual([]);
    expect(readFile).not.toHaveBeenCalled();
  });

  it("inlines a subworkflow's file, relative to the file that names it", () => {
    const outer = workflow(`steps:
  gate: { run: { class: ExpressionTool } }
  sub: { run: "my%20lib/sub.cwl", in: { go: gate/ok }, when: $(inputs.go) }
  end: { run: { class: CommandLineTool, baseCommand: [samtools, view] }, in: { x: sub/z } }`);
    const reading = read("a.cwl", outer, { "my lib/sub.cwl": MAPS, "my lib/sort.cwl": TOOL });
    expect(reading.problems).toEqual([]);
    expect(layers(reading, "operations")).toEqual([["ExpressionTool"], ["sort"], ["sort"], ["samtools view"]]);
    expect(nodeOf(reading, "sub/one").file).toBe(resolve("/w/my lib/sub.cwl"));
  });

  it("warns on the spot of what it cannot follow, also in other files", () => {
    const steps =
      "steps:\n  a: { run: gone.cwl }\n  b: { run: 'https://example.org/t.cwl' }\n  c: { run: sub.cwl }\n  d: { run: bad.cwl }";
    const { problems, nodes } = read("a.cwl", workflow(steps), {
      "sub.cwl": workflow("steps: { s: { run: lost.cwl } }"),
      "bad.cwl": "a: [",
    });
    expect(nodes.map(({ operation }) => operation)).toEqual(["gone", "t", "lost", "bad"]);
    expect(problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
      expect.stringMatching(/^4 The file "gone.cwl" is missing/),
      expect.stringMatching(/^5 .*URL/),
      expect.stringMatching(/^6 sub.cwl:3: The file "lost.cwl"/),
      expect.stringMatching(/^7 bad.cwl:1: /),
    ]);
  });

  it("follows $import, and reads the drafts' `inputs`", () => {
    const text = workflow(
      "inputs: { $import: in.yml }\nsteps:\n- { id: '#s', run: { $import: t.cwl }, inputs: [{ id: '#s.x', source: '#a' }] }\n- { id: u, run: t.cwl, inputs: { x: '#s.y' } }",
    );
    expect(wiring(read("a.cwl", text, { "in.yml": "a: File", "t.cwl": TOOL }))).toEqual(["in:a > s:x", "s:y > u:x"]);
  });

  it("accepts brackets and quotes that close at the margin, and keeps positions right", () => {
    const text = workflow(
      "steps:\n  a:\n    when: '$(x\n    )'\n    out: [\n      y\n    ]\n    run: t.cwl\n  b: { run: t.cwl }",
    );
    const reading = read("a.cwl", text, { "t.cwl": TOOL });
    expect(reading.nodes[0].attributes).toMatchObject({ when: "$(x )", outputs: ["y"] });
    expect(reading.at(reading.nodes[1].nameSpan)).toBe("b");
  });

  it("refuses files that run each other", () => {
    const runs = (file) => workflow(`steps: { s: { run: ${file} } }`);
    const { problems } = read("a.cwl", runs("b.cwl"), { "a.cwl": runs("b.cwl"), "b.cwl": runs("a.cwl") });
    expect(problems).toMatchObject([{ severity: "error", line: 3, message: expect.stringMatching(/contains itself/) }]);
  });

  it("names a mistyped or missing class", () => {
    for (const text of ["steps: {}\nclass: workflow", "steps: {}"])
      expect(read("a.cwl", text).problems).toMatchObject([
        { severity: "error", message: expect.stringMatching(/class/) },
      ]);
  });

  it("takes no tool for a workflow", () => {
    expect([read("a.cwl", TOOL), read("a.cwl", `${TOOL}\ndoc: "use it in class: Workflow"`)]).toEqual([
      undefined,
      undefined,
    ]);
  });
});
