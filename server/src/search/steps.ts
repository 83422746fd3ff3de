import type { Collection } from "../similarity/collection";
import { taskSuccessors, type Address, type Entry } from "../workflow/entry";
import { link, sourceOf, targetOf, type Link } from "../workflow/links";
import type { Work } from "../workflow/work";
import { bestByEntry, listAt, nameTable, rateTexts } from "./names";

export interface NamedWorkflow extends Address {
  /** Empty if it has none. */
  title: string;
  format: string;
}

export interface Step {
  id: string;
  label: string;
  operation: string;
}

export function namedWorkflow({ path, subworkflow, title, format }: Entry): NamedWorkflow {
  return { path, subworkflow, title, format };
}

export function stepOf(entry: Entry, task: number): Step {
  return { id: entry.ids[task], label: entry.labels[task], operation: entry.operations[task] };
}

/** A name on one line, of at most so many characters. */
export function shortened(name: string, longest: number): string {
  const letters = [...name.replace(/\s+/g, " ")];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : letters.join("");
}

/** A value for each task of a collection's files: the higher of its label's and its operation's. */
export interface StepRatings {
  /** For each entry, the highest among its tasks. */
  best: Float64Array;
  ofTasks(candidate: number): number[];
}

export function* rateSteps(collection: Collection, rate: (name: string) => number): Work<StepRatings> {
  const labels = yield* nameTable(collection, "labels");
  const operations = yield* nameTable(collection, "operations");
  const ofLabels = yield* rateTexts(labels, rate);
  const ofOperations = yield* rateTexts(operations, rate);
  return {
    best: bestByEntry(labels, ofLabels, bestByEntry(operations, ofOperations)),
    ofTasks(candidate) {
      const own = listAt(operations.ofEntry, candidate);
      const values: number[] = [];
      listAt(labels.ofEntry, candidate).forEach((label, task) =>
        values.push(Math.max(ofLabels[label], ofOperations[own[task]])),
      );
      return values;
    },
  };
}

const bypassed = new WeakMap<Entry, Link[]>();

/** The precedes relation, as the links between two tasks among those returned. Most entries' own links will do. */
export function taskLinks(entry: Entry): readonly Link[] {
  if (!passesThroughData(entry)) return entry.links;
  let direct = bypassed.get(entry);
  if (!direct) {
    direct = taskSuccessors(entry).flatMap((targets, source) => targets.map((target) => link(source, target)));
    bypassed.set(entry, direct);
  }
  return direct;
}

/** Whether a node that is no task has a link in and a link out. Such nodes come last, and so do the links from them. */
function passesThroughData({ links, taskCount }: Entry): boolean {
  for (let place = 0; place < links.length; place++) {
    const node = targetOf(links[place]);
    if (node < taskCount) continue;
    for (let later = links.length - 1; later >= 0 && sourceOf(links[later]) >= node; later--) {
      if (sourceOf(links[later]) === node) return true;
    }
  }
  return false;
}
