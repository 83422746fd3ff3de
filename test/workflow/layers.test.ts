import fc from "fast-check";
import { DirectedGraph } from "graphology";
import { topologicalGenerations } from "graphology-dag";
import { describe, expect, it } from "vitest";
import { forwardSuccessors, layerIds, taskSuccessors } from "../../server/src/workflow/entry";
import { MAX_NODES } from "../../server/src/workflow/limits";
import { entryFor, sketch } from "../support/sketches";

const layersOf = (workflow) => layerIds(entryFor(workflow)).map((layer) => layer.join(" "));

describe("layers", () => {
  it.each([
    ["a > b > c; a > c; d", ["a d", "b", "c"]],
    ["$in > a > $file > b > $out", ["a", "b"]],
    ["a > a > b", ["a", "b"]],
    ["s > z > y > x > z", ["s", "z", "y", "x"]],
    ["s > z > y > x > z; z > x", ["s", "z", "y", "x"]],
    ["s > z > y > x > w > z; x > y", ["s", "z", "y", "x", "w"]],
    ["s > z > y > x > z; s > t > x", ["s", "t z", "y", "x"]],
    ["c > a > b > c", ["a", "b", "c"]],
    ["constructor > __proto__", ["constructor", "__proto__"]],
  ])("of %s", (chains, expected) => expect(layersOf(chains)).toEqual(expected));

  it("open a loop of as many tasks as a workflow may have", () => {
    const names = Array.from({ length: MAX_NODES }, (_, index) => `t${index}`);
    expect(layersOf(`${names.join(">")}>t0`)).toEqual(names);
    expect(layersOf(`${names.join(">")}; ${names.toReversed().join(">")}`).slice(1, 4)).toEqual(["t1", "t2", "t3"]);
  });

  const task = fc.constantFrom("a", "a#2", "b", "c", "d", "e", "f", "$g");
  const graphs = fc.array(fc.tuple(task, task, fc.constantFrom("data", "control")), { minLength: 1, maxLength: 14 });
  const workflowOf = (edges) => ({
    ...sketch(edges.map(([source, target]) => `${source} > ${target}`).join(";")),
    edges: edges.map(([source, target, kind]) => ({ source, target, kind })),
  });

  it("do not depend on the order in the file", () => {
    const shuffled = graphs.chain((edges) =>
      fc.tuple(fc.constant(edges), fc.shuffledSubarray(edges, { minLength: edges.length })),
    );
    fc.assert(
      fc.property(shuffled, ([a, b]) => void expect(entryFor(workflowOf(a))).toEqual(entryFor(workflowOf(b)))),
      { seed: 2, numRuns: 500 },
    );
  });

  it("are graphology's generations where there is no loop", () => {
    const property = fc.property(fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { minLength: 1 }), (pairs) => {
      const edges = pairs.map(([a, b]) => [`t${a}`, `t${a + b + 1}`, "data"]);
      const graph = new DirectedGraph();
      for (const [source, target] of edges) graph.mergeEdge(source, target);
      expect(layerIds(entryFor(workflowOf(edges)))).toEqual(topologicalGenerations(graph).map((layer) => layer.sort()));
    });
    fc.assert(property, { seed: 2 });
  });

  it("follow every edge that is not part of a loop", () => {
    const property = fc.property(graphs, (edges) => {
      const entry = entryFor(workflowOf(edges));
      const [all, forward] = [taskSuccessors(entry), forwardSuccessors(entry)];
      all.forEach((targets, source) => {
        for (const target of targets) {
          const reached = new Set([target]);
          for (const node of reached) for (const next of all[node]) reached.add(next);
          expect(forward[source].includes(target) ? target > source : reached.has(source)).toBe(true);
        }
      });
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});
