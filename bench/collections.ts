import { Engine } from "../server/src/engine";
import type { Entry } from "../server/src/workflow/entry";
import { Workspace } from "../server/src/workspace/workspace";
import { figure, sample, settings, Skipped } from "./harness";
import { generatedSet, scaleSet } from "./sets";

export interface Indexed {
  name: string;
  /** `galaxy` and `generated` have targets, the latter at its default size. */
  set: "small" | "galaxy" | "generated" | "own";
  engine: Engine;
  files: Entry[];
}

/** The size for which the targets were set. */
export const TARGET_SIZE = 100_000;
const SMALL = 100;

/** The real collection, or the user's own in its place. */
export const realFolder = (): string => settings.folder ?? scaleSet("galaxy");

/** 100 files, the real collection and the generated one, or only the user's own folder and 100 of its files. */
export async function* collections(): AsyncGenerator<Indexed> {
  const real = await realCollection();
  const few = sample(real.files, SMALL).map(({ path }) => path);
  if (real.files.length > SMALL) yield await indexed("real", "small", few);
  yield real;
  if (!settings.folder) yield await indexed("generated", "generated", [generatedSet(settings.size)]);
}

export function realCollection(): Promise<Indexed> {
  return indexed("real", settings.folder ? "own" : "galaxy", [realFolder()]);
}

export async function indexed(origin: string, set: Indexed["set"], roots: string[]): Promise<Indexed> {
  const workspace = new Workspace({ roots, cache: false });
  await workspace.refresh();
  const files = workspace.snapshot().entries.filter((entry) => entry.subworkflow === undefined);
  if (files.length < 2) throw new Skipped(`${roots[0]} has fewer than two workflows.`);
  return { name: `${figure(files.length)} ${origin}`, set, engine: new Engine(workspace), files };
}

/** The first of each set of workflows with the same steps and wiring. */
export function withoutCopies(entries: readonly Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ labels, links }) => seen.size < seen.add(JSON.stringify([labels, links])).size);
}

/** Queries of which no two are alike. */
export function drawQueries(files: Entry[], count: number): Entry[] {
  return withoutCopies(sample(files, 10 * count)).slice(0, count);
}
