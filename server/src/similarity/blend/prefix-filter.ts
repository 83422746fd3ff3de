import { scratchSpace } from "../scratch";
import type { Probe, Space } from "./vectors";

/** By term, and all zeros between calls. */
const denseQuery = scratchSpace();
const tailsOfSpace = new WeakMap<Space, Float32Array>();
/** Covers the rounding of tails to single precision. */
const SLACK = 1 - 1e-6;

/**
 * The candidates before `end` whose cosine with the query reaches `floor`, which is above 0.
 *
 * Call a vector's tail at a term its part from that term on, with the rarest terms first. If the first term that two
 * vectors share is t, their cosine is at most the product of the lengths of their tails at t (Cauchy-Schwarz). Tails
 * at common terms are short, so the long postings of those are never read.
 */
export function reaching({ space, weights }: Probe, floor: number, end: number): number[] {
  const { starts, items } = space.postings;
  const tails = tailsOfSpace.get(space) ?? squaredTails(space);
  tailsOfSpace.set(space, tails);
  const candidates = new Set<number>();
  let tail = 0;
  for (const term of commonestFirst(space, [...weights.keys()])) {
    tail += (weights.get(term) as number) ** 2;
    const needed = (SLACK * floor * floor) / tail;
    if (needed > 1) continue;
    for (let place = starts[term], last = starts[term + 1]; place < last && items[place] < end; place++) {
      if (tails[place] >= needed) candidates.add(items[place]);
    }
  }

  const query = denseQuery(space.postings.count);
  for (const [term, weight] of weights) query[term] = weight;
  const found = [...candidates].filter((candidate) => dotProduct(query, space, candidate) >= SLACK * floor);
  for (const term of weights.keys()) query[term] = 0;
  return found;
}

function dotProduct(query: Float64Array, { vectors: { starts, items, values } }: Space, candidate: number): number {
  let sum = 0;
  for (let place = starts[candidate], end = starts[candidate + 1]; place < end; place++)
    sum += values[place] * query[items[place]];
  return sum;
}

/** For each posting, the squared length of that candidate's tail at that term. */
function squaredTails(space: Space): Float32Array {
  const { count, starts, items, values } = space.postings;
  const tails = new Float32Array(items.length);
  const soFar = new Float64Array(space.vectors.count);
  for (const term of commonestFirst(
    space,
    Array.from({ length: count }, (_, number) => number),
  )) {
    for (let place = starts[term]; place < starts[term + 1]; place++)
      tails[place] = soFar[items[place]] += values[place] ** 2;
  }
  return tails;
}

function commonestFirst({ postings: { starts } }: Space, terms: number[]): number[] {
  return terms.sort((a, b) => starts[b + 1] - starts[b] - (starts[a + 1] - starts[a]) || a - b);
}
