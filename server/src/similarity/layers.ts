import type { Entry } from "../workflow/entry";
import { inChunks, type Work } from "../workflow/work";
import { alignmentOf, layerMatrix, layerSize, layerStart, type LayerMatrix, type TaskMatrix } from "./alignment";
import { matchingCeiling } from "./ceilings";
import { oncePerForm } from "./copies";
import { layeringsOf, spread, type Layerings } from "./layering";
import type { Lists } from "./lists";
import { jaccard, type Measure, type Scorer } from "./measure";
import { nonCrossingPairs, nonCrossingWeight } from "./non-crossing";
import { scratchSpace } from "./scratch";
import { bestOf, taskTable } from "./tasks";

/** Layer Decomposition (LD): match the tasks of each pair of layers, then the layers without crossing. */
export const layers: Measure = {
  *prepare(collection, options) {
    const tasks = yield* taskTable(collection, options);
    const table = yield* collection.derived(`layerings ${options.scheme} ${options.sameType}`, () =>
      layeringsOf(collection, tasks.keys),
    );

    return function* (query): Work<Scorer> {
      const { ceilings, similarities } = yield* tasks.against(query);
      const sizes = query.layerEnds.map((_, layer) => layerSize(query, layer));
      const bestByLayer: Float64Array[] = [];
      for (const [layer, end] of query.layerEnds.entries()) {
        bestByLayer.push(yield* bestOf(ceilings.slice(layerStart(query, layer), end), tasks.keyCount));
      }

      function* matched(candidate: number): Work<LayerMatrix & { tasks: TaskMatrix }> {
        const b = collection.entries[candidate];
        const { matrix, proven } = yield* similarities(candidate);
        const pair = { a: query, b, matrix };
        const result = yield* layerMatrix(pair, (weight, layerA, layerB) =>
          jaccard(weight, sizes[layerA], layerSize(b, layerB)),
        );
        return { tasks: pair, weights: result.weights, proven: proven && result.proven };
      }

      return {
        *bounds() {
          return yield* unorderedBounds(table, yield* bestOf(bestByLayer, tasks.keyCount), sizes);
        },
        score: oncePerForm(table.layeringOf, function* (candidate, floor) {
          const bound = floor > 0 ? orderedBound(table, table.layeringOf[candidate], bestByLayer, sizes) : 1;
          if (bound < floor) return { score: bound, proven: true };
          const { weights, proven } = yield* matched(candidate);
          return { score: scoreOf(weights, query, collection.entries[candidate], options.mismatchAllowance), proven };
        }),
        *explain(candidate) {
          const { tasks: pair, weights } = yield* matched(candidate);
          return { alignment: alignmentOf(pair, weights) };
        },
      };
    };
  },
};

function scoreOf(weights: Float64Array, a: Entry, b: Entry, mismatchAllowance: number): number {
  const [rows, columns] = [a.layerEnds.length, b.layerEnds.length];
  const larger = Math.max(rows, columns, 1);
  const unmatched = mismatchAllowance < 1 ? larger - nonCrossingPairs(weights, rows, columns).length : 0;
  const penalty = Math.max(0, unmatched / larger - mismatchAllowance);
  return jaccard(nonCrossingWeight(weights, rows, columns), rows, columns) * (1 - penalty);
}

/** Bounds every candidate in one pass, by letting each of its layers take the best that any query layer could give. */
function* unorderedBounds(
  { layers, layerings, layeringOf }: Layerings,
  best: Float64Array,
  sizes: number[],
): Work<Float64Array> {
  const distinctSizes = [...new Set(sizes)].sort((a, b) => a - b);
  const ofLayers = new Float64Array(layers.count);
  yield* inChunks(layers.count, 32_768, (from, to) => boundLayers(layers, from, to, best, distinctSizes, ofLayers));
  const ofLayerings = new Float64Array(layerings.count);
  yield* inChunks(layerings.count, 32_768, (from, to) => {
    for (let layering = from; layering < to; layering++) {
      const count = layerings.starts[layering + 1] - layerings.starts[layering];
      ofLayerings[layering] = jaccard(
        matchingCeiling(layerings, layering, ofLayers, sizes.length),
        sizes.length,
        count,
      );
    }
  });
  return spread(ofLayerings, layeringOf);
}

/** `matchingCeiling` for each size of a query layer, without reading the layer again for each. */
function boundLayers(
  { starts, items }: Lists,
  from: number,
  to: number,
  best: Float64Array,
  sizes: number[],
  bounds: Float64Array,
): void {
  for (let layer = from; layer < to; layer++) {
    const start = starts[layer];
    const end = starts[layer + 1];
    let sum = 0;
    let most = 0;
    for (let place = start; place < end; place++) {
      const weight = best[items[place]];
      sum += weight;
      if (weight > most) most = weight;
    }
    let bound = 0;
    for (let index = 0; index < sizes.length; index++) {
      const matched = most * sizes[index];
      const score = jaccard(matched < sum ? matched : sum, sizes[index], end - start);
      if (score > bound) bound = score;
      // A still larger query layer adds to the denominator alone.
      if (matched >= sum) break;
    }
    bounds[layer] = bound;
  }
}

const pairBounds = scratchSpace();

/** The measure itself, with a ceiling in place of each assignment. Few candidates get past it. */
function orderedBound(
  { layers, layerings }: Layerings,
  layering: number,
  bestByLayer: Float64Array[],
  sizes: number[],
): number {
  const first = layerings.starts[layering];
  const columns = layerings.starts[layering + 1] - first;
  const matrix = pairBounds(sizes.length * columns);
  for (let column = 0; column < columns; column++) {
    const layer = layerings.items[first + column];
    const size = layers.starts[layer + 1] - layers.starts[layer];
    for (let row = 0; row < sizes.length; row++) {
      matrix[row * columns + column] = jaccard(
        matchingCeiling(layers, layer, bestByLayer[row], sizes[row]),
        sizes[row],
        size,
      );
    }
  }
  return jaccard(nonCrossingWeight(matrix, sizes.length, columns), sizes.length, columns);
}
