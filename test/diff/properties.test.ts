import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sameness } from "../../server/src/diff/sameness";
import { finish } from "../../server/src/workflow/work";
import { compare, read } from "./support";

const RUNS = { seed: 4, numRuns: process.env.FLOWKIN_EXHAUSTIVE ? 1_000 : 40 };

/** Few tools and values, and no labels, so that most steps have twins. A step without a tool is an input. */
const anySteps = fc
  .array(
    fc.record({
      tool: fc.constantFrom("Cut1", "Cut1", "Cut1", "sort1", "join1"),
      column: fc.constantFrom("1", "1", "2"),
      sources: fc.array(fc.nat(), { minLength: 1, maxLength: 2 }),
    }),
    { minLength: 1, maxLength: 14, size: "max" },
  )
  .map((tools): any[] => [
    { label: "reads", inputs: {} },
    { label: "genome", inputs: {} },
    ...tools.map(({ tool, column, sources }, place) => ({
      tool,
      version: "1.0",
      state: { column, options: { header: true } },
      inputs: Object.fromEntries(sources.map((source, port) => [`input${port}`, source % (place + 2)])),
    })),
  ]);

const numbers = fc.array(fc.nat(999), { minLength: 20, maxLength: 20 });
const anySaving = fc.record({
  order: numbers,
  positions: numbers,
  uuids: fc.constantFrom("kept", "none", "by number"),
  encoding: fc.constantFrom("string", "twice", "object"),
});

/** The steps as a .ga file, with all the choices that mean nothing made by `saving`. */
function saved(steps, { order, positions, uuids, encoding }) {
  const byNumber = [...steps.keys()].sort((a, b) => order[a] - order[b]);
  const encoded = (state) => {
    const values = Object.entries(state).map(([key, value]) => [key, JSON.stringify(value)]);
    if (encoding === "object") return state;
    return JSON.stringify(
      encoding === "twice" ? Object.fromEntries(values.reverse()) : { ...state, __page__: order[0] },
    );
  };
  const written = byNumber.flatMap((place, id) => {
    const { tool, version, state = {}, inputs, removed, ...rest } = steps[place];
    const connections = Object.entries(inputs).filter(([, source]) => !steps[source as number].removed);
    const step = {
      ...rest,
      id,
      type: tool ? "tool" : "data_input",
      tool_id: tool,
      tool_version: version,
      tool_state: encoded(state),
      uuid: { kept: `uuid-${place}`, "by number": `uuid-${id}`, none: undefined }[uuids],
      position: { left: positions[place], top: positions[19 - place] },
      input_connections: Object.fromEntries(
        connections.map(([port, source]) => [port, { id: byNumber.indexOf(source as number), output_name: "output" }]),
      ),
    };
    return removed ? [] : [[id, step]];
  });
  return read("/main.ga", { a_galaxy_workflow: "true", name: "Main", steps: Object.fromEntries(written) });
}

test("shuffling, renumbering, moving and re-encoding give no changes", () => {
  fc.assert(
    fc.property(anySteps, anySaving, anySaving, (steps, first, second) => {
      const [a, b] = [saved(steps, first), saved(steps, second)];
      const comparison = compare(a, b);
      expect(comparison.changes).toEqual([]);
      expect(comparison.steps.filter(({ status, moved }) => status !== "same" || moved)).toEqual([]);
      expect(finish(sameness(a, b))).toBe("identical");
    }),
    RUNS,
  );
});

describe("one edit gives exactly that change", () => {
  const hide = { hide: { action_type: "HideDatasetAction", output_name: "output" } };
  const edits: [string, object, string, (step, steps) => unknown][] = [
    ["a lost connection", { kind: "lost-connection" }, "different", (step) => delete step.inputs.input0],
    ["an added connection", { kind: "added-connection" }, "different", (step) => (step.inputs.extra = 0)],
    ["a removed step", { kind: "removed-step" }, "different", (step) => (step.removed = true)],
    ["an added step", { kind: "added-step" }, "different", (step, steps) => steps.push(structuredClone(step))],
    [
      "a value",
      { kind: "parameter", field: "parameters.options.header", before: true, after: false },
      "settings",
      (step) => (step.state.options.header = false),
    ],
    [
      "a value that a twin has",
      { kind: "parameter", field: "parameters.column" },
      "settings",
      (step) => (step.state.column = step.state.column === "1" ? "2" : "1"),
    ],
    ["an option", { kind: "parameter", field: "parameters.skip" }, "settings", (step) => (step.state.skip = "#")],
    ["an empty key", { kind: "parameter-key", field: "parameters.skip" }, "settings", (step) => (step.state.skip = "")],
    ["a version", { kind: "version", before: "1.0", after: "1.1" }, "settings", (step) => (step.version = "1.1")],
    ["an action", { kind: "setting" }, "settings", (step) => (step.post_job_actions = hide)],
    ["a label", { kind: "label", after: "Pick" }, "annotations", (step) => (step.label = "Pick")],
    ["an annotation", { kind: "annotation", after: "Why" }, "annotations", (step) => (step.annotation = "Why")],
  ];

  test.each(edits)("%s", (_, change, expectedSameness, edit) => {
    fc.assert(
      fc.property(anySteps, fc.nat(), anySaving, anySaving, (steps, place, first, second) => {
        const edited = structuredClone(steps);
        edit(edited[2 + (place % (steps.length - 2))], edited);
        const [a, b] = [saved(steps, first), saved(edited, second)];
        expect(compare(a, b).changes).toMatchObject([change]);
        expect(finish(sameness(a, b))).toBe(expectedSameness);
      }),
      RUNS,
    );
  });

  test("a rewired connection", () => {
    fc.assert(
      fc.property(anySteps, fc.nat(), anySaving, anySaving, (steps, place, first, second) => {
        steps = [...steps, { label: "unused", inputs: {} }];
        const edited = structuredClone(steps);
        edited[2 + (place % (steps.length - 3))].inputs.input0 = steps.length - 1;
        expect(compare(saved(steps, first), saved(edited, second)).changes).toMatchObject([
          { kind: "rewired-connection" },
        ]);
      }),
      RUNS,
    );
  });
});
