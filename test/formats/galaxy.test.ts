import { describe, expect, it } from "vitest";
import { ga, layers, meaning, nodeOf, read, wiring } from "./support";

const from = (id, output_name = "output", rest = {}) => ({ id, output_name, ...rest });
const tool = (step) => read("a.ga", ga([{ tool_id: "cat1", ...step }])).nodes[0];

describe("native Galaxy files", () => {
  it.each([
    ["toolshed.g2.bx.psu.edu/repos/iuc/bwa/bwa_mem/0.7", "bwa_mem", "0.7"],
    ["shed.example.org/a/path/repos/me/box/Show beginning1/1.0/extra", "Show beginning1", "1.0/extra"],
    ["Cut1", "Cut1", undefined],
  ])("takes the operation from %s", (tool_id, operation, version) => {
    expect(tool({ tool_id, name: "Display name" })).toMatchObject({ label: operation, operation, version });
  });

  it("reads names and annotations as Galaxy shows them, and a tool that only content_id names", () => {
    const reading = read("a.ga", ga([{ content_id: "sort", annotation: "p &lt; 1" }], { name: "CUT&amp;RUN" }));
    expect(reading).toMatchObject({ title: "CUT&RUN", nodes: [{ operation: "sort", description: "p < 1" }] });
  });

  it("decodes each encoding of a state to the same parameters", () => {
    const state = { lines: "1", section: { on: true, __current_case__: 0 }, file: { __class__: "RuntimeValue" } };
    const twice = Object.fromEntries(Object.entries(state).map(([key, value]) => [key, JSON.stringify(value)]));
    for (const tool_state of [
      state,
      JSON.stringify(state),
      JSON.stringify({ ...twice, __page__: 0, chromInfo: '"/a"' }),
    ]) {
      expect(tool({ tool_state }).parameters).toEqual({
        lines: "1",
        section: { on: true },
        file: "(given at run time)",
      });
    }
    expect(tool({ tool_state: '{"lines": "1", "text": "null and void"}' }).parameters.lines).toBe("1");
    expect(tool({ tool_state: "{broken" }).parameters).toEqual({ tool_state: "{broken" });
  });

  it("keeps all that affects a run, unknown keys too", () => {
    const step = tool({
      tool_id: "shed/repos/me/box/cat1/1.0",
      tool_version: "2.0",
      when: "$(inputs.when)",
      in: { count: { default: 3 } },
      workflow_outputs: [{ output_name: "out", label: "Result", uuid: "u" }, "log"],
      post_job_actions: { x: { action_type: "HideDatasetAction", output_name: "log", action_arguments: {} } },
      novel: 1,
      position: { left: 1 },
    });
    expect(step.attributes).toEqual({
      toolOrigin: "shed/me/box",
      toolIdVersion: "1.0",
      when: "$(inputs.when)",
      defaults: { count: { default: 3 } },
      outputs: { out: "Result", log: true },
      actions: { log: { HideDatasetAction: true } },
      novel: 1,
    });
    expect(step.noise).toEqual({ position: { left: 1 }, uuid: ["u"] });
  });

  it("wires by each step's id, in lists and by condition", () => {
    const steps = {
      0: { id: 7, type: "data_input", tool_state: '{"name": "reads"}' },
      1: { id: 3, tool_id: "cat1", input_connections: { files: [from(7), from(5)], when: from(5), none: null } },
      2: { id: 5, type: "parameter_input", label: " go " },
    };
    const reading = read("a.ga", { steps });
    expect(wiring(reading)).toEqual(["5:output > 3:files", "5:output ~> 3:when", "7:output > 3:files"]);
    expect(reading.edges.map(({ order }) => order)).toEqual([0, 1, undefined]);
    expect(reading.nodes.map(({ label }) => label)).toEqual(["reads", "cat1", "go"]);
  });

  const withSubworkflow = (shift) => {
    const inner = ga([
      ...Array(shift).fill({ type: "data_input", label: "spare" }),
      { type: "data_input", workflow_outputs: [{ output_name: "output", label: "same" }] },
      { tool_id: "trim", input_connections: { in: from(shift) } },
      { tool_id: "map", input_connections: { in: from(shift + 1) } },
    ]);
    const input_connections = {
      [`${shift}:Input dataset`]: from(0, "out", { input_subworkflow_step_id: shift }),
      when: from(0),
    };
    const workflow_outputs = [{ output_name: `${shift + 2}:bam` }];
    return ga([
      { tool_id: "fetch" },
      { type: "subworkflow", tool_id: "f2db41e1", subworkflow: inner, input_connections, workflow_outputs },
      { tool_id: "call", input_connections: { bam: from(1, `${shift + 2}:bam`), raw: from(1, "same") } },
    ]);
  };

  it("inlines a subworkflow port by port, and its condition holds for all its tasks", () => {
    const reading = read("a.ga", withSubworkflow(0));
    expect(wiring(reading)).toEqual([
      "0:out > 1/0",
      "0:output ~> 1/1:when",
      "0:output ~> 1/2:when",
      "1/0:output > 1/1:in",
      "1/0:output > 2:raw",
      "1/1:output > 1/2:in",
      "1/2:bam > 2:bam",
    ]);
    expect(reading.edges.find(({ kind }) => kind === "control").declared).toEqual({ source: "0", target: "1" });
    expect(layers(reading)).toEqual([["fetch"], ["trim"], ["map"], ["call"]]);
    expect(nodeOf(reading, "1/1").parent).toBe("1");
  });

  it("keeps step numbers out of attributes", () => {
    for (const shift of [0, 2]) {
      expect(read("a.ga", withSubworkflow(shift)).subworkflows[0].step.attributes).toEqual({
        outputs: { "map:bam": true },
      });
    }
  });

  it("follows a reference into the file's own subworkflows, and warns of any other", () => {
    const steps = ["$a", "https://example.org/w.ga?key=hush"].map((content_id) => ({
      type: "subworkflow",
      content_id,
    }));
    const reading = read("a.ga", ga(steps, { subworkflows: { a: ga([{ tool_id: "trim" }]) } }));
    expect(layers(reading)).toEqual([["subworkflow", "trim"]]);
    expect(reading.problems).toMatchObject([{ severity: "warning", line: 12 }]);
    expect(reading.problems[0].message).not.toContain("hush");
  });

  it("knows where the title and each step are", () => {
    const reading = read("a.ga", ga([{ tool_id: "cat1", label: "Join" }], { name: "😀 Title", tags: ["name:rna"] }));
    expect([reading.at(reading.titleSpan), reading.at(reading.nodes[0].nameSpan)]).toEqual(['"😀 Title"', '"Join"']);
    expect(reading.at(reading.nodes[0].span)).toMatch(/^"0": \{.*"Join"\s+\}$/s);
    expect(reading.tags).toEqual(["rna"]);
  });
});

describe("Galaxy's Format 2", () => {
  const format2 = (steps, others?) =>
    read(
      "a.yml",
      `class: GalaxyWorkflow\ninputs: { a/b: data }\nsteps:\n  first: { tool_id: x }\n  second:\n${steps}`,
      others,
    );

  it.each([
    ["in: { p: first/out }", ["first:out > second:p"]],
    ["in: { p: first }", ["first:output > second:p"]],
    ["in: { p: a/b }", ["a%2Fb:output > second:p"]],
    ["in: { p: { source: [first/x, first/y] } }", ["first:x > second:p", "first:y > second:p"]],
    ["in: { p: [first/x] }", ["first:x > second:p"]],
    ["in: [{ id: p, source: first/x }]", ["first:x > second:p"]],
    ["state: { s: { r: [{ p: { $link: first/x } }] } }", ["first:x > second:s|r_0|p"]],
    ["state: { p: [{ $link: first/x }, { $link: 0 }] }", ["a%2Fb:output > second:p", "first:x > second:p"]],
    ["in: { p: 1/x }", ["first:x > second:p"]],
    ["connect: { p: first#x }", ["first:x > second:p"]],
    ["in: { $step: first }", ["first ~> second"]],
    ["in: { when: first/x }", ["first:x ~> second:when"]],
    ["in: { p: { default: 1 } }", []],
  ])("reads the connection %s", (line, expected) => {
    const reading = format2(`    tool_id: y\n    ${line}`);
    expect([wiring(reading), reading.problems]).toEqual([expected, []]);
  });

  const inner =
    "{ class: GalaxyWorkflow, id: sub, inputs: { i: data }, outputs: { o: { outputSource: t/x } }, steps: { t: { tool_id: z, in: { q: i } } } }";

  it.each([inner, "sub.gxwf.yml", "{ '@import': sub.gxwf.yml }"])("inlines run: %s", (run) => {
    const reading = format2(`    in: { i: first }\n    run: ${run}\n  third: { tool_id: w, in: { p: second/o } }`, {
      "sub.gxwf.yml": inner,
    });
    expect(layers(reading, "operations")).toEqual([["x"], ["z"], ["w"]]);
  });

  it("inlines from $graph, and takes an inline tool for a tool", () => {
    const steps = "{ s: { run: '#sub' }, u: { run: { class: GalaxyUserTool, name: mine }, in: { p: s/o } } }";
    const reading = read("a.yml", `$graph:\n- { class: GalaxyWorkflow, id: main, steps: ${steps} }\n- ${inner}`);
    expect(layers(reading, "operations")).toEqual([["z"], ["mine"]]);
  });

  it("means the same as the native file", () => {
    const native = ga(
      [
        {
          type: "parameter_input",
          label: "n",
          tool_state: '{"parameter_type": "integer", "optional": false, "default": 0}',
        },
        {
          tool_id: "head",
          annotation: "Top lines",
          name: "Select first",
          tool_state:
            '{"lines": {"__class__": "ConnectedValue"}, "skip": {"__class__": "RuntimeValue"}, "__page__": 0}',
          input_connections: { lines: from(0) },
          workflow_outputs: [{ output_name: "out", label: "top" }],
          post_job_actions: {
            k: { action_type: "TagDatasetAction", output_name: "out", action_arguments: { tags: "a, b" } },
          },
        },
      ],
      { name: "Head", license: "MIT" },
    );
    const yaml = `class: GalaxyWorkflow
label: Head
license: MIT
inputs: [{ label: n, id: 0, type: int, default: 0 }]
outputs: { top: { outputSource: 1/out } }
steps:
- { tool_id: head, doc: [Top lines], state: { lines: { $link: n } }, runtime_inputs: [skip], out: { out: { add_tags: [a, b] } } }`;
    expect(meaning(read("a.gxwf.yml", yaml))).toEqual(meaning(read("a.ga", native)));
  });

  it("takes a tool that run imports for a tool", () => {
    const tool = "class: GalaxyTool\nid: tally\ncommand: wc -l";
    const reading = format2("    run: { '@import': t.gxtool.yml }", { "t.gxtool.yml": tool });
    expect(reading.problems).toEqual([]);
    expect(nodeOf(reading, "second")).toMatchObject({
      operation: "tally",
      attributes: { tool_representation: { command: "wc -l" } },
    });
  });

  it("reads YAML 1.1's no as false", () => {
    const actions = (out) => nodeOf(format2(`    tool_id: y\n    out: { o: ${out} }`), "second").attributes.actions;
    expect([actions("{ hide: no }"), actions("{ hide: yes }")]).toEqual([
      undefined,
      { o: { HideDatasetAction: true } },
    ]);
  });

  it("means the same with or without what Galaxy fills in", () => {
    const native = ga([
      { type: "data_collection_input", label: "c", tool_state: '{"collection_type": "list"}' },
      { type: "pause", tool_state: '{"name": "Pause for dataset review"}' },
      { type: "pick_value", tool_state: '{"mode": "first_non_null", "num_inputs": 2}' },
    ]);
    const yaml = `class: GalaxyWorkflow
inputs: [{ id: 0, label: c, type: collection }]
steps: [{ id: 1, type: pause }, { id: "2", type: pick_value, state: { mode: first_non_null } }]`;
    expect(meaning(read("a.gxwf.yml", yaml))).toEqual(meaning(read("a.ga", native)));
  });

  it("takes the converter's made-up labels for none", () => {
    expect(read("a.yml", "class: GalaxyWorkflow\nsteps: { _unlabeled_step_2: { tool_id: x } }").nodes[0].label).toBe(
      "x",
    );
  });
});
