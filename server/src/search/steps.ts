import type { Collection } from "../similarity/collection";
import { ENTRIES_PER_CHUNK, inverted, listsOf, type Lists } from "../similarity/lists";
import { Vocabulary } from "../similarity/vocabulary";
import { taskSuccessors, type Entry } from "../workflow/entry";
import { link, sourceOf, targetOf, type Link } from "../workflow/links";
import { normalised } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";

export interface Step {
  id: string;
  label: string;
  operation: string;
}

/** The tasks of a collection's files. Embedded subworkflows have none here, since their files hold them inlined. */
export interface StepTable {
  /** Labels and operations alike. */
  names: Vocabulary;
  /** For each entry, its tasks' labels, as numbers of `names`. */
  labels: Lists;
  operations: Lists;
  /** For each name, the entries that have it as a label, in order and once for each such task. */
  withLabel: Lists;
  withOperation: Lists;
}

export function stepTable(collection: Collection): Work<StepTable> {
  const { entries } = collection;
  return collection.derived("steps", function* () {
    const names = new Vocabulary();
    const labels = listsOf(entries.length, (at) => (entries[at].subworkflow === undefined ? entries[at].taskCount : 0));
    const operations = { ...labels, items: new Int32Array(labels.items.length) };
    yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
      for (let candidate = from; candidate < to; candidate++) {
        const entry = entries[candidate];
        for (let task = 0, place = labels.starts[candidate]; place < labels.starts[candidate + 1]; task++, place++) {
          labels.items[place] = names.add(entry.labels[task]);
          operations.items[place] =
            entry.operations === entry.labels ? labels.items[place] : names.add(entry.operations[task]);
        }
      }
    });
    const withLabel = yield* inverted(labels, names.texts.length);
    return { names, labels, operations, withLabel, withOperation: yield* inverted(operations, names.texts.length) };
  });
}

/** The number of a label or an operation, in any letter case. -1 if no task has it. */
export function nameNumber({ names }: StepTable, name: string): number {
  return names.texts.indexOf(normalised(name));
}

/** Empty for -1. */
export function listAt({ starts, items }: Lists, list: number): Int32Array {
  return list < 0 ? items.subarray(0, 0) : items.subarray(starts[list], starts[list + 1]);
}

export function stepOf(entry: Entry, task: number): Step {
  return { id: entry.ids[task], label: entry.labels[task], operation: entry.operations[task] };
}

const bypassed = new WeakMap<Entry, Link[]>();

/** The precedes relation, as the links between tasks among those returned. Most entries' own links will do. */
export function taskLinks(entry: Entry): readonly Link[] {
  const { links, taskCount } = entry;
  if (!links.some((packed) => targetOf(packed) >= taskCount && leadsOn(links, targetOf(packed)))) return links;
  let direct = bypassed.get(entry);
  if (!direct) {
    direct = taskSuccessors(entry).flatMap((targets, source) => targets.map((target) => link(source, target)));
    bypassed.set(entry, direct);
  }
  return direct;
}

function leadsOn(links: readonly Link[], node: number): boolean {
  // Links are in order of source, and the nodes that are no tasks come last.
  for (let place = links.length - 1; place >= 0 && sourceOf(links[place]) >= node; place--) {
    if (sourceOf(links[place]) === node) return true;
  }
  return false;
}
