import { isWorkflowPath, mayBeWorkflow, readWorkflow, refuseOversized } from "../formats/read";
import type { Problem, Workflow } from "../workflow/model";
import { ABSENT, readContent, realPathOf, stampOf, UNSETTLED, type Content, type Stamp } from "./disk";
import type { Roots } from "./roots";

/** A file that a reading asked for, whether or not it was there. */
export interface Dependency {
  path: string;
  /** The file's own name, which differs if `path` leads through a link. */
  target: string;
  stamp: Stamp;
}

export interface SourceReading {
  stamp: Stamp;
  dependencies: Dependency[];
  /** What `workflow` was read from. */
  text: string;
  format?: string;
  workflow?: Workflow;
  /** Those of the current text, even if the workflow is stale. */
  problems: Problem[];
  /** The buffer is broken, and `workflow` is its last good reading. */
  stale: boolean;
  /** Why no text was read. */
  refusal?: string;
}

interface EditorBuffer {
  text: string;
  stamp: Stamp;
  saved: boolean;
  lastGood?: string;
}

/** Reads workflows from the editor's buffers or else the disk, and keeps their references inside the workspace. */
export class Sources {
  /** By each file's own name. */
  readonly buffers = new Map<string, EditorBuffer>();
  /** The own name that a path had when it was opened: the file may be gone by the time it is closed. */
  private readonly opened = new Map<string, string>();
  private edits = 0;

  constructor(
    public roots: Roots,
    private readonly positions?: boolean,
  ) {}

  /** The one name of a file that links, or letter case, give several. */
  ownName(path: string): string {
    const real = realPathOf(path);
    return real === undefined ? (this.opened.get(path) ?? this.roots.spelledPlace(path)) : this.roots.spelled(real);
  }

  /** Returns the own names that this concerns. */
  setBuffer(path: string, text: string, saved: boolean): string[] {
    const name = this.ownName(path);
    const former = this.opened.get(path) === name ? [] : this.closeBuffer(path);
    const old = this.buffers.get(name);
    const stamp = old?.text === text ? old.stamp : -++this.edits;
    this.buffers.set(name, { text, stamp, saved, lastGood: old?.lastGood });
    this.opened.set(path, name);
    return [name, ...former];
  }

  closeBuffer(path: string): string[] {
    const name = this.opened.get(path);
    if (name === undefined) return [];
    this.opened.delete(path);
    if (![...this.opened.values()].includes(name)) this.buffers.delete(name);
    return [name];
  }

  /** Other roots can spell the open files otherwise. */
  moveTo(roots: Roots): void {
    this.roots = roots;
    for (const [path, name] of [...this.opened]) {
      const buffer = this.buffers.get(name);
      if (buffer) this.setBuffer(path, buffer.text, buffer.saved);
    }
  }

  stampOf(ownName: string): Stamp {
    return (this.buffers.size > 0 ? this.buffers.get(ownName)?.stamp : undefined) ?? stampOf(ownName);
  }

  /** `known` saves looking again at a file that many workflows refer to. */
  areCurrent(from: string, dependencies: readonly Dependency[], known = new Map<string, Dependency>()): boolean {
    return dependencies.every(({ path, target, stamp }) => {
      const now = known.get(path) ?? this.dependency(from, path);
      if (this.roots.folderOf(now.target)) known.set(path, now);
      return now.stamp === stamp && now.target === target;
    });
  }

  /** `text` stands in for the file's content. Never throws. */
  read(path: string, ownName: string, detailed: boolean, text?: string): SourceReading {
    if (text !== undefined) return this.parse(path, { stamp: UNSETTLED, text }, detailed);
    const buffer = this.buffers.get(ownName);
    const current = this.parse(
      path,
      buffer ?? readContent(ownName, detailed ? undefined : (head) => mayBeWorkflow(path, head)),
      detailed,
    );
    if (buffer && current.workflow) buffer.lastGood = buffer.text;
    if (!buffer || current.workflow || current.problems.length === 0) return current;

    const lastGood = this.parse(
      path,
      { stamp: buffer.stamp, text: buffer.lastGood ?? readContent(ownName).text },
      detailed,
    );
    if (!lastGood.workflow) return current;
    buffer.lastGood = lastGood.text;
    const dependencies = [...current.dependencies, ...lastGood.dependencies];
    return { ...lastGood, dependencies, problems: current.problems, stale: true };
  }

  private parse(path: string, { stamp, text, head, refusal }: Content, detailed: boolean): SourceReading {
    if (text === undefined) {
      const oversized = head === undefined ? undefined : refuseOversized(path, head);
      const problems = oversized?.problems ?? (refusal && isWorkflowPath(path) ? [wholeFileError(refusal)] : []);
      return { stamp, dependencies: [], text: "", format: oversized?.format, problems, stale: false, refusal };
    }
    const dependencies: Dependency[] = [];
    const readFile = (referred: string): string | undefined => {
      const dependency = this.dependency(path, referred);
      dependencies.push(dependency);
      if (dependency.stamp === ABSENT) return undefined;
      const content = this.buffers.get(dependency.target) ?? readContent(dependency.target);
      dependency.stamp = content.stamp;
      return content.text;
    };
    // Some editors leave a byte-order mark in the buffer.
    if (text.startsWith("\ufeff")) text = text.slice(1);
    const {
      format,
      workflow,
      problems = [],
    } = readWorkflow(path, text, { detailed, positions: this.positions, readFile }) ?? {};
    return { stamp, dependencies, text, format, workflow, problems, stale: false };
  }

  private dependency(from: string, path: string): Dependency {
    // Merely looking at a path such as \\host\share would make Windows call that host.
    if (path.startsWith("\\\\") && !this.roots.folderOf(path)) return { path, target: path, stamp: ABSENT };
    const real = realPathOf(path);
    if (real !== undefined) {
      const target = this.roots.spelled(real);
      return { path, target, stamp: this.roots.allows(from, real) ? this.stampOf(target) : ABSENT };
    }
    const target = this.roots.spelledPlace(path);
    const buffer = this.roots.folderOf(target) && this.buffers.get(target);
    return { path, target, stamp: buffer && !buffer.saved ? buffer.stamp : ABSENT };
  }
}

export function wholeFileError(message: string): Problem {
  return { severity: "error", message, span: { start: 0, end: 0 }, line: 1, column: 1 };
}
