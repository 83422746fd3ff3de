import { inChunks, type Work } from "../workflow/work";
import { pairsOf } from "./alignment";
import { pausingAssignment } from "./assignment";
import { matchingCeiling } from "./ceilings";
import { oncePerForm } from "./copies";
import { spread } from "./layering";
import { DistinctLists, ENTRIES_PER_CHUNK, type Lists } from "./lists";
import { jaccard, type Measure, type Scorer } from "./measure";
import { bestOf, taskTable } from "./tasks";

/** Module Sets (MS): the best matching of all tasks, whatever their order. */
export const modules: Measure = {
  *prepare(collection, options) {
    const tasks = yield* taskTable(collection, options);
    const { sets, setOf } = yield* collection.derived(`task sets ${options.scheme} ${options.sameType}`, () =>
      taskSets(tasks.keys),
    );

    return function* (query): Work<Scorer> {
      const { ceilings, similarities } = yield* tasks.against(query);
      const rows = query.taskCount;
      return {
        *bounds() {
          const best = yield* bestOf(ceilings, tasks.keyCount);
          const bounds = new Float64Array(sets.count);
          yield* inChunks(sets.count, 16_384, (from, to) => {
            for (let set = from; set < to; set++) {
              bounds[set] = jaccard(
                matchingCeiling(sets, set, best, rows),
                rows,
                sets.starts[set + 1] - sets.starts[set],
              );
            }
          });
          return spread(bounds, setOf);
        },
        score: oncePerForm(setOf, function* (candidate, floor) {
          const columns = collection.entries[candidate].taskCount;
          // The same ceiling from the query's side: each of its tasks takes its best partner.
          const ceiling = ceilings.reduce((sum, row) => sum + matchingCeiling(sets, setOf[candidate], row, 1), 0);
          const bound = jaccard(Math.min(ceiling, columns), rows, columns);
          if (bound < floor) return { score: bound, proven: true };
          const { matrix, proven } = yield* similarities(candidate);
          const assignment = yield* pausingAssignment(matrix, rows, columns);
          return { score: jaccard(assignment.total, rows, columns), proven: proven && assignment.proven };
        }),
        *explain(candidate) {
          const b = collection.entries[candidate];
          const { matrix } = yield* similarities(candidate);
          const { columnOfRow } = yield* pausingAssignment(matrix, rows, b.taskCount);
          return { mapping: pairsOf({ a: query, b, matrix }, columnOfRow.subarray(0, rows)) };
        },
      };
    };
  },
};

function* taskSets(keys: Lists): Work<{ sets: Lists; setOf: Int32Array }> {
  const sets = new DistinctLists(keys.count, keys.items.length);
  const setOf = new Int32Array(keys.count);
  yield* inChunks(keys.count, ENTRIES_PER_CHUNK, (from, to) => {
    for (let list = from; list < to; list++)
      setOf[list] = sets.add(keys.items, keys.starts[list], keys.starts[list + 1]);
  });
  return { sets: sets.finished(), setOf };
}
