import type { Collection } from "../similarity/collection";
import { jaccard } from "../similarity/measure";
import type { Entry } from "../workflow/entry";
import { sourceOf, targetOf, type Link } from "../workflow/links";
import { normalised } from "../workflow/words";
import type { Work } from "../workflow/work";
import { bestEntries, NO_MATCH } from "./best";
import { bestByEntry, nameTable, type NameTable } from "./names";
import { namedWorkflow, stepOf, taskLinks, type NamedWorkflow, type Step } from "./steps";

export interface Counterpart extends NamedWorkflow {
  step: Step;
  score: number;
}

/** A step's score is made of the likeness of the tools, of the labels, and of the steps before and after. */
const TOOL = 0.5;
const LABEL = 0.25;
const NEIGHBOURS = 0.25;
/** Names that are less alike share letters by chance, and count as 0. */
const LEAST_LIKENESS = 0.6;

/** The steps of other files that are most like a task, one from each file. Nothing for a node that is no task. */
export function* counterparts(query: Entry, stepId: string, collection: Collection, top: number): Work<Counterpart[]> {
  const task = query.ids.indexOf(stepId);
  if (task < 0 || task >= query.taskCount) return [];
  const labels = yield* nameTable(collection, "labels");
  const tools = yield* nameTable(collection, "tools");
  const byLabel = yield* likeness(labels, query.labels[task]);
  const byTool = yield* likeness(tools, query.tools[task]);
  const neighbourScore = neighbourScorer(query, task, tools);

  const bounds = bestByEntry(labels, byLabel);
  const bestTools = bestByEntry(tools, byTool);
  for (let candidate = 0; candidate < bounds.length; candidate++) {
    const own = ownScore(bounds[candidate], bestTools[candidate]);
    bounds[candidate] = own > 0 ? own + NEIGHBOURS : 0;
  }

  const bestTasks = new Map<number, number>();
  const ranked = yield* bestEntries(collection, bounds, top, (candidate) => {
    const entry = collection.entries[candidate];
    if (entry.path === query.path) return NO_MATCH;
    const links = taskLinks(entry);
    const first = labels.ofEntry.starts[candidate];
    let best = NO_MATCH;
    for (let other = 0; other < entry.taskCount; other++) {
      const place = first + other;
      const own = ownScore(byLabel[labels.ofEntry.items[place]], byTool[tools.ofEntry.items[place]]);
      if (own === 0 || own + NEIGHBOURS <= best) continue;
      const score = own + NEIGHBOURS * neighbourScore(links, other, first, entry.taskCount);
      if (score > best) bestTasks.set(candidate, other);
      best = Math.max(best, score);
    }
    return best;
  });
  return ranked.map(({ entry, candidate, score }) => ({
    ...namedWorkflow(entry),
    step: stepOf(entry, bestTasks.get(candidate) as number),
    score,
  }));
}

const ownScore = (label: number, tool: number): number => LABEL * label + TOOL * tool;

function* likeness({ vocabulary }: NameTable, name: string): Work<Float64Array> {
  return (yield* vocabulary.row(name)).map((value) => (value < LEAST_LIKENESS ? 0 : value));
}

/** The Jaccard index of two tasks' neighbours, each known by its tool and by whether it comes before or after. */
function neighbourScorer(
  query: Entry,
  task: number,
  { numberOf, ofEntry }: NameTable,
): (links: readonly Link[], other: number, firstPlace: number, taskCount: number) => number {
  // Tools that the collection lacks get numbers of their own, below 0.
  const unknown: string[] = [];
  const numberInQuery = (neighbour: number): number => {
    const name = normalised(query.tools[neighbour]);
    if (numberOf(name) < 0) unknown.push(name);
    return numberOf(name) < 0 ? -1 - unknown.indexOf(name) : numberOf(name);
  };
  const ofQuery = new Set(neighboursOf(taskLinks(query), task, query.taskCount, numberInQuery));
  return (links, other, firstPlace, taskCount) => {
    const found = neighboursOf(links, other, taskCount, (neighbour) => ofEntry.items[firstPlace + neighbour]);
    let shared = 0;
    for (const neighbour of found) if (ofQuery.has(neighbour)) shared++;
    return ofQuery.size + found.length === 0 ? 1 : jaccard(shared, ofQuery.size, found.length);
  };
}

/** Twice the number of each neighbour's tool, plus one if it comes after. Without repeats. */
function neighboursOf(
  links: readonly Link[],
  task: number,
  taskCount: number,
  toolOf: (task: number) => number,
): number[] {
  const found: number[] = [];
  for (const packed of links) {
    const after = sourceOf(packed) === task;
    if (after === (targetOf(packed) === task)) continue;
    const neighbour = after ? targetOf(packed) : sourceOf(packed);
    if (neighbour >= taskCount) continue;
    const key = 2 * toolOf(neighbour) + Number(after);
    if (!found.includes(key)) found.push(key);
  }
  return found;
}
