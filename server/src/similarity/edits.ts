import { taskSuccessors, type Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";
import { taskForms } from "./graph-matching/forms";
import type { Weights } from "./graph-matching/problem";
import { mappingScorer } from "./graph-matching/scorer";
import { graphOfTasks, type Graph } from "./graph-matching/shape";
import { graphTable } from "./graph-matching/table";
import type { Measure, Scorer } from "./measure";
import { needsAttributes } from "./options";
import { taskTable } from "./tasks";

/**
 * Against deleting one workflow and adding the other, substituting a task saves twice its similarity, and keeping an
 * edge saves 2. These weights count half of that saving.
 */
const EDIT_WEIGHTS: Weights = { node: 1, end: 0, endBase: 0.5 };

/** Graph Edit Distance (GE), as the share of the two workflows' tasks and task edges that need no edit. */
export const edits: Measure = {
  *prepare(collection, options) {
    const { entries } = collection;
    const tasks = yield* taskTable(collection, options);
    const table = yield* collection.derived(`task graphs ${options.scheme} ${options.sameType}`, function* () {
      return yield* graphTable(yield* taskForms(entries, tasks, taskGraph));
    });

    return function* (query): Work<Scorer> {
      const { ceilings, similarities } = yield* tasks.against(query);
      const graph = taskGraph(query);
      return mappingScorer(entries, table, {
        query,
        graph,
        rows: ceilings,
        exactTasks: needsAttributes(options.scheme) ? similarities : undefined,
        weights: EDIT_WEIGHTS,
        bonus: () => 0,
        size: (candidate) => (sizeOf(graph) + sizeOf(table.graphs[table.formOf[candidate]])) / 2,
      });
    };
  },
};

const taskGraph = (entry: Entry): Graph => graphOfTasks(taskSuccessors(entry));

const sizeOf = ({ kindEnds, links }: Graph): number => kindEnds[0] + links.length;
