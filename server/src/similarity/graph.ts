import type { Entry } from "../workflow/entry";
import { inChunks, type Work } from "../workflow/work";
import { graphForms } from "./graph-matching/forms";
import type { Weights } from "./graph-matching/problem";
import { mappingScorer } from "./graph-matching/scorer";
import { graphOf } from "./graph-matching/shape";
import { graphTable } from "./graph-matching/table";
import { ENTRIES_PER_CHUNK } from "./lists";
import type { Measure, Scorer } from "./measure";
import { labelRows, nodeLabels } from "./node-labels";
import { needsAttributes } from "./options";
import { taskTable } from "./tasks";
import { Vocabulary } from "./vocabulary";

/** An edge scores the mean of its ends. A node counts once, and half again as an end of its part-of edge. */
export const GRAPH_WEIGHTS: Weights = { node: 1.5, end: 0.5, endBase: 0 };

/** Bergmann and Gil's measure: how much of the query's nodes and edges the best mapping finds in the case. */
export const graph: Measure = {
  asymmetric: true,
  *prepare(collection, options) {
    const { entries } = collection;
    const tasks = yield* taskTable(collection, options);
    const others = yield* nodeLabels(collection);
    const titles = yield* collection.derived("titles", () => titlesOf(entries));
    const nameOf = (candidate: number, node: number): number =>
      node < entries[candidate].taskCount
        ? tasks.keys.items[tasks.keys.starts[candidate] + node]
        : others.numbers.items[others.numbers.starts[candidate] + node - entries[candidate].taskCount];
    const table = yield* collection.derived(`graphs ${options.scheme} ${options.sameType}`, function* () {
      return yield* graphTable(yield* graphForms(entries, graphOf, nameOf));
    });

    return function* (query): Work<Scorer> {
      const { ceilings, similarities } = yield* tasks.against(query);
      const titleRow = yield* titles.vocabulary.row(query.title);
      const size = 1 + 2 * query.ids.length + query.links.length;
      return mappingScorer(entries, table, {
        query,
        graph: graphOf(query),
        rows: [...ceilings, ...(yield* labelRows(others, query))],
        exactTasks: needsAttributes(options.scheme) ? similarities : undefined,
        weights: GRAPH_WEIGHTS,
        // The workflow node, and its half of each mapped part-of edge. A best mapping leaves no pair of nodes free.
        bonus: (candidate) => titleRow[titles.numbers[candidate]] * (1 + mappedNodes(query, entries[candidate]) / 2),
        size: () => size,
      });
    };
  },
};

export function controlCount(entry: Entry): number {
  return entry.ids.length - entry.taskCount - entry.dataCount;
}

function mappedNodes(a: Entry, b: Entry): number {
  return (
    Math.min(a.taskCount, b.taskCount) + Math.min(a.dataCount, b.dataCount) + Math.min(controlCount(a), controlCount(b))
  );
}

function* titlesOf(entries: readonly Entry[]): Work<{ vocabulary: Vocabulary; numbers: Int32Array }> {
  const vocabulary = new Vocabulary();
  const numbers = new Int32Array(entries.length);
  yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
    for (let candidate = from; candidate < to; candidate++)
      numbers[candidate] = vocabulary.add(entries[candidate].title);
  });
  return { vocabulary, numbers };
}
