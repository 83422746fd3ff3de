import { inChunks, type Work } from "../workflow/work";
import type { Collection } from "./collection";
import { DistinctLists, ENTRIES_PER_CHUNK, type Lists } from "./lists";

/** A collection's layers, without repeats: most real layers, and half of all real workflows, occur more than once. */
export interface Layerings {
  /** Each distinct layer, as task keys. */
  layers: Lists;
  /** Each distinct sequence of layers, as numbers of `layers`. */
  layerings: Lists;
  /** By candidate. */
  layeringOf: Int32Array;
}

/** `keys` has each candidate's task keys. */
export function* layeringsOf({ entries }: Collection, keys: Lists): Work<Layerings> {
  const layerCount = entries.reduce((sum, entry) => sum + entry.layerEnds.length, 0);
  const layers = new DistinctLists(layerCount, keys.items.length);
  const layerings = new DistinctLists(entries.length, layerCount);
  const layeringOf = new Int32Array(entries.length);
  const sequence = new Int32Array(entries.reduce((most, entry) => Math.max(most, entry.layerEnds.length), 0));
  yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
    for (let candidate = from; candidate < to; candidate++) {
      const { layerEnds } = entries[candidate];
      const first = keys.starts[candidate];
      for (let layer = 0, start = 0; layer < layerEnds.length; start = layerEnds[layer++]) {
        sequence[layer] = layers.add(keys.items, first + start, first + layerEnds[layer]);
      }
      layeringOf[candidate] = layerings.add(sequence, 0, layerEnds.length);
    }
  });
  return { layers: layers.finished(), layerings: layerings.finished(), layeringOf };
}

/** Gives each candidate the value of the distinct list that it has. */
export function spread(values: Float64Array, listOf: Int32Array): Float64Array {
  const byCandidate = new Float64Array(listOf.length);
  for (let candidate = 0; candidate < listOf.length; candidate++) byCandidate[candidate] = values[listOf[candidate]];
  return byCandidate;
}
