import type { Lists } from "./lists";

/**
 * A ceiling on matching one list with a side of `otherSize` items, given each item's best weight there: each item is
 * matched at most once, and no more of them than the other side has.
 */
export function matchingCeiling({ starts, items }: Lists, list: number, best: Float64Array, otherSize: number): number {
  let sum = 0;
  let most = 0;
  for (let place = starts[list], end = starts[list + 1]; place < end; place++) {
    const weight = best[items[place]];
    sum += weight;
    if (weight > most) most = weight;
  }
  return Math.min(sum, most * otherSize);
}
