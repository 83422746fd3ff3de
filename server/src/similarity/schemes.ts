import type { Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";
import { Numbering } from "./numbering";
import { Vocabulary } from "./vocabulary";

/** A way to compare two tasks. All of a collection's tasks are added before any query comes. */
export interface TaskScheme {
  /** The task's key, from 0. */
  add(entry: Entry, task: number): number;
  keyCount(): number;
  /** By key: never below the similarity to this task. */
  ceilings(query: Entry, task: number): Work<Float64Array>;
  /**
   * Where ceilings are not the similarities themselves: lowers a matrix of them, query tasks by candidate tasks, to
   * the true values. False if a work limit was reached.
   */
  refiner?(query: Entry): (candidate: Entry, matrix: Float64Array) => Work<boolean>;
}

export function textScheme(field: "labels" | "operations"): TaskScheme {
  const vocabulary = new Vocabulary();
  return {
    add: (entry, task) => vocabulary.add(entry[field][task]),
    keyCount: () => vocabulary.texts.length,
    ceilings: (query, task) => vocabulary.row(query[field][task]),
  };
}

/** Type preselection: tasks of different type classes score 0. */
export function sameTypeOnly(scheme: TaskScheme): TaskScheme {
  const classes = new Numbering<string>();
  const pairs = new Numbering<string>();
  const plainKeys: number[] = [];
  const keyClasses: number[] = [];
  return {
    add(entry, task) {
      const plainKey = scheme.add(entry, task);
      const typeClass = classes.add(entry.typeClasses[task] ?? "");
      const key = pairs.add(`${plainKey} ${typeClass}`);
      plainKeys[key] = plainKey;
      keyClasses[key] = typeClass;
      return key;
    },
    keyCount: () => plainKeys.length,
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
