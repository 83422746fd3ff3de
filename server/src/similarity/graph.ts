import type { Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";
import { graphForms } from "./graph-matching/forms";
import type { Weights } from "./graph-matching/problem";
import { mappingScorer } from "./graph-matching/scorer";
import { graphOf } from "./graph-matching/shape";
import { graphTable } from "./graph-matching/table";
import type { Measure, Scorer } from "./measure";
import { needsAttributes } from "./options";
import { taskTable } from "./tasks";
import { textRows, textTable } from "./texts";

/** An edge scores the mean of its ends. A node counts once, and half again as an end of its part-of edge. */
export const GRAPH_WEIGHTS: Weights = { node: 1.5, end: 0.5, endBase: 0 };

/** Bergmann and Gil's measure: how much of the query's nodes and edges the best mapping finds in the case. */
export const graph: Measure = {
  asymmetric: true,
  *prepare(collection, options) {
    const { entries } = collection;
    const tasks = yield* taskTable(collection, options);
    const others = (yield* textTable(collection, "otherLabels")).ofEntry;
    const titles = yield* textTable(collection, "titles");
    const nameOf = (candidate: number, node: number): number =>
      node < entries[candidate].taskCount
        ? tasks.keys.items[tasks.keys.starts[candidate] + node]
        : others.items[others.starts[candidate] + node - entries[candidate].taskCount];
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
        rows: [...ceilings, ...(yield* textRows(collection, "otherLabels", query))],
        exactTasks: needsAttributes(options.scheme) ? similarities : undefined,
        weights: GRAPH_WEIGHTS,
        // The workflow node, and its half of each mapped part-of edge. A best mapping leaves no pair of nodes free.
        bonus: (candidate) =>
          titleRow[titles.ofEntry.items[candidate]] * (1 + mappedNodes(query, entries[candidate]) / 2),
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
