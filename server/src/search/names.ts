import type { Collection } from "../similarity/collection";
import { inverted, type Lists } from "../similarity/lists";
import { textTable, type Field, type TextTable } from "../similarity/texts";
import { inChunks, type Work } from "../workflow/work";

/** One sort of text of a collection, and who has each. */
export interface NameTable extends TextTable {
  /** For each text, the entries that have it, in order and as often as they do. */
  holders: Lists;
  /** In any letter case. -1 if no entry has the text. */
  numberOf(text: string): number;
}

/** What an embedded subworkflow has of its own. Its steps count in its file alone. */
const HEADINGS: Field[] = ["titles", "tags", "words"];

export function nameTable(collection: Collection, field: Field): Work<NameTable> {
  const { entries } = collection;
  return collection.derived(`names ${field}`, function* () {
    const { vocabulary, ofEntry } = yield* textTable(collection, field);
    const kept = HEADINGS.includes(field)
      ? undefined
      : (candidate: number) => entries[candidate].subworkflow === undefined;
    const holders = yield* inverted(ofEntry, vocabulary.texts.length, { kept });
    return { vocabulary, ofEntry, holders, numberOf: (name) => vocabulary.find(name) };
  });
}

/** Empty for -1. */
export function listAt({ starts, items }: Lists, list: number): Int32Array {
  return list < 0 ? items.subarray(0, 0) : items.subarray(starts[list], starts[list + 1]);
}

/** A value for each text of the table, which is given in its normalised form. */
export function* rateTexts({ vocabulary }: NameTable, rate: (text: string) => number): Work<Float64Array> {
  const values = new Float64Array(vocabulary.texts.length);
  yield* inChunks(values.length, TEXTS_PER_CHUNK, (from, to) => {
    for (let number = from; number < to; number++) values[number] = rate(vocabulary.texts[number]);
  });
  return values;
}

/** For each entry, the highest value among its texts, or the one that it has in `best` already. */
export function bestByEntry(
  { ofEntry, holders: { starts, items } }: NameTable,
  values: Float64Array,
  best: Float64Array = new Float64Array(ofEntry.count),
): Float64Array {
  for (let number = 0; number < values.length; number++) {
    const value = values[number];
    if (value === 0) continue;
    for (let place = starts[number]; place < starts[number + 1]; place++) {
      if (value > best[items[place]]) best[items[place]] = value;
    }
  }
  return best;
}

const TEXTS_PER_CHUNK = 8192;
