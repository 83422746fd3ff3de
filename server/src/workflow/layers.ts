import { DirectedGraph } from "graphology";
import { stronglyConnectedComponents } from "graphology-components";
import { topologicalGenerations } from "graphology-dag";

/** Each level of loops within loops costs a pass over the graph. Deeper ones lose their inner order. */
const MAX_LOOP_NESTING = 16;

/** Making a graph costs more than filling a small one. */
const SCRATCH = new DirectedGraph();
const NO_ATTRIBUTES = {};

/** What settles where a loop starts. It is asked for only if there is one. */
export interface LoopHints {
  labels: readonly string[];
  /** The part of the precedes relation along which data flows. */
  dataSuccessors: number[][];
}

/**
 * Layer decomposition: peels off the tasks that nothing precedes, again and again.
 * `successors[task]` lists the tasks that it precedes.
 */
export function layersOf(successors: number[][], hints: () => LoopHints): number[][] {
  const graph = graphOf(successors);
  let generations: string[][];
  try {
    generations = topologicalGenerations(graph);
  } catch {
    // Loops are rare, and graphology finds them by this same walk.
    openLoops(graph, distancesFromSources(successors), hints());
    generations = topologicalGenerations(graph);
  }
  return generations.map((generation) => generation.map(taskOf));
}

// Graphology keeps neighbours in plain objects, which names such as "constructor" break and numbers make slow.
// So a task's key is one character past Latin-1.
const KEYS: string[] = [];
const keyOf = (task: number): string => (KEYS[task] ??= String.fromCharCode(256 + task));
const taskOf = (key: string): number => key.charCodeAt(0) - 256;

function graphOf(successors: number[][]): DirectedGraph {
  const graph = SCRATCH;
  graph.clear();
  for (let task = 0; task < successors.length; task++) graph.addNode(keyOf(task), NO_ATTRIBUTES);
  let edge = 0;
  for (let task = 0; task < successors.length; task++) {
    for (const target of successors[task])
      graph.addDirectedEdgeWithKey(edge++, keyOf(task), keyOf(target), NO_ATTRIBUTES);
  }
  return graph;
}

/** Drops only the edges that lead back to the start of a loop, and then does the same for the loops that remain. */
function openLoops(graph: DirectedGraph, distances: number[], hints: LoopHints): void {
  for (let nesting = 0; ; nesting++) {
    const loops = stronglyConnectedComponents(graph).filter((component) => component.length > 1);
    if (loops.length === 0) return;
    for (const tasks of loops) {
      const loop = new Set(tasks);
      for (const start of nesting < MAX_LOOP_NESTING ? startsOf(loop, graph, distances, hints) : loop) {
        for (const source of graph.inNeighbors(start)) if (loop.has(source)) graph.dropEdge(source, start);
      }
    }
  }
}

/**
 * A loop starts where data enters it, and failing that where anything does: a model attached to an agent is no way
 * in. Of several such tasks, those nearest to a source count. With no way in, the first label does.
 */
function startsOf(loop: Set<string>, graph: DirectedGraph, distances: number[], hints: LoopHints): string[] {
  const tasks = [...loop];
  const enteredBy = (carries: (source: number, task: number) => boolean): string[] =>
    tasks.filter((task) =>
      graph.someInNeighbor(task, (source) => !loop.has(source) && carries(taskOf(source), taskOf(task))),
    );
  const byData = enteredBy((source, task) => hints.dataSuccessors[source].includes(task));
  const entered = byData.length > 0 ? byData : enteredBy(() => true);
  return entered.length > 0 ? least(entered, distances) : least(tasks, hints.labels);
}

/** All that tie for the least key, so that the order of the tasks decides nothing. */
function least<Key extends string | number>(tasks: string[], keys: readonly Key[]): string[] {
  const smallest = tasks.map((task) => keys[taskOf(task)]).reduce((a, b) => (b < a ? b : a));
  return tasks.filter((task) => keys[taskOf(task)] === smallest);
}

/** The fewest edges from a task that nothing precedes, or infinity. */
function distancesFromSources(successors: number[][]): number[] {
  const distances = successors.map(() => 0);
  for (const targets of successors) for (const target of targets) distances[target] = Infinity;
  const reached = distances.flatMap((distance, task) => (distance === 0 ? task : []));
  for (const task of reached) {
    for (const target of successors[task]) {
      if (distances[target] !== Infinity) continue;
      distances[target] = distances[task] + 1;
      reached.push(target);
    }
  }
  return distances;
}
