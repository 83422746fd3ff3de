import { Engine } from "../engine";
import { counted } from "../report/wording";
import { needsAttributes } from "../similarity/options";
import { FlowkinError, type Problem } from "../workflow/model";
import { collectGarbageSooner } from "../workspace/heap";
import { Workspace, type FileProblems } from "../workspace/workspace";
import type { SearchFlags } from "./options";
import { progress, shownPath, warn } from "./output";

/** An engine over these files and folders, or else the current folder, once they have been read. */
export async function indexed(paths: string[], flags: SearchFlags): Promise<Engine> {
  const workspace = workspaceFor(paths, flags);
  await scan(workspace);
  warnOfProblems(workspace.problems());
  warnIfEmpty(workspace);
  return new Engine(workspace);
}

export function workspaceFor(paths: string[], { cache, exclude, scheme }: SearchFlags): Workspace {
  // An unset variable in a script would otherwise stand for the current folder.
  if (paths.includes("")) throw new FlowkinError("A path is empty.");
  const roots = paths.length > 0 ? paths : ["."];
  return new Workspace({
    positions: false,
    roots,
    cache,
    exclude,
    withAttributes: scheme !== undefined && needsAttributes(scheme),
  });
}

export async function scan(workspace: Workspace): Promise<void> {
  await workspace.refresh({ onProgress: progress("Reading files") });
  if (workspace.snapshot().entries.length > LARGE_INDEX) collectGarbageSooner();
}

/** Below this, garbage takes too little memory to be worth any time. */
const LARGE_INDEX = 50_000;

/** Names each file that was skipped. Those that were read in part are only counted if they are many. */
export function warnOfProblems(files: FileProblems[]): void {
  const partial: FileProblems[] = [];
  for (const file of files) {
    const error = file.problems.find(({ severity }) => severity === "error");
    if (error) warn(`warning: skipped ${problemLine(file.path, error)}`);
    else partial.push(file);
  }
  if (partial.flatMap(({ problems }) => problems).length > MAX_LISTED_WARNINGS) {
    warn(`warning: ${counted(partial.length, "workflow")} could be read only in part; flowkin inspect says why`);
  } else {
    for (const { path, problems } of partial) for (const one of problems) warn(`warning: ${problemLine(path, one)}`);
  }
}

/** A wrong folder must not pass for one without near-copies or matches. */
export function warnIfEmpty(workspace: Workspace): void {
  if (workspace.snapshot().entries.length === 0) warn("warning: There is no workflow in the paths given.");
}

export function problemLine(path: string, { line, column, message }: Problem): string {
  return `${shownPath(path)}:${line}:${column}: ${message}`;
}

/** More would push the results off the screen. */
const MAX_LISTED_WARNINGS = 5;
