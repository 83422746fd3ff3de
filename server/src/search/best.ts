import type { Collection } from "../similarity/collection";
import type { Work } from "../workflow/work";
import { topK, type Ranked } from "./top-k";

/** Any score that is to be left out. */
export const NO_MATCH = -1;

/**
 * The best of the entries whose bound is above 0, ties by path. Bounds are at most 1. They are the scores too, unless
 * `score` is given.
 */
export function* bestEntries(
  { entries }: Collection,
  bounds: Float64Array,
  top: number,
  score = (candidate: number): number => bounds[candidate],
): Work<Ranked[]> {
  const scorer = {
    *score(candidate: number) {
      return { score: score(candidate), proven: true };
    },
  };
  return (yield* topK(scorer, entries, { top, bounds, candidates: placesAboveZero(bounds) })).ranked;
}

function placesAboveZero(values: Float64Array): Int32Array {
  const places = new Int32Array(values.length);
  let count = 0;
  for (let place = 0; place < values.length; place++) if (values[place] > 0) places[count++] = place;
  return places.subarray(0, count);
}
