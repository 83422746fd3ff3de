import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { flowkin } from "../support/command";
import { hasReferenceData, referenceLines, referencePath } from "../support/reference-data";

const IWC = referencePath("corpus/galaxy/galaxyproject+iwc");

/** The tools that feed each tool of a `.ga` file, however far back, from its JSON alone. */
function feeders(workflow, fromOutside: (input) => string[] = () => [], found: [string, string[]][] = []) {
  const known = new Map();
  const reaching = ({ id, output_name }) => {
    if (!known.has(id)) known.set(id, outputsOf(workflow.steps[id]));
    return known.get(id)(output_name);
  };
  const into = (connections): string[] => [...new Set<string>([connections].flat(2).flatMap(reaching))];
  function outputsOf(step) {
    const ports = step.input_connections ?? {};
    if (step.subworkflow) {
      const feeds = (input) => (connection, port) =>
        port === input.label || connection.input_subworkflow_step_id === input.id;
      const connectionsOf = (input) =>
        Object.entries(ports).flatMap(([port, all]) => [all].flat().filter((one) => feeds(input)(one, port)));
      const inner = feeders(step.subworkflow, (input) => into(connectionsOf(input)), found);
      return (name) =>
        Object.values<any>(step.subworkflow.steps).flatMap(({ id, workflow_outputs }) =>
          (workflow_outputs ?? [])
            .filter(({ label, output_name }) => (label ?? `${id}:${output_name}`) === name)
            .flatMap(({ output_name }) => inner.reaching({ id, output_name })),
        );
    }
    if (step.type.includes("input")) return () => fromOutside(step);
    const name = `${step.label ?? ""} ${step.tool_id?.split("/").at(-2) ?? step.tool_id}`.toLowerCase();
    const before = into(Object.values(ports));
    found.push([name, before]);
    return () => [name, ...before];
  }
  for (const { id } of Object.values<any>(workflow.steps)) reaching({ id, output_name: "" });
  return { reaching, found };
}

describe.skipIf(!hasReferenceData)("on the IWC", () => {
  it("finds the chains that a walk of the raw JSON finds", () => {
    const files = readdirSync(IWC, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ga"));
    const walked = files.sort().flatMap((file) => {
      const text = readFileSync(join(IWC, file), "utf8");
      try {
        return { file, tools: feeders(JSON.parse(text)).found };
      } catch (error) {
        if (error instanceof SyntaxError) return [];
        throw error;
      }
    });
    for (const [first, second] of [
      ["bowtie2", "macs2"],
      ["gfastats", "ggplot2"],
    ]) {
      const expected = walked.filter(({ tools }) =>
        tools.some(([name, before]) => name.includes(second) && before.some((other) => other.includes(first))),
      );
      const found = flowkin(IWC, "find", "--chain", `${first},${second}`, "--json").lines.map(({ path }) => path);
      expect(found.sort()).toEqual(expected.map(({ file }) => file));
      expect(expected.length).toBeGreaterThan(2);
    }
    expect(flowkin(IWC, "find", "--chain", "macs2,bowtie2", "--json").lines).toEqual([]);
  });

  it("tells the subworkflows that have drifted from those that were only renumbered or moved", () => {
    const current = referenceLines("quality/iwc-topics.csv").slice(1);
    const { lines } = flowkin(
      referencePath("quality"),
      "subworkflows",
      "--json",
      ...current.map((row) => row.split(",")[0]),
    );
    expect(lines).toHaveLength(28);
    expect(lines.filter(({ drifted }) => drifted).map(({ title }) => title.split(" ")[0])).toEqual([
      "Map",
      "gfastats_data_prep",
      "Test",
      "MGnify",
      "gfastats_plot",
      "Create",
      ...Array(4).fill("MGnify's"),
      "Parallel",
      "Post",
      "Re-arrange",
      "Size",
      "Trim,",
    ]);
  });
});
