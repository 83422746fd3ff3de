import Ajv from "ajv";
import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import schema from "../../syntaxes/workflow.schema.json";
import { filesIn, meaning, read, textOfFile, wiring } from "./support";

describe("Flowkin's own format", () => {
  it("fills in the defaults", () => {
    const nodes = [{ id: 1 }, { id: "a/b", label: " steep ", type: "wet", parameters: { minutes: 3 }, colour: "red" }];
    const reading = read("tea.json", { flowkin: 1, nodes, edges: [{ source: 1, target: "a/b" }] });
    expect(reading.nodes).toMatchObject([
      { id: "1", kind: "task", label: "1", operation: "1" },
      { id: "a%2Fb", operation: "steep", typeClass: "wet", parameters: { minutes: 3 }, attributes: { colour: "red" } },
    ]);
    expect(wiring(reading)).toEqual(["1 > a%2Fb"]);
  });

  it("reads YAML with anchors, merges and flow style like JSON", () => {
    const json = read("a.workflow.json", {
      nodes: [
        { id: "a", kind: "data" },
        { id: "b", kind: "data" },
      ],
    });
    for (const yaml of [
      "---\nnodes:\n- &a { id: a, kind: Data } # one\n- <<: *a\n  id: b\n---\n",
      "{ nodes: [{ id: a, kind: data }, { id: b, kind: data }] }",
    ]) {
      expect(meaning(read("a.workflow.yml", yaml))).toEqual(meaning(json));
    }
  });

  it("warns on the line of each part that it cannot use", () => {
    const text =
      "nodes:\n- id: a\n- label: nameless\n- id: b\n  kind: tsak\nedges:\n- { source: hush, target: a }\n---\nmore: 1";
    const { problems, nodes, edges } = read("a.workflow.yaml", text);
    expect(problems.map(({ line }) => line)).toEqual([3, 5, 7, 1]);
    expect([nodes.length, edges.length]).toEqual([2, 0]);
    expect(JSON.stringify(problems)).not.toContain("hush");
  });

  it.each([
    [{ flowkin: 2, nodes: [] }, /version 1/],
    [{ flowkin: 1, steps: [] }, /list of "nodes"/],
    [{ flowkin: 1, nodes: [], edges: {} }, /"edges" must be a list/],
  ])("refuses %j", (file, cause) => {
    expect(read("a.json", file).problems).toMatchObject([{ severity: "error", message: expect.stringMatching(cause) }]);
  });

  it("has a schema that accepts the examples and catches mistakes", () => {
    const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);
    expect(filesIn("examples/recipes").map((path) => isValid(load(textOfFile(path)!)))).toEqual([true, true, true]);
    for (const nodes of [[{ label: "a" }], [{ id: "a", kind: "tsak" }], undefined])
      expect(isValid({ nodes })).toBe(false);
  });
});
