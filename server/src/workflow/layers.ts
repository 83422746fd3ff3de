import { DirectedGraph } from "graphology";
import { stronglyConnectedComponents } from "graphology-components";

/** Each level of loops within loops costs a pass over the graph. Deeper ones lose their inner order. */
const MAX_LOOP_NESTING = 16;

/** What settles where a loop starts. It is asked for only if there is one. */
interface LoopHints {
  labels: readonly string[];
  /** The part of the precedes relation along which data flows. */
  dataSuccessors: number[][];
}

/**
 * Layer decomposition: peels off the tasks that nothing precedes, again and again.
 * `successors[task]` lists the tasks that it precedes.
 */
export function layersOf(successors: number[][], hints: () => LoopHints): number[][] {
  return peeled(successors) ?? (peeled(withLoopsOpened(successors, hints())) as number[][]);
}

/** Undefined if a loop is in the way. On a graphology graph, this costs more than reading a small file does. */
function peeled(successors: number[][]): number[][] | undefined {
  const waitingFor = successors.map(() => 0);
  for (const targets of successors) for (const target of targets) waitingFor[target]++;
  const layers: number[][] = [];
  let layer: number[] = [];
  waitingFor.forEach((count, task) => count === 0 && layer.push(task));
  let placed = 0;
  while (layer.length > 0) {
    layers.push(layer);
    placed += layer.length;
    const next: number[] = [];
    for (const task of layer) for (const target of successors[task]) if (--waitingFor[target] === 0) next.push(target);
    layer = next;
  }
  return placed === successors.length ? layers : undefined;
}

/** Drops only the edges that lead back to the start of a loop, and then does the same for the loops that remain. */
function withLoopsOpened(successors: number[][], hints: LoopHints): number[][] {
  // Keyed by index, since names such as "constructor" break graphology.
  const graph = new DirectedGraph();
  successors.forEach((_, task) => graph.addNode(task));
  successors.forEach((targets, task) => targets.forEach((target) => graph.addEdge(task, target)));
  const distances = distancesFromSources(successors);
  for (let nesting = 0; ; nesting++) {
    const loops = stronglyConnectedComponents(graph).filter((component) => component.length > 1);
    if (loops.length === 0) return successors.map((_, task) => graph.outNeighbors(task).map(Number));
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
      graph.someInNeighbor(task, (source) => !loop.has(source) && carries(Number(source), Number(task))),
    );
  const byData = enteredBy((source, task) => hints.dataSuccessors[source].includes(task));
  const entered = byData.length > 0 ? byData : enteredBy(() => true);
  return entered.length > 0 ? least(entered, distances) : least(tasks, hints.labels);
}

/** All that tie for the least key, so that the order of the tasks decides nothing. */
function least<Key extends string | number>(tasks: string[], keys: readonly Key[]): string[] {
  const smallest = tasks.map((task) => keys[Number(task)]).reduce((a, b) => (b < a ? b : a));
  return tasks.filter((task) => keys[Number(task)] === smallest);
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
