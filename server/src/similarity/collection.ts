import type { Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";

/** A snapshot of the index. Measures address its entries by position, and hang their tables on it. */
export class Collection {
  /** The collection that says how rare a step or a word is. */
  readonly background: Collection;
  private readonly tables = new Map<string, Table>();

  constructor(
    readonly entries: readonly Entry[],
    background?: Collection,
  ) {
    this.background = background ?? this;
  }

  /** Builds a table once. A request that needs it while it is half built carries on from where the last one paused. */
  *derived<Result>(key: string, build: () => Work<Result>): Work<Result> {
    let table = this.tables.get(key);
    if (!table) this.tables.set(key, (table = { building: build() }));
    while (table.building) {
      try {
        const step = table.building.next();
        if (step.done) Object.assign(table, { building: undefined, result: step.value });
      } catch (error) {
        this.tables.delete(key);
        table.building = failing(error);
        throw error;
      }
      if (table.building) yield;
    }
    return table.result as Result;
  }
}

interface Table {
  building?: Work<unknown>;
  result?: unknown;
}

function* failing(error: unknown): Work<never> {
  throw error;
}
