import { isAbsolute, relative, resolve, sep } from "node:path";
import type { Source } from "../engine";
import { FlowkinError, type Workflow } from "../workflow/model";
import { statsOf } from "../workspace/disk";
import { NotInRevision } from "../workspace/git";
import { streamedText, workflowAtRevision } from "../workspace/versions";

export interface SideFlags {
  rev?: string[];
  as?: string;
}

type Sides = [before: Source, after: Source];

/** How git names the missing side of an added or deleted file. */
const NO_FILE = /^(?:\/dev\/null|nul)$/i;

/** Whether these are the arguments that git gives an external diff: a path, two files with hash and mode, a new path. */
export function isFromGit(files: string[]): boolean {
  return (
    (files.length === 7 || files.length === 9) && [files[3], files[6]].every((mode) => /^(?:\d{6}|\.)$/.test(mode))
  );
}

/** The two workflows that the arguments of `diff` stand for. */
export async function sidesOf(files: string[], { rev = [], as }: SideFlags): Promise<Sides> {
  if (rev.length > 0) {
    if (files.length > 1 || rev.length > 2 || as !== undefined) {
      throw new FlowkinError("--rev takes one file, and can be given twice: diff FILE --rev OLD [--rev NEW].");
    }
    return versionsOf(resolve(files[0]), rev);
  }
  if (isFromGit(files))
    return [await onDisk(files[1], files[0], "a/"), await onDisk(files[4], files[7] ?? files[0], "b/")];
  if (files.length !== 2) throw new FlowkinError("Give two files, or one file and --rev.");
  const sides: Sides = [await onDisk(files[0], as, "a/"), await onDisk(files[1], as, "b/")];
  if (as === undefined) for (const side of sides) if (!side.opened) side.name = nameAmong(side.path, sides);
  return sides;
}

/** A file that one side lacks was added or deleted, as files are in any pull request. */
async function versionsOf(path: string, [first, second]: string[]): Promise<Sides> {
  const name = nameAmong(path, []);
  const atRevision = async (revision: string): Promise<Source | undefined> => {
    try {
      const shown = revision.replace(/^([\da-f]{10})[\da-f]{30,}$/, "$1");
      return { path, name: `${name} @ ${shown}`, opened: await workflowAtRevision(path, revision) };
    } catch (error) {
      if (error instanceof NotInRevision) return undefined;
      throw error;
    }
  };
  const before = await atRevision(first);
  const after = second === undefined ? statsOf(path) && { path, name } : await atRevision(second);
  if (!before && !after) {
    throw new FlowkinError(
      `${path}: There is no such file, in revision "${first}" or ${second === undefined ? "on disk" : `in "${second}"`}.`,
    );
  }
  return [before ?? noFile(path), after ?? noFile(path)];
}

/** With `place`, the file is a temporary copy of that one, whose name and folder count instead of its own. */
async function onDisk(file: string, place?: string, prefix = ""): Promise<Source> {
  const path = resolve(place ?? file);
  if (NO_FILE.test(file)) return noFile(path);
  if (place === undefined) return { path };
  return { path, name: prefix + nameAmong(path, []), text: await streamedText(file) };
}

function noFile(path: string): Source {
  const workflow: Workflow = { title: "", description: "", tags: [], nodes: [], edges: [], subworkflows: [] };
  return { path, name: "(no file)", opened: { path, text: "", format: "", workflow, problems: [], stale: false } };
}

/** Reports are passed on, so of a path outside the current folder they show only the end that tells it apart. */
function nameAmong(path: string, sides: Source[]): string {
  const near = relative(process.cwd(), path);
  if (!isAbsolute(near) && near.split(sep)[0] !== "..") return near;
  const parts = path.split(sep);
  const endings = parts.map((_, count) => parts.slice(-count - 1).join(sep));
  return endings.find((end) => sides.every((side) => side.path === path || !side.path.endsWith(sep + end))) ?? path;
}
