import type { Entry } from "../workflow/entry";
import { inChunks, type Work } from "../workflow/work";
import type { Collection } from "./collection";
import { ENTRIES_PER_CHUNK, listsOf, type Lists } from "./lists";
import { Vocabulary } from "./vocabulary";

/** The labels of a collection's data and control nodes, which no task scheme covers. */
export interface NodeLabels {
  vocabulary: Vocabulary;
  /** For each candidate, the labels of the nodes after its tasks. */
  numbers: Lists;
}

export function nodeLabels(collection: Collection): Work<NodeLabels> {
  const { entries } = collection;
  return collection.derived("node labels", function* () {
    const vocabulary = new Vocabulary();
    const numbers = listsOf(
      entries.length,
      (candidate) => entries[candidate].ids.length - entries[candidate].taskCount,
    );
    yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
      for (let candidate = from, place = numbers.starts[from]; candidate < to; candidate++) {
        const { labels, taskCount } = entries[candidate];
        for (let node = taskCount; node < labels.length; node++) numbers.items[place++] = vocabulary.add(labels[node]);
      }
    });
    return { vocabulary, numbers };
  });
}

/** A row of similarities for each of the query's data and control nodes. */
export function* labelRows({ vocabulary }: NodeLabels, query: Entry): Work<Float64Array[]> {
  const rows: Float64Array[] = [];
  for (const label of query.labels.slice(query.taskCount)) rows.push(yield* vocabulary.row(label));
  return rows;
}
