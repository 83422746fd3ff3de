import type { Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";
import type { Collection } from "./collection";
import { filledLists, type Lists } from "./lists";
import { Vocabulary } from "./vocabulary";

/** One sort of text of a collection, such as its labels or its titles, as numbers. */
export interface TextTable {
  vocabulary: Vocabulary;
  /** For each entry, the numbers of its texts, in order. */
  ofEntry: Lists;
}

/** How many texts of a sort an entry has, and each of them. */
const FIELDS = {
  labels: { count: (entry) => entry.taskCount, text: (entry, at) => entry.labels[at] },
  operations: { count: (entry) => entry.taskCount, text: (entry, at) => entry.operations[at] },
  tools: { count: (entry) => entry.taskCount, text: (entry, at) => entry.tools[at] },
  /** Of the data nodes, and then of the control nodes. */
  otherLabels: {
    count: (entry) => entry.ids.length - entry.taskCount,
    text: (entry, at) => entry.labels[entry.taskCount + at],
  },
  titles: { count: () => 1, text: (entry) => entry.title },
  tags: { count: (entry) => entry.tags.length, text: (entry, at) => entry.tags[at] },
  words: { count: (entry) => entry.words.length, text: (entry, at) => entry.words[at] },
  stepWords: { count: (entry) => entry.stepWords.length, text: (entry, at) => entry.stepWords[at] },
} satisfies Record<string, { count(entry: Entry): number; text(entry: Entry, at: number): string }>;

export type Field = keyof typeof FIELDS;

export function textTable(collection: Collection, field: Field): Work<TextTable> {
  const { entries } = collection;
  const { count, text } = FIELDS[field];
  return collection.derived(`texts ${field}`, function* () {
    const vocabulary = new Vocabulary();
    const ofEntry = yield* filledLists(entries, count, (entry, at) => vocabulary.add(text(entry, at)));
    return { vocabulary, ofEntry };
  });
}

/** For each of the query's texts of this sort, its similarity to each of the collection's. */
export function* textRows(collection: Collection, field: Field, query: Entry): Work<Float64Array[]> {
  const { vocabulary } = yield* textTable(collection, field);
  const { count, text } = FIELDS[field];
  const rows: Float64Array[] = [];
  for (let at = 0; at < count(query); at++) rows.push(yield* vocabulary.row(text(query, at)));
  return rows;
}
