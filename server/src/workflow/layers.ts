import { DirectedGraph } from "graphology";
import { stronglyConnectedComponents } from "graphology-components";
import { topologicalGenerations } from "graphology-dag";

/**
 * Layer decomposition: peels off the tasks that nothing precedes, again and again.
 * `successors[task]` lists the tasks that it precedes. `labels` only settle where a loop with no way in starts.
 */
export function layersOf(successors: number[][], labels: readonly string[]): number[][] {
  const graph = graphOf(successors);
  let generations: string[][];
  try {
    generations = topologicalGenerations(graph);
  } catch {
    // Loops are rare, and graphology finds them by this same walk.
    openLoops(graph, labels);
    generations = topologicalGenerations(graph);
  }
  return generations.map((generation) => generation.map(Number));
}

/** The precedes relation without the edges that `layersOf` ignores, so that it has no cycle. */
export function withoutLoops(successors: number[][], labels: readonly string[]): number[][] {
  const graph = graphOf(successors);
  openLoops(graph, labels);
  return successors.map((_, task) => graph.outNeighbors(task).map(Number));
}

function graphOf(successors: number[][]): DirectedGraph {
  // Keyed by index, since names such as "constructor" break graphology.
  const graph = new DirectedGraph();
  successors.forEach((_, task) => graph.addNode(task));
  let edge = 0;
  successors.forEach((targets, task) => targets.forEach((target) => graph.addEdgeWithKey(edge++, task, target)));
  return graph;
}

/** Within each loop, drops the edges that do not lead away from the tasks at which it is entered. */
function openLoops(graph: DirectedGraph, labels: readonly string[]): void {
  for (const component of stronglyConnectedComponents(graph)) {
    if (component.length < 2) continue;
    const loop = new Set(component);
    const entered = component.filter((task) => graph.someInNeighbor(task, (source) => !loop.has(source)));
    const firstLabel = component.map((task) => labels[Number(task)]).sort()[0];
    const starts = entered.length > 0 ? entered : component.filter((task) => labels[Number(task)] === firstLabel);
    const distances = new Map(starts.map((task) => [task, 0]));
    for (const [task, distance] of distances) {
      for (const target of graph.outNeighbors(task)) {
        if (!loop.has(target)) continue;
        if (!distances.has(target)) distances.set(target, distance + 1);
        if (distances.get(target) !== distance + 1) graph.dropEdge(task, target);
      }
    }
  }
}
