import { relative } from "node:path";
import { describe, expect, it } from "vitest";
import { entriesOf } from "../../server/src/workflow/entry";
import {
  hasReferenceData,
  REFERENCE_DATA,
  referenceLines,
  referencePath,
  referenceRows,
} from "../support/reference-data";
import { filesIn, layers, readFile, textOfFile } from "./support";

/** Reading all in detail takes long, so by default one file in ten is. */
const DETAILED_STRIDE = process.env.FLOWKIN_EXHAUSTIVE ? 1 : 10;

describe.skipIf(!hasReferenceData)("the reference data", () => {
  const readings = new Map<string, any>();
  const quickly = (path: string) => {
    if (!readings.has(path)) readings.set(path, readFile(path, false));
    return readings.get(path);
  };

  it("gives the expected layers", () => {
    const cases = referenceLines("expected/layers.jsonl").map((line) => JSON.parse(line));
    expect(cases).toHaveLength(1_300);
    for (const { file, layers: expected } of cases) {
      expect(layers(quickly(referencePath(file)).workflow), file).toEqual(expected.map((layer) => layer.sort()));
    }
  });

  it("gives the counts of Taverna's own tests", () => {
    for (const [file, property, expected] of referenceRows("expected/taverna-peer-tests.tsv")) {
      const { title, nodes, edges, subworkflows } = quickly(referencePath(file)).workflow;
      const all = [...nodes, ...subworkflows.map(({ step }) => step)];
      const top = all.filter(({ parent }) => parent === undefined);
      const owner = (id) => id.split("/")[0];
      const topEdges = edges.filter(({ source, target }) => !source.includes("/") || owner(source) !== owner(target));
      const conditions = topEdges.filter(({ kind }) => kind === "control");
      const found = {
        title,
        all_processors: all.filter(({ kind }) => kind === "task").length,
        top_processors: top.filter(({ kind }) => kind === "task").length,
        top_inputs: top.filter(({ id }) => id.startsWith("in:")).length,
        top_outputs: top.filter(({ id }) => id.startsWith("out:")).length,
        top_datalinks: topEdges.length - conditions.length,
        top_conditions: new Set(conditions.map(({ source, target }) => `${owner(source)}/${owner(target)}`)).size,
      };
      expect(String(found[property]), `${file} ${property}`).toBe(expected);
    }
  });

  it("reads the same steps and wiring from both of Galaxy's formats", () => {
    const summary = (file) => {
      const { workflow } = readFile(referencePath(file));
      const labels = new Map(workflow.nodes.map(({ id, label }) => [id, label]));
      const tasks = workflow.nodes.filter(({ kind }) => kind === "task");
      const text = (value) =>
        JSON.stringify(value, (_, item) => (item?.constructor === Object ? Object.entries(item).sort() : item));
      return {
        layers: layers(workflow, "operations"),
        tasks: tasks
          .map(({ label, version, parameters, attributes }) => text([label, version, parameters, attributes]))
          .sort(),
        edges: workflow.edges
          .map((edge) =>
            text({ ...edge, source: labels.get(edge.source), target: labels.get(edge.target), declared: 0 }),
          )
          .sort(),
      };
    };
    for (const [native, format2] of referenceRows("expected/same-workflow.tsv"))
      expect(summary(format2), format2).toEqual(summary(native));
  });

  it("refuses only the broken files, and is silent only about what is no workflow", () => {
    const refused: string[] = [];
    filesIn(referencePath("corpus")).forEach((path, index) => {
      const reading = quickly(path);
      if (!reading)
        expect(textOfFile(path), path).not.toMatch(
          /a_galaxy_workflow|t2flow|typeVersion|class"?: *"?(Galaxy)?Workflow/,
        );
      else if (!reading.workflow)
        refused.push(
          `${relative(REFERENCE_DATA, path).split(/[/\\]/)[1]}: ${reading.problems[0].message.split(":")[0]}`,
        );
      else if (index % DETAILED_STRIDE === 0) {
        const [quick, detailed] = [reading, readFile(path)].map(({ workflow }) =>
          JSON.stringify(entriesOf(workflow, path, "", true)),
        );
        expect(quick, path).toBe(detailed);
      }
    });
    expect(refused.sort()).toEqual([
      "cwl: Invalid YAML",
      "format2: This is not a Galaxy workflow",
      ...Array(7).fill("galaxy: Invalid JSON"),
      'galaxy: The workflow has no "steps".',
      "taverna: Invalid XML",
    ]);
  });
});
