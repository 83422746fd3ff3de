import type { Collection } from "../similarity/collection";
import { ENTRIES_PER_CHUNK, inverted, listsOf, type Lists } from "../similarity/lists";
import { Vocabulary } from "../similarity/vocabulary";
import type { Entry } from "../workflow/entry";
import { normalised } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";

/** One sort of text of a collection, such as its labels or its titles, and who has each. */
export interface NameTable {
  vocabulary: Vocabulary;
  /** For each entry, the numbers of its texts, in order. */
  ofEntry: Lists;
  /** For each text, the entries that have it, in order and as often as they do. */
  holders: Lists;
  /** In any letter case. -1 if no entry has the text. */
  numberOf(text: string): number;
}

/** How many texts of a sort an entry has, and each of them. Tasks of embedded subworkflows count in their files alone. */
const FIELDS = {
  labels: { count: ownTasks, text: (entry, at) => entry.labels[at] },
  operations: { count: ownTasks, text: (entry, at) => entry.operations[at] },
  tools: { count: ownTasks, text: (entry, at) => entry.tools[at] },
  titles: { count: () => 1, text: (entry) => entry.title },
  tags: { count: (entry) => entry.tags.length, text: (entry, at) => entry.tags[at] },
  words: { count: (entry) => entry.words.length, text: (entry, at) => entry.words[at] },
  stepWords: {
    count: (entry) => (entry.subworkflow === undefined ? entry.stepWords.length : 0),
    text: (entry, at) => entry.stepWords[at],
  },
} satisfies Record<string, { count(entry: Entry): number; text(entry: Entry, at: number): string }>;

export type Field = keyof typeof FIELDS;

export function nameTable(collection: Collection, field: Field): Work<NameTable> {
  const { entries } = collection;
  const { count, text } = FIELDS[field];
  return collection.derived(`names ${field}`, function* () {
    const vocabulary = new Vocabulary();
    const ofEntry = listsOf(entries.length, (candidate) => count(entries[candidate]));
    const { starts, items } = ofEntry;
    const numbers = new Map<string, number>();
    yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
      for (let candidate = from; candidate < to; candidate++) {
        for (let place = starts[candidate]; place < starts[candidate + 1]; place++) {
          items[place] = vocabulary.add(text(entries[candidate], place - starts[candidate]));
        }
      }
      while (numbers.size < vocabulary.texts.length) numbers.set(vocabulary.texts[numbers.size], numbers.size);
    });
    const holders = yield* inverted(ofEntry, numbers.size);
    return { vocabulary, ofEntry, holders, numberOf: (name) => numbers.get(normalised(name)) ?? -1 };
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

function ownTasks(entry: Entry): number {
  return entry.subworkflow === undefined ? entry.taskCount : 0;
}
