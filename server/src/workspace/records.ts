import { isDeepStrictEqual } from "node:util";
import { entriesOf, NONE, type Entry } from "../workflow/entry";
import type { Problem } from "../workflow/model";
import { compareTexts } from "../workflow/words";
import { isWithin, type Stamp } from "./disk";
import { wholeFileError, type Dependency, type SourceReading } from "./sources";

/** All that the index keeps of one file. A file that is no workflow has a record too, so that it is read only once. */
export interface FileRecord {
  path: string;
  stamp: Stamp;
  /** The file's own name, if `path` is another. */
  target: string | undefined;
  format: string | undefined;
  entries: readonly Entry[];
  problems: readonly Problem[];
  dependencies: readonly Dependency[];
  stale: boolean;
}

export function recordOf(
  path: string,
  target: string | undefined,
  reading: SourceReading,
  withAttributes: boolean,
): FileRecord {
  const { stamp, format, workflow, stale } = reading;
  // Cloned, since a slice of the file's text would keep all of it alive.
  let problems = reading.problems.length > 0 ? structuredClone(reading.problems) : NONE;
  const dependencies = reading.dependencies.length > 0 ? structuredClone(reading.dependencies) : NONE;
  let entries: readonly Entry[] = NONE;
  try {
    if (workflow && format) entries = entriesOf(workflow, path, format, withAttributes);
  } catch (error) {
    problems = [wholeFileError(`Indexing failed with ${(error as Error).name}.`)];
  }
  return { path, stamp, target, format, entries, problems, dependencies, stale };
}

/** The records by path, and who depends on whom. What it shows depends on its records alone, not on their history. */
export class Records {
  /** Grows when `entries` may give something else. */
  entriesVersion = 0;
  /** Grows when a workflow file changes in any way: its parameters are in no entry, but they do change answers. */
  version = 0;
  private readonly slots = new Map<string, Slot>();
  private ordered: Slot[] = [];
  private sorted = true;
  private counted = { version: 0, workflows: 0 };
  private readonly troubled = new Set<string>();
  /** From a file's own name to the links to it. */
  private readonly links = new Map<string, Set<string>>();
  /** From a path to the files that refer to it. */
  private readonly users = new Map<string, Set<string>>();

  get size(): number {
    return this.slots.size;
  }

  get(path: string): FileRecord | undefined {
    return this.slots.get(path)?.record;
  }

  put(record: FileRecord): void {
    const { path } = record;
    const slot = this.slots.get(path);
    if (slot?.record) {
      const old = slot.record;
      if (isDeepStrictEqual(old.entries, record.entries)) record.entries = old.entries;
      this.count(old, record);
      this.register(old, removeFrom);
      slot.record = record;
    } else {
      const added = { path, record };
      this.sorted &&= this.ordered.length === 0 || this.ordered[this.ordered.length - 1].path < path;
      this.slots.set(path, added);
      this.ordered.push(added);
      this.count(EMPTY, record);
    }
    if (record.problems.length > 0) this.troubled.add(path);
    else if (slot) this.troubled.delete(path);
    this.register(record, addTo);
  }

  remove(path: string): void {
    const slot = this.slots.get(path);
    if (!slot?.record) return;
    this.count(slot.record, EMPTY);
    this.register(slot.record, removeFrom);
    this.slots.delete(path);
    this.troubled.delete(path);
    slot.record = undefined;
  }

  /** By path. */
  all(): FileRecord[] {
    if (this.ordered.length > this.slots.size) this.ordered = this.ordered.filter((slot) => slot.record);
    if (!this.sorted) this.ordered.sort((a, b) => compareTexts(a.path, b.path));
    this.sorted = true;
    return this.ordered.map((slot) => slot.record as FileRecord);
  }

  entries(): Entry[] {
    const entries: Entry[] = [];
    for (const record of this.all()) if (this.isShown(record)) for (const entry of record.entries) entries.push(entry);
    return entries;
  }

  workflowCount(): number {
    if (this.counted.version !== this.entriesVersion) {
      const shown = this.ordered.filter(({ record }) => record && record.entries.length > 0 && this.isShown(record));
      this.counted = { version: this.entriesVersion, workflows: shown.length };
    }
    return this.counted.workflows;
  }

  withProblems(): FileRecord[] {
    return [...this.troubled]
      .sort()
      .map((path) => this.get(path) as FileRecord)
      .filter((record) => this.isShown(record));
  }

  /** Of all the names of one file, the one that stands for it: its own, or else the first link. */
  shownName(ownName: string): string | undefined {
    return this.slots.has(ownName) ? ownName : [...(this.links.get(ownName) ?? [])].sort()[0];
  }

  /** The files that refer or link to anything at or below these places. */
  affectedBy(places: Set<string>): Set<string> {
    const affected = new Set<string>();
    for (const [path, others] of [...this.users, ...this.links]) {
      if (isWithin(path, places)) for (const other of others) affected.add(other);
    }
    return affected;
  }

  private isShown({ path, target }: FileRecord): boolean {
    return target === undefined || this.shownName(target) === path;
  }

  private count(before: Shown, after: Shown): void {
    if (before.entries !== after.entries || before.target !== after.target) this.entriesVersion++;
    if (before.format || after.format || before.problems.length + after.problems.length > 0) this.version++;
  }

  private register({ path, target, dependencies }: FileRecord, change: typeof addTo): void {
    if (target !== undefined) change(this.links, target, path);
    for (const dependency of dependencies) {
      change(this.users, dependency.path, path);
      change(this.users, dependency.target, path);
    }
  }
}

interface Slot {
  path: string;
  record: FileRecord | undefined;
}

type Shown = Pick<FileRecord, "entries" | "problems" | "format" | "target">;

const EMPTY: Shown = { entries: NONE, problems: NONE, format: undefined, target: undefined };

function addTo(sets: Map<string, Set<string>>, key: string, value: string): void {
  sets.set(key, (sets.get(key) ?? new Set<string>()).add(value));
}

function removeFrom(sets: Map<string, Set<string>>, key: string, value: string): void {
  const set = sets.get(key);
  if (set?.delete(value) && set.size === 0) sets.delete(key);
}
