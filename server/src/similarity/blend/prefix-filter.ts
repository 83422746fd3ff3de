import { scratchSpace } from "../scratch";
import type { Probe, Space } from "./vectors";

/** The first two are all zeros between calls. */
const [denseQuery, sharedSoFar, tailLeft] = [scratchSpace(), scratchSpace(), scratchSpace()];
const tailsOfSpace = new WeakMap<Space, Float32Array>();
/** Covers the rounding of tails to single precision. */
const SLACK = 1e-6;

/**
 * The wanted candidates before `end` whose cosine with the query reaches `floor`, which is above 0.
 *
 * Call a vector's tail at a term its part from that term on, with the rarest terms first. What two vectors share from
 * any term on is at most the product of the lengths of their tails there (Cauchy-Schwarz). Tails at common terms are
 * short, so no new candidate can come from those, and their long postings are never read.
 */
export function reaching(
  { space, weights }: Probe,
  floor: number,
  end: number,
  wanted: (candidate: number) => boolean,
): number[] {
  const { starts, items, values } = space.postings;
  const tails = tailsOfSpace.get(space) ?? squaredTails(space);
  tailsOfSpace.set(space, tails);
  const [shared, left] = [sharedSoFar(space.vectors.count), tailLeft(space.vectors.count)];
  const candidates: number[] = [];
  let tail = SLACK;
  for (const weight of weights.values()) tail += weight * weight;
  for (const term of commonestFirst(space, [...weights.keys()]).reverse()) {
    const weight = weights.get(term) as number;
    const needed = (floor * floor) / tail - SLACK;
    if (needed > 1) break;
    for (let place = starts[term], last = starts[term + 1]; place < last; place++) {
      const candidate = items[place];
      if (candidate >= end) break;
      if (shared[candidate] === 0) {
        if (tails[place] < needed) continue;
        candidates.push(candidate);
      }
      shared[candidate] += weight * values[place];
      left[candidate] = tails[place] - values[place] * values[place] + SLACK;
    }
    tail -= weight * weight;
  }

  const query = denseQuery(space.postings.count);
  for (const [term, weight] of weights) query[term] = weight;
  const found = candidates.filter((candidate) => {
    const bound = shared[candidate] + Math.sqrt(tail * left[candidate]);
    shared[candidate] = 0;
    return bound >= floor && wanted(candidate) && dotProduct(query, space, candidate) >= floor;
  });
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
