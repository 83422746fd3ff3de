import type { EdgeKind } from "./model";

/** An edge between two node indexes, packed into one small integer: an index of 100,000 workflows holds millions. */
export type Link = number;

/** Well above the limit on a workflow's nodes, and small enough for V8 to keep a link unboxed. */
const NODE_BITS = 14;

export function link(source: number, target: number, kind: EdgeKind = "data"): Link {
  return (source << (NODE_BITS + 1)) | (target << 1) | (kind === "control" ? 1 : 0);
}

export const sourceOf = (packed: Link): number => packed >> (NODE_BITS + 1);
export const targetOf = (packed: Link): number => (packed >> 1) & ((1 << NODE_BITS) - 1);
export const kindOf = (packed: Link): EdgeKind => (packed & 1 ? "control" : "data");

/** Ascending, which is by source and then target, and without repeats. */
export function distinctLinks(links: Link[]): Link[] {
  const sorted = new Int32Array(links).sort();
  const distinct: Link[] = [];
  for (let index = 0; index < sorted.length; index++) {
    if (index === 0 || sorted[index] !== sorted[index - 1]) distinct.push(sorted[index]);
  }
  return distinct;
}

export function successorLists(nodeCount: number, links: readonly Link[]): number[][] {
  const successors: number[][] = [];
  for (let node = 0; node < nodeCount; node++) successors.push([]);
  for (const packed of links) successors[sourceOf(packed)].push(targetOf(packed));
  return successors;
}

/** For each kept node, the kept nodes that links lead to through no other kept one. Never the node itself. */
export function successorsThrough(
  nodeCount: number,
  links: readonly Link[],
  kept: (node: number) => boolean,
): number[][] {
  const successors = successorLists(nodeCount, links);
  const seenFrom = new Array<number>(nodeCount).fill(-1);
  const pending: number[] = [];
  return successors.map((direct, start) => {
    const reached: number[] = [];
    if (!kept(start)) return reached;
    seenFrom[start] = start;
    for (const node of direct) pending.push(node);
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (seenFrom[node] === start) continue;
      seenFrom[node] = start;
      if (kept(node)) reached.push(node);
      else for (const next of successors[node]) pending.push(next);
    }
    return reached;
  });
}
