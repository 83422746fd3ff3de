import type { Work } from "../../workflow/work";
import { keptEdgesValue, pairValue, type Mapping, type Problem } from "./problem";
import type { Relaxation } from "./relaxation";
import { kindOfNode, kindStart, SLOTS, type Shape } from "./shape";

/** A swap must gain more than rounding could. */
const LEAST_GAIN = 1e-10;
/** Later passes of swaps gain next to nothing. */
const MAX_SWAP_PASSES = 4;
const STEPS_PER_TRIAL = 6;
/** Nodes between two pauses. Each tries every node of the other side. */
const NODES_PER_PAUSE = 8;

/**
 * Grows a mapping along the query's edges from `start`. An assignment cannot tell repeated steps apart, and tears
 * parallel branches to pieces; this walk keeps each branch together.
 */
export function* grownMapping(relaxation: Relaxation, start: number): Work<Mapping> {
  const { query, candidate } = relaxation.problem;
  const mapping = new Array<number>(query.nodeCount).fill(-1);
  const taken = new Uint8Array(candidate.nodeCount);
  let visited = 0;
  for (const a of depthFirst(query, start)) {
    mapping[a] = bestFreeImage(relaxation, mapping, taken, a);
    if (mapping[a] >= 0) taken[mapping[a]] = 1;
    if (++visited % NODES_PER_PAUSE === 0) yield;
  }
  return mapping;
}

/** Moves nodes to other images, swapping with their holders, while that gains. */
export function* improveBySwaps(relaxation: Relaxation, mapping: Mapping, maxSteps: number): Work<void> {
  const lastStep = relaxation.steps + maxSteps;
  const holders = new Int32Array(relaxation.problem.candidate.nodeCount).fill(-1);
  mapping.forEach((b, a) => b >= 0 && (holders[b] = a));
  for (let pass = 0, gained = true; gained && pass < MAX_SWAP_PASSES; pass++) {
    gained = false;
    for (let a = 0; a < mapping.length && relaxation.steps < lastStep; a++) {
      if (swapWhileGaining(relaxation, mapping, holders, a)) gained = true;
      if ((a + 1) % NODES_PER_PAUSE === 0) yield;
    }
  }
}

/** For graphs too large to search: each node in turn takes the free node that gains most. */
export function* greedyMapping(problem: Problem): Work<Mapping> {
  const { query, candidate } = problem;
  const mapping = new Array<number>(query.nodeCount).fill(-1);
  const taken = new Uint8Array(candidate.nodeCount);
  for (const a of depthFirst(query, 0)) {
    mapping[a] = bestImage(problem, a, 0, (b) => (taken[b] ? -1 : pairValue(problem, mapping, a, b)));
    if (mapping[a] >= 0) taken[mapping[a]] = 1;
    yield;
  }
  return mapping;
}

function bestFreeImage(relaxation: Relaxation, mapping: Mapping, taken: Uint8Array, a: number): number {
  const { problem, profits, candidateDuals } = relaxation;
  const start = relaxation.rowStarts[a];
  relaxation.steps += problem.candidate.nodeCount * STEPS_PER_TRIAL;
  // The dual is what the other nodes would pay for `b`.
  return bestImage(problem, a, -LEAST_GAIN, (b) =>
    taken[b] || !relaxation.isAlive(a, b)
      ? -1
      : profits[start + b] - candidateDuals[b] + keptEdgesValue(problem, mapping, a, b),
  );
}

function bestImage({ query, candidate }: Problem, a: number, least: number, worth: (b: number) => number): number {
  const kind = kindOfNode(query, a);
  let image = -1;
  for (let b = kindStart(candidate, kind), best = least; b < candidate.kindEnds[kind]; b++) {
    const value = worth(b);
    if (value <= best) continue;
    best = value;
    image = b;
  }
  return image;
}

function swapWhileGaining(relaxation: Relaxation, mapping: Mapping, holders: Int32Array, a: number): boolean {
  const { problem } = relaxation;
  const kind = kindOfNode(problem.query, a);
  let gained = false;
  for (let b = kindStart(problem.candidate, kind); b < problem.candidate.kindEnds[kind]; b++) {
    relaxation.steps++;
    const old = mapping[a];
    if (b === old || !relaxation.isAlive(a, b)) continue;
    const rival = holders[b];
    const before = place(relaxation, mapping, a, old, rival, b);
    if (place(relaxation, mapping, a, b, rival, old) > before + LEAST_GAIN) {
      holders[b] = a;
      if (old >= 0) holders[old] = rival;
      gained = true;
    } else {
      mapping[a] = old;
      if (rival >= 0) mapping[rival] = b;
    }
  }
  return gained;
}

/** Maps two nodes anew, and returns what they add to the rest. Any of the last three may be -1. */
function place(relaxation: Relaxation, mapping: Mapping, a: number, b: number, rival: number, image: number): number {
  const { problem } = relaxation;
  relaxation.steps += STEPS_PER_TRIAL * (2 + endCount(problem.query, a) + endCount(problem.query, rival));
  if (rival >= 0) mapping[rival] = -1;
  const first = (mapping[a] = b) < 0 ? 0 : pairValue(problem, mapping, a, b);
  return rival < 0 || (mapping[rival] = image) < 0 ? first : first + pairValue(problem, mapping, rival, image);
}

function endCount({ slotStarts }: Shape, node: number): number {
  return node < 0 ? 0 : slotStarts[(node + 1) * SLOTS] - slotStarts[node * SLOTS];
}

/** Every node, following edges either way. */
function depthFirst({ nodeCount, slotStarts, farNodes }: Shape, start: number): Set<number> {
  const order = new Set<number>();
  for (let root = 0; root < nodeCount; root++) {
    const pending = [(start + root) % nodeCount];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (order.has(node)) continue;
      order.add(node);
      for (let end = slotStarts[(node + 1) * SLOTS] - 1; end >= slotStarts[node * SLOTS]; end--)
        pending.push(farNodes[end]);
    }
  }
  return order;
}
