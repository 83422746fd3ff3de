import { resolve } from "node:path";
import type { Source } from "../engine";
import { FlowkinError, type Workflow } from "../workflow/model";
import { streamedText, workflowAtRevision } from "../workspace/versions";
import { shownPath } from "./output";

export interface SideFlags {
  rev?: string[];
  as?: string;
}

/** How git names the missing side of an added or deleted file. */
const NO_FILE = /^(?:\/dev\/null|nul)$/i;

/** Whether these are the arguments that git gives an external diff: a path, two files with hash and mode, a new path. */
export function isFromGit(files: string[]): boolean {
  return (
    (files.length === 7 || files.length === 9) && [files[3], files[6]].every((mode) => /^(?:\d{6}|\.)$/.test(mode))
  );
}

/** The two workflows that the arguments of `diff` stand for. */
export async function sidesOf(files: string[], { rev = [], as }: SideFlags): Promise<[Source, Source]> {
  if (rev.length > 0) {
    if (files.length > 1 || rev.length > 2 || as !== undefined) {
      throw new FlowkinError("--rev takes one file, and can be given twice: diff FILE --rev OLD [--rev NEW].");
    }
    const [file] = files;
    return [await atRevision(file, rev[0]), rev.length > 1 ? await atRevision(file, rev[1]) : await onDisk(file)];
  }
  if (isFromGit(files))
    return [await onDisk(files[1], files[0], "a/"), await onDisk(files[4], files[7] ?? files[0], "b/")];
  if (files.length !== 2) throw new FlowkinError("Give two files, or one file and --rev.");
  return [await onDisk(files[0], as, "a/"), await onDisk(files[1], as, "b/")];
}

async function atRevision(file: string, revision: string): Promise<Source> {
  const path = resolve(file);
  const shown = revision.replace(/^([\da-f]{10})[\da-f]{30,}$/, "$1");
  return { path, name: `${shownPath(path)} @ ${shown}`, opened: await workflowAtRevision(path, revision) };
}

/** With `place`, the file is a temporary copy of that one, whose name and folder count instead of its own. */
async function onDisk(file: string, place?: string, prefix = ""): Promise<Source> {
  const path = resolve(place ?? file);
  if (NO_FILE.test(file)) {
    const workflow: Workflow = { title: "", description: "", tags: [], nodes: [], edges: [], subworkflows: [] };
    return { path, name: "(no file)", opened: { path, text: "", format: "", workflow, problems: [], stale: false } };
  }
  if (place === undefined) return { path, name: shownPath(path) };
  return { path, name: prefix + shownPath(path), text: await streamedText(file) };
}
