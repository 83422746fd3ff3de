import fc from "fast-check";
import { DirectedGraph } from "graphology";
import { stronglyConnectedComponents as oracle } from "graphology-components";
import { expect, it } from "vitest";
import { stronglyConnectedComponents } from "../../server/src/workflow/components";

function graphOf(edges: number[][]) {
  const graph = new DirectedGraph();
  for (const [source, target] of edges) graph.mergeEdge(source, target);
  return graph;
}

it("finds the components that graphology-components finds", () => {
  const spelled = (components: string[][]) => components.map((nodes) => nodes.toSorted().join()).sort();
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { maxLength: 20, size: "max" }), (edges) => {
      expect(spelled(stronglyConnectedComponents(graphOf(edges)))).toEqual(spelled(oracle(graphOf(edges))));
    }),
    { seed: 9, numRuns: 500 },
  );
});

it("follows a loop that is far deeper than the stack", () => {
  const ring = Array.from({ length: 30_000 }, (_, node) => [node, (node + 1) % 30_000]);
  expect(stronglyConnectedComponents(graphOf(ring)).map((nodes) => nodes.length)).toEqual([30_000]);
});
