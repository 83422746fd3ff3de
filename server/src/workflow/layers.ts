import { DirectedGraph } from "graphology";
import { stronglyConnectedComponents } from "./components";
import { kindOf, link, sourceOf, successorsThrough, targetOf, type Link } from "./links";
import type { WorkflowNode } from "./model";

/** Each level of loops within loops costs a pass over the graph. Deeper ones lose their inner order. */
const MAX_LOOP_NESTING = 16;

/** What settles where a loop starts, by task. */
interface LoopHints {
  labels: readonly string[];
  /** The part of the precedes relation along which data flows. */
  dataSuccessors: number[][];
}

/** Layer decomposition: the indexes of the tasks that nothing precedes, then of those that only these do, and so on. */
export function layersOf(nodes: WorkflowNode[], links: Link[]): number[][] {
  return peeled(nodes, links) ?? (peeled(nodes, forwardLinks(nodes, links)) as number[][]);
}

/** Undefined if a loop is in the way. On a graphology graph, this costs more than reading a small file does. */
function peeled(nodes: WorkflowNode[], links: Link[]): number[][] | undefined {
  const waitingFor = new Array<number>(nodes.length).fill(0);
  const tasksBefore = waitingFor.slice();
  // The links from each node form a chain, which spares a list for each.
  const lastLink = waitingFor.slice().fill(-1);
  const linkBefore = new Array<number>(links.length);
  for (let at = 0; at < links.length; at++) {
    linkBefore[at] = lastLink[sourceOf(links[at])];
    lastLink[sourceOf(links[at])] = at;
    waitingFor[targetOf(links[at])]++;
  }
  const ready: number[] = [];
  for (let node = 0; node < nodes.length; node++) if (waitingFor[node] === 0) ready.push(node);
  const layers: number[][] = [];
  for (let done = 0; done < ready.length; done++) {
    const node = ready[done];
    let depth = tasksBefore[node];
    if (nodes[node].kind === "task") {
      if (depth === layers.length) layers.push([node]);
      else layers[depth].push(node);
      depth++;
    }
    for (let at = lastLink[node]; at >= 0; at = linkBefore[at]) {
      const target = targetOf(links[at]);
      if (tasksBefore[target] < depth) tasksBefore[target] = depth;
      if (--waitingFor[target] === 0) ready.push(target);
    }
  }
  return ready.length === nodes.length ? layers : undefined;
}

/** The precedes relation without its loops. */
function forwardLinks(nodes: WorkflowNode[], links: Link[]): Link[] {
  const precedence = (along: Link[]): number[][] =>
    successorsThrough(nodes.length, along, (node) => nodes[node].kind === "task");
  const hints = {
    labels: nodes.map(({ label }) => label),
    dataSuccessors: precedence(links.filter((edge) => kindOf(edge) === "data")),
  };
  return withLoopsOpened(precedence(links), hints).flatMap((targets, task) =>
    targets.map((target) => link(task, target)),
  );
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
