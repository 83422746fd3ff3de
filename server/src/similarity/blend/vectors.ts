import type { Entry } from "../../workflow/entry";
import { finish, inChunks, type Work } from "../../workflow/work";
import type { Collection } from "../collection";
import { ENTRIES_PER_CHUNK, inverted, type Lists } from "../lists";
import type { Bags } from "./bags";
import { wordRarity } from "./rarity";
import { FIELDS, termTable, type Field, type TermTable } from "./terms";

/** One field of a collection as TF-IDF vectors of length 1. */
export interface Space {
  vectors: Lists & { values: Float64Array };
  /** The same by term. */
  postings: Lists & { values: Float64Array };
}

/** A query's vector in a space. Terms that the space lacks have counted towards its length, and are left out. */
export interface Probe {
  space: Space;
  weights: Map<number, number>;
  empty: boolean;
}

export interface WordSpaces {
  spaces: Record<Field, Space>;
  probes(query: Entry): Record<Field, Probe>;
}

export function wordSpaces(collection: Collection): Work<WordSpaces> {
  const tableOf = (owner: Collection): Work<TermTable> => owner.derived("terms", () => termTable(owner.entries));
  return collection.derived("word spaces", function* () {
    const table = yield* tableOf(collection);
    const background = yield* tableOf(collection.background);
    const weights = termWeights(table, background);
    const spaces = {} as Record<Field, Space>;
    for (const field of FIELDS) {
      const values = yield* unitVectors(table.bags[field], weights);
      spaces[field] = {
        vectors: { ...table.bags[field], values },
        postings: yield* inverted(table.bags[field], weights.length, { values }),
      };
    }
    return {
      spaces,
      probes(query) {
        const own = finish(termTable([query]));
        const ownWeights = termWeights(own, background);
        const probeOf = (field: Field): Probe => {
          const values = finish(unitVectors(own.bags[field], ownWeights));
          const probe = { space: spaces[field], weights: new Map<number, number>(), empty: values.length === 0 };
          own.bags[field].items.forEach((term, place) =>
            probe.weights.set(table.terms.find(own.terms.keys[term]), values[place]),
          );
          probe.weights.delete(-1);
          return probe;
        };
        return { annotations: probeOf("annotations"), steps: probeOf("steps"), all: probeOf("all") };
      },
    };
  });
}

export function isEmpty({ vectors }: Space, candidate: number): boolean {
  return vectors.starts[candidate] === vectors.starts[candidate + 1];
}

export function cosine({ space, weights }: Probe, candidate: number): number {
  const { starts, items, values } = space.vectors;
  let sum = 0;
  for (let place = starts[candidate]; place < starts[candidate + 1]; place++)
    sum += values[place] * (weights.get(items[place]) ?? 0);
  return sum;
}

/** With every candidate. */
export function* cosines({ space, weights }: Probe): Work<Float64Array> {
  const sums = new Float64Array(space.vectors.count);
  for (const [term, weight] of weights) {
    addPostings(space, term, weight, sums);
    yield;
  }
  return sums;
}

function addPostings(
  { postings: { starts, items, values } }: Space,
  term: number,
  weight: number,
  sums: Float64Array,
): void {
  for (let place = starts[term], end = starts[term + 1]; place < end; place++)
    sums[items[place]] += weight * values[place];
}

function termWeights(table: TermTable, background: TermTable): Float64Array {
  return Float64Array.from(table.terms.keys, (term, number) => {
    const holders = background.holders[table === background ? number : background.terms.find(term)] ?? 0;
    return wordRarity(holders, background.files);
  });
}

/** A term weighs by the root of its count: ten uses of a tool are not ten topics. */
function* unitVectors({ count, starts, items, counts }: Bags, weights: Float64Array): Work<Float64Array> {
  const values = new Float64Array(items.length);
  yield* inChunks(count, 8 * ENTRIES_PER_CHUNK, (from, to) => {
    for (let bag = from; bag < to; bag++) {
      let squares = 0;
      for (let place = starts[bag]; place < starts[bag + 1]; place++) {
        values[place] = Math.sqrt(counts[place]) * weights[items[place]];
        squares += values[place] * values[place];
      }
      const length = Math.sqrt(squares);
      for (let place = starts[bag]; place < starts[bag + 1]; place++) values[place] /= length;
    }
  });
  return values;
}
