import type { DirectedGraph } from "graphology";

/** Kosaraju's method, without recursion: that of graphology-components overflows the stack on a few thousand steps. */
export function stronglyConnectedComponents(graph: DirectedGraph): string[][] {
  const unplaced = new Set(graph.nodes());
  const components: string[][] = [];
  for (const root of finishingOrder(graph).reverse()) {
    if (!unplaced.delete(root)) continue;
    const component = [root];
    for (const node of component) {
      for (const source of graph.inNeighbors(node)) if (unplaced.delete(source)) component.push(source);
    }
    components.push(component);
  }
  return components;
}

/** The nodes in the order in which a depth-first search is done with them. */
function finishingOrder(graph: DirectedGraph): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  const path: string[] = [];
  // What is left to visit from each node of the path, and below them from outside.
  const pending = [graph.nodes()];
  while (pending.length > 0) {
    const next = pending[pending.length - 1].pop();
    if (next === undefined) {
      pending.pop();
      finished.push(...path.splice(-1));
    } else if (!seen.has(next)) {
      seen.add(next);
      path.push(next);
      pending.push(graph.outNeighbors(next));
    }
  }
  return finished;
}
