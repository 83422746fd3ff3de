import type { Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";
import { attributeScheme } from "./attributes";
import type { Collection } from "./collection";
import type { Lists } from "./lists";
import { needsAttributes, type MeasureOptions } from "./options";
import { sameTypeOnly, textScheme, type TaskScheme } from "./schemes";

/** A collection's tasks under one scheme. */
export interface TaskTable extends Pick<TaskScheme, "keys" | "keyCount"> {
  against(query: Entry): Work<QueryTasks>;
}

export interface QueryTasks {
  /** By query task and key: never below the similarity, and equal to it under `label` and `operation`. Read only. */
  ceilings: Float64Array[];
  similarities(candidate: number): Work<TaskSimilarities>;
}

export interface TaskSimilarities {
  /** A row for each task of the query, and a column for each of the candidate. */
  matrix: Float64Array;
  proven: boolean;
}

export type TaskOptions = Pick<MeasureOptions, "scheme" | "sameType">;

export function taskTable(collection: Collection, { scheme, sameType }: TaskOptions): Work<TaskTable> {
  return collection.derived(`tasks ${scheme} ${sameType}`, function* () {
    const plain = yield* needsAttributes(scheme)
      ? attributeScheme(collection, scheme === "weighted")
      : textScheme(collection, scheme === "label" ? "labels" : "operations");
    return tableOf(collection.entries, sameType ? yield* sameTypeOnly(collection, plain) : plain);
  });
}

/** For each key, its best similarity to any of the given query tasks. */
export function* bestOf(rows: readonly Float64Array[], keyCount: number): Work<Float64Array> {
  const distinct = new Set(rows);
  if (distinct.size === 1) return rows[0];
  const best = new Float64Array(keyCount);
  for (const row of distinct) {
    raise(best, row);
    yield;
  }
  return best;
}

function raise(best: Float64Array, row: Float64Array): void {
  for (let key = 0; key < best.length; key++) if (row[key] > best[key]) best[key] = row[key];
}

function tableOf(entries: readonly Entry[], scheme: TaskScheme): TaskTable {
  const { keys, keyCount } = scheme;
  return {
    keys,
    keyCount,
    *against(query) {
      const ceilings: Float64Array[] = [];
      for (let task = 0; task < query.taskCount; task++) ceilings.push(yield* scheme.ceilings(query, task));
      const refine = scheme.refiner?.(query);
      return {
        ceilings,
        *similarities(candidate) {
          const matrix = gathered(ceilings, keys, candidate);
          return { matrix, proven: refine ? yield* refine(entries[candidate], matrix) : true };
        },
      };
    },
  };
}

function gathered(rows: Float64Array[], { starts, items }: Lists, candidate: number): Float64Array {
  const matrix = new Float64Array(rows.length * (starts[candidate + 1] - starts[candidate]));
  let cell = 0;
  for (const row of rows) {
    for (let place = starts[candidate]; place < starts[candidate + 1]; place++) matrix[cell++] = row[items[place]];
  }
  return matrix;
}
