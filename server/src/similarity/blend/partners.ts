import type { Entry } from "../../workflow/entry";
import { normalised } from "../../workflow/words";
import type { Work } from "../../workflow/work";
import type { ToolTable } from "./tools";

/** A task of the query, as a match for one tool. */
export interface Partner {
  task: number;
  likeness: number;
  /** The likeness times the lesser of the two weights. */
  worth: number;
}

/** The query's tasks that are like each tool of a collection. */
export interface Partners {
  /** By task of the query. */
  weights: number[];
  of(tool: number): Partner[];
  /** Every tool that has a partner. That takes a pass over all tools, which scoring a few candidates does not need. */
  all(): Work<Map<number, Partner[]>>;
}

const NO_PARTNERS: Partner[] = [];

export function partnersIn(query: Entry, table: ToolTable): Partners {
  const names = query.tools.slice(0, query.taskCount);
  const weights = names.map(table.weightOf);
  const tasksByName = new Map<string, number[]>();
  for (const [task, name] of names.map(normalised).entries()) {
    if (!tasksByName.get(name)?.push(task)) tasksByName.set(name, [task]);
  }
  const partnersAt = (tasks: number[], tool: number, likeness: number): Partner[] =>
    likeness > 0
      ? tasks.map((task) => ({ task, likeness, worth: likeness * Math.min(weights[task], table.weights[tool]) }))
      : NO_PARTNERS;
  let known = new Map<number, Partner[]>();
  let complete = false;
  return {
    weights,
    of(tool) {
      let partners = known.get(tool);
      if (partners || complete) return partners ?? NO_PARTNERS;
      partners = [];
      for (const [name, tasks] of tasksByName) partners.push(...partnersAt(tasks, tool, table.likeness(name, tool)));
      known.set(tool, partners);
      return partners;
    },
    *all() {
      const found = new Map<number, Partner[]>();
      for (const [name, tasks] of tasksByName) {
        for (const { tool, likeness } of yield* table.neighbours(name)) {
          const partners = partnersAt(tasks, tool, likeness);
          if (!found.get(tool)?.push(...partners)) found.set(tool, partners);
        }
      }
      complete = true;
      return (known = found);
    },
  };
}
