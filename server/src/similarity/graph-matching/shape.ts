import type { Entry } from "../../workflow/entry";
import { kindOf, link, sourceOf, targetOf, type Link } from "../../workflow/links";

/** Nodes are numbered kind by kind, and only map to nodes of their own kind. */
export interface Graph {
  /** For each kind, the number of the first node after it. There are at most three kinds. */
  kindEnds: readonly number[];
  links: readonly Link[];
}

/**
 * A graph seen from its nodes. Each edge has two ends, and a node's ends are grouped into slots: by the edge's kind,
 * its direction and the kind of node at the far end. An end can only map to an end in the same slot.
 */
export interface Shape extends Graph {
  nodeCount: number;
  /** By node: a bit for each slot that holds an end. */
  usedSlots: number[];
  /** The ends in a node's slot run from `slotStarts[node * SLOTS + slot]` to the next start. */
  slotStarts: number[];
  /** By end. */
  farNodes: number[];
  /** By end: the edge's position in `links`. */
  edges: number[];
}

/** Two edge kinds, by two directions, by three node kinds and the node itself. Odd slots hold incoming edges. */
export const SLOTS = 16;
const ITSELF = 3;

export function graphOf(entry: Entry): Graph {
  return { kindEnds: [entry.taskCount, entry.taskCount + entry.dataCount, entry.ids.length], links: entry.links };
}

export function graphOfTasks(successors: number[][]): Graph {
  const links: Link[] = [];
  successors.forEach((targets, task) => targets.forEach((target) => links.push(link(task, target))));
  return { kindEnds: [successors.length], links: links.sort((a, b) => a - b) };
}

export function shapeOf(graph: Graph): Shape {
  const { kindEnds, links } = graph;
  const nodeCount = nodeCountOf(graph);
  const usedSlots = new Array<number>(nodeCount).fill(0);
  const slotStarts = new Array<number>(nodeCount * SLOTS + 1).fill(0);
  const places = new Array<number>(2 * links.length);
  for (let end = 0; end < places.length; end++) {
    const packed = links[end >> 1];
    const near = end & 1 ? targetOf(packed) : sourceOf(packed);
    const slot = slotOf(graph, packed, end & 1);
    usedSlots[near] |= 1 << slot;
    slotStarts[(places[end] = near * SLOTS + slot)]++;
  }
  for (let place = 1; place < slotStarts.length; place++) slotStarts[place] += slotStarts[place - 1];

  const farNodes = new Array<number>(places.length);
  const edges = new Array<number>(places.length);
  for (let end = places.length - 1; end >= 0; end--) {
    const position = --slotStarts[places[end]];
    farNodes[position] = end & 1 ? sourceOf(links[end >> 1]) : targetOf(links[end >> 1]);
    edges[position] = end >> 1;
  }
  return { kindEnds, links, nodeCount, usedSlots, slotStarts, farNodes, edges };
}

/** The slot of an edge's end: at its source (0) or at its target (1). */
export function slotOf(graph: Graph, edge: Link, incoming: number): number {
  const far = incoming ? sourceOf(edge) : targetOf(edge);
  const farKind = sourceOf(edge) === targetOf(edge) ? ITSELF : kindOfNode(graph, far);
  return farKind * 4 + (kindOf(edge) === "control" ? 2 : 0) + incoming;
}

export function degree(shape: Shape, node: number, slot: number): number {
  return shape.slotStarts[node * SLOTS + slot + 1] - shape.slotStarts[node * SLOTS + slot];
}

/** How many ends of `a` could map to ends of `b`. */
export function sharedEnds(shapeA: Shape, a: number, shapeB: Shape, b: number): number {
  let count = 0;
  for (let slots = shapeA.usedSlots[a] & shapeB.usedSlots[b]; slots !== 0; slots &= slots - 1) {
    const slot = lowestSlot(slots);
    count += Math.min(degree(shapeA, a, slot), degree(shapeB, b, slot));
  }
  return count;
}

export const lowestSlot = (slots: number): number => 31 - Math.clz32(slots & -slots);

export const kindStart = (graph: Graph, kind: number): number => (kind > 0 ? graph.kindEnds[kind - 1] : 0);

export const kindSize = (graph: Graph, kind: number): number => graph.kindEnds[kind] - kindStart(graph, kind);

export const kindOfNode = ({ kindEnds }: Graph, node: number): number =>
  node < kindEnds[0] ? 0 : node < kindEnds[1] ? 1 : 2;

export const nodeCountOf = ({ kindEnds }: Graph): number => kindEnds[kindEnds.length - 1];
