import { describe, expect, test } from "vitest";
import { comparisonAsJson } from "../../server/src/report/json";
import { sectionsOf } from "../../server/src/report/sections";
import { comparisonAsText } from "../../server/src/report/text";
import { plainText } from "../../server/src/report/wording";
import { sketch } from "../support/sketches";
import { compare, flowkinWorkflow, read } from "./support";

/** The diff as a reviewer reads it. */
const lines = (a, b) =>
  sectionsOf(compare(a, b)).flatMap(({ kind, items }) => items.map(({ phrase }) => `${kind}: ${plainText(phrase)}`));

const withParameters = (parameters) => flowkinWorkflow({ nodes: [{ id: "s", parameters }] });
const tool = (id: number, name: string, sources: Record<string, number | number[]> = {}, rest = {}) => {
  const from = (id) => ({ id, output_name: "output" });
  const connections = Object.entries(sources).map(([port, ids]) => [port, [ids].flat().map(from)]);
  return { id, type: "tool", tool_id: name, input_connections: Object.fromEntries(connections), ...rest };
};
const galaxyFile = (...steps) => ({
  a_galaxy_workflow: "true",
  steps: Object.fromEntries(steps.map((step) => [step.id, step])),
});
const galaxy = (...steps) => read("/a.ga", galaxyFile(...steps));
const subworkflow = (id, label, ...steps) => ({ id, label, type: "subworkflow", subworkflow: galaxyFile(...steps) });

describe("steps", () => {
  test("the only input of its type is still that input when its name and its reader change", () => {
    const input = (label) => ({ id: 0, type: "data_input", label });
    const a = galaxy(input("Reads"), tool(1, "map", { reads: 0 }));
    const b = galaxy(input("Samples"), tool(1, "trim", { input: 0 }), tool(2, "map", { reads: 1 }));
    expect(compare(a, b).steps).toContainEqual(expect.objectContaining({ a: "0", b: "0", status: "changed" }));
  });

  test("a step put between two others rewires, and loses nothing", () => {
    const [a, b] = [sketch("trim > map"), sketch("trim > sort > map")];
    expect(lines(a, b)).toEqual(['rewired-connection: "map" now reads "sort" instead of "trim"', 'added-step: "sort"']);
    expect(comparisonAsJson(compare(a, b)).connections).toMatchObject({
      lost: [{ source: "trim", rewired: true }],
      added: [],
    });
  });

  test("the connections of a removed step belong to it", () => {
    const comparison = compare(sketch("trim > map > count"), sketch("trim; count"));
    expect(comparisonAsJson(comparison).connections).toEqual({ lost: [], added: [] });
    expect(sectionsOf(comparison)[0].items[0].details.map(plainText)).toEqual([
      'leaves "count" unconnected',
      'read "trim"',
    ]);
  });

  test.each([
    ["its only source", {}, [{ source: "1", target: "2", port: "in" }]],
    ["one of its sources", { in: 0 }, undefined],
    ["a source whose place another input took", { renamed: 0 }, undefined],
  ])("an input that loses %s with a removed step", (name, left, unconnected) => {
    const before = galaxy(tool(0, "a"), tool(1, "b"), tool(2, "c", { in: name.startsWith("one") ? [0, 1] : 1 }));
    const { steps } = comparisonAsJson(compare(before, galaxy(tool(0, "a"), tool(2, "c", left))));
    const removed = steps.find(({ status }) => status === "removed")!;
    expect(removed.unconnected?.map(({ source, target, port }) => ({ source, target, port }))).toEqual(unconnected);
  });

  test("an added step's script is shown, and its parameters on request", () => {
    const step = { id: "new", script: "run()", parameters: { "org.example.ToolBean": { depth: 2 } } };
    const comparison = compare(flowkinWorkflow({ nodes: [] }), flowkinWorkflow({ nodes: [step] }));
    expect(comparisonAsText(comparison)).toMatch(/"new"\n +@@ line 1 @@\n +\+ run\(\)/);
    expect(comparisonAsText(comparison, { unfold: true })).toContain('"ToolBean.depth" is 2');
  });

  test("a key is folded if it comes with a new version, and is else a changed parameter", () => {
    const node = (version, parameters) => flowkinWorkflow({ nodes: [{ id: "s", version, parameters }] });
    const kinds = (version) => compare(node("1", {}), node(version, { verify: false })).changes.map(({ kind }) => kind);
    expect([kinds("1"), kinds("2")]).toEqual([["parameter"], ["version", "parameter-key"]]);
  });

  test("parallel branches are told apart by what their data has been through", () => {
    const branches = (version, first, second) =>
      galaxy(
        ...[tool(0, "kraken", {}, { tool_version: version }), tool(1, "metaphlan", {}, { tool_version: version })],
        ...[tool(2, `convert${version}`, { [version]: 0 }), tool(3, `convert${version}`, { [version]: 1 })],
        ...[
          tool(first, "cut", { in: 2 }, { tool_version: version }),
          tool(second, "cut", { in: 3 }, { tool_version: version }),
        ],
      );
    expect(compare(branches("1", 4, 5), branches("2", 5, 4)).steps).toContainEqual(
      expect.objectContaining({ a: "4", b: "5" }),
    );
  });

  test("another tool in the same place replaces a step", () => {
    const replaced = lines(sketch("trim > bwa > count"), sketch("trim > hisat > count"));
    expect(replaced).toEqual(['replaced-step: "hisat": operation "bwa" → "hisat"']);
  });

  test("another tool in another place does not", () => {
    expect(lines(sketch("a > b > bwa"), sketch("hisat > a > b"))).toEqual([
      'removed-step: "bwa"',
      'added-step: "hisat"',
    ]);
  });

  test("a step in another layer is matched, and has moved", () => {
    const { steps } = compare(sketch("a > qc; a > b > c > d"), sketch("a > b > c > d > qc"));
    expect(steps.filter(({ moved }) => moved)).toEqual([{ a: "qc", b: "qc", status: "same", moved: true }]);
  });

  test("a uuid that survives decides between two readings", () => {
    const cut = (id, uuid, column) => tool(id, "Cut1", {}, { uuid, tool_state: { column, id: "same" } });
    const { steps } = compare(galaxy(cut(0, "x", "1"), cut(1, "y", "2")), galaxy(cut(0, "y", "3"), cut(1, "x", "4")));
    expect(steps.map(({ a, b }) => [a, b])).toEqual([
      ["0", "1"],
      ["1", "0"],
    ]);
  });

  test("hundreds of twins are matched along their chain", () => {
    const chain = (names) => sketch(names.map((name) => `cut#${name}`).join(" > "));
    const numbers = [...Array(500).keys()];
    const longer = chain(numbers.map((number) => (number * 7) % 500));
    longer.nodes[250].version = "2";
    expect(compare(chain(numbers), longer).changes).toMatchObject([{ kind: "version" }]);
  });

  test("hundreds of twin branches stay whole", () => {
    const branches = (shift) => [...Array(300).keys()].map((at) => `hub > cut#${at} > sort#${(at * shift) % 300}`);
    const shuffled = sketch(branches(7).join(";"));
    shuffled.nodes.sort((a, b) => a.id.localeCompare(b.id));
    expect(compare(sketch(branches(1).join(";")), shuffled).changes).toEqual([]);
  });

  test("an added subworkflow is one change", () => {
    const added = lines(galaxy(tool(0, "a")), galaxy(tool(0, "a"), subworkflow(1, "QC", tool(0, "b"), tool(1, "c"))));
    expect(added).toEqual(['added-step: "QC", a subworkflow of 2 steps']);
  });

  test("a change in one of two copies of a subworkflow is found in that copy", () => {
    const copy = (id, label, version) =>
      subworkflow(id, label, tool(0, "cut", {}, { uuid: "x", tool_version: version }));
    const [a, b] = [
      galaxy(copy(0, "left", "1"), copy(1, "right", "1")),
      galaxy(copy(0, "right", "2"), copy(1, "left", "1")),
    ];
    expect(compare(a, b).changes).toMatchObject([{ kind: "version", a: "1/0", b: "0/0" }]);
  });

  test("a connection that moves to another input is rewired", () => {
    const [a, b] = ["old", "new"].map((port) => galaxy(tool(0, "a"), tool(1, "b", { [port]: 0 })));
    b.edges[0].sourcePort = "log";
    expect(lines(a, b)).toEqual([
      'rewired-connection: "new" of "b" now reads "log" of "a", where "old" read "output" of "a"',
    ]);
  });

  test("the order of a port's sources counts", () => {
    const joined = (order) => galaxy(tool(0, "a"), tool(1, "b"), tool(2, "cat", { inputs: order }));
    expect(lines(joined([0, 1]), joined([1, 0]))).toEqual([
      'reordered-connections: "inputs" of "cat" reads its sources in another order',
    ]);
  });
});

describe("values", () => {
  test("an item put into a list leaves the others alone", () => {
    const { changes } = compare(
      withParameters({ list: ["a", "b", "c"] }),
      withParameters({ list: ["a", "x", "b", "c"] }),
    );
    expect(changes).toEqual([{ kind: "parameter", a: "s", b: "s", field: "parameters.list.1", after: "x" }]);
  });

  test.each([
    [1, "1"],
    [null, ""],
    [0, false],
    [[], {}],
    [
      [1, 2],
      [2, 1],
    ],
    [{ constructor: 1 }, {}],
    ["a", "a "],
  ])("%j is not %j", (before, after) =>
    expect(lines(withParameters({ value: before }), withParameters({ value: after }))).not.toEqual([]),
  );

  test("Galaxy does not tell 5 from '5'", () => {
    const [a, b] = [5, "5"].map((size) => galaxy(tool(0, "a", {}, { tool_state: { size } })));
    expect(lines(a, b)).toEqual([]);
  });

  test("a long value is cut to where it differs", () => {
    const [a, b] = ["old", "new"].map((word) => withParameters({ text: "x".repeat(5000) + word + "y".repeat(5000) }));
    expect(lines(a, b)).toEqual([expect.stringMatching(/^.{0,40}"…x{30}oldy+…" → "…x{30}newy+…"$/)]);
  });

  test("version changes are grouped by tool", () => {
    const [a, b] = ["1", "2"].map((tool_version) =>
      galaxy(...[0, 1].map((id) => tool(id, "cut", {}, { tool_version }))),
    );
    expect(lines(a, b)).toEqual(['version: "cut": version "1" → "2" (2 steps)']);
  });
});
