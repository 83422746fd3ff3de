import type { Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";
import type { Collection } from "./collection";
import { filledLists, type Lists } from "./lists";
import { Numbering } from "./numbering";
import { textTable } from "./texts";

/** A way to compare a task with those of a collection. Tasks that it cannot tell apart share a key. */
export interface TaskScheme {
  /** For each candidate, its tasks' keys. */
  keys: Lists;
  keyCount: number;
  /** By key: never below the similarity to this task. */
  ceilings(query: Entry, task: number): Work<Float64Array>;
  /**
   * Where ceilings are not the similarities themselves: lowers a matrix of them, query tasks by candidate tasks, to
   * the true values. False if a work limit was reached.
   */
  refiner?(query: Entry): (candidate: Entry, matrix: Float64Array) => Work<boolean>;
}

export function* textScheme(collection: Collection, field: "labels" | "operations"): Work<TaskScheme> {
  const { vocabulary, ofEntry } = yield* textTable(collection, field);
  return {
    keys: ofEntry,
    keyCount: vocabulary.texts.length,
    ceilings: (query, task) => vocabulary.row(query[field][task]),
  };
}

/** Type preselection: tasks of different type classes score 0. */
export function* sameTypeOnly({ entries }: Collection, scheme: TaskScheme): Work<TaskScheme> {
  const classes = new Numbering<string>();
  const pairs = new Numbering<number>();
  const plainKeys: number[] = [];
  const keyClasses: number[] = [];
  const keys = yield* filledLists(
    entries,
    ({ taskCount }) => taskCount,
    (entry, task, place) => {
      const plainKey = scheme.keys.items[place];
      const typeClass = classes.add(entry.typeClasses[task] ?? "");
      const key = pairs.add(typeClass * scheme.keyCount + plainKey);
      plainKeys[key] = plainKey;
      keyClasses[key] = typeClass;
      return key;
    },
  );
  return {
    keys,
    keyCount: plainKeys.length,
    *ceilings(query, task) {
      const plain = yield* scheme.ceilings(query, task);
      const typeClass = classes.find(query.typeClasses[task] ?? "");
      return new Float64Array(plainKeys.length).map((_, key) =>
        keyClasses[key] === typeClass ? plain[plainKeys[key]] : 0,
      );
    },
    refiner: scheme.refiner,
  };
}
