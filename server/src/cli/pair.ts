import type { Command } from "commander";
import { Engine, Workspace, type Comparison, type Source } from "../engine";
import { needsAttributes } from "../similarity/options";
import { statsOf } from "../workspace/disk";
import { streamedText } from "../workspace/versions";
import { scan, warnOfProblems, workspaceFor } from "./indexing";
import {
  addIndexOptions,
  addMeasureOptions,
  addOutputOptions,
  collected,
  searchOptionsOf,
  type SearchFlags,
} from "./options";

export interface PairFlags extends SearchFlags {
  in?: string[];
}

/** For a command that reads two workflows. */
export function addPairOptions(command: Command): Command {
  command.option("--in <path>", "the collection that gives blend its weights; can be repeated", collected);
  return addOutputOptions(addIndexOptions(addMeasureOptions(command)));
}

/** Reads nothing but the two and what they refer to, unless `--in` names a collection. */
export async function comparePair(a: Source, b: Source, flags: PairFlags): Promise<Comparison> {
  const options = searchOptionsOf(flags);
  const workspace = flags.in
    ? workspaceFor(flags.in, flags)
    : new Workspace({ positions: false, roots: [], cache: false, withAttributes: needsAttributes(options.scheme) });
  const sides: Source[] = [];
  for (const source of [a, b]) {
    const piped = !source.opened && source.text === undefined && isPipe(source.path);
    const opened = source.opened ?? workspace.open(source.path, piped ? await streamedText(source.path) : source.text);
    warnOfProblems([opened]);
    sides.push({ ...source, opened });
  }
  if (flags.in) {
    await scan(workspace);
    warnOfProblems(workspace.problems().filter(({ path }) => sides.every(({ opened }) => opened?.path !== path)));
  }
  return new Engine(workspace).compare(sides[0], sides[1], options);
}

/** As the shell makes for `<(git show HEAD:main.ga)`. */
function isPipe(path: string): boolean {
  return statsOf(path)?.isFIFO() ?? false;
}
