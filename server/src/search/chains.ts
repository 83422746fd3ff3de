import type { Collection } from "../similarity/collection";
import type { Entry } from "../workflow/entry";
import { successorLists } from "../workflow/links";
import { normalised } from "../workflow/words";
import type { Work } from "../workflow/work";
import { rateSteps, type StepRatings } from "./steps";

export interface ChainSearch {
  /** Whether an entry has a step for each term, in whatever order. */
  mayHave(candidate: number): boolean;
  /** The chain with the fewest steps in its gaps. */
  shortestIn(candidate: number): Chain | undefined;
}

export interface Chain {
  /** One for each term. */
  tasks: number[];
  /** With the tasks in its gaps. */
  length: number;
}

/** Looks for steps of which each leads to the next, through any others. A term is a part of a label or an operation. */
export function* chainSearch(collection: Collection, terms: string[]): Work<ChainSearch> {
  const ratings: StepRatings[] = [];
  for (const term of terms.map(normalised)) {
    ratings.push(yield* rateSteps(collection, (name) => Number(name.includes(term))));
  }
  return {
    mayHave: (candidate) => ratings.every(({ best }) => best[candidate] > 0),
    shortestIn: (candidate) =>
      shortestChain(
        collection.entries[candidate],
        ratings.map(({ ofTasks }) => ofTasks(candidate)),
      ),
  };
}

/** A node on a path, and the tasks on that path that were taken for the terms so far. */
interface Visit {
  node: number;
  tasks: number[];
}

/** Breadth first over pairs of a node and the number of terms found. `matches` is by term and task. */
function shortestChain(entry: Entry, matches: number[][]): Chain | undefined {
  const nodeCount = entry.ids.length;
  const successors = successorLists(nodeCount, entry.links);
  const seen = new Uint8Array(nodeCount * (matches.length + 1));
  let level: Visit[] = [];
  matches[0].forEach((value, node) => value > 0 && level.push({ node, tasks: [node] }));
  for (let length = 1; level.length > 0; length++) {
    const next: Visit[] = [];
    for (const { node, tasks } of level) {
      if (tasks.length === matches.length) return { tasks, length };
      for (const target of successors[node]) {
        // Taking a match at once never makes a path longer.
        const taken = matches[tasks.length][target] > 0 && target !== tasks[tasks.length - 1];
        const state = (tasks.length + Number(taken)) * nodeCount + target;
        if (seen[state]) continue;
        seen[state] = 1;
        // Data and control nodes add nothing to the length.
        (target < entry.taskCount ? next : level).push({ node: target, tasks: taken ? [...tasks, target] : tasks });
      }
    }
    level = next;
  }
  return undefined;
}
