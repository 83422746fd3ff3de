import { basename } from "node:path";
import type { Side } from "../diff/comparison";
import { restricted } from "../similarity/projection";
import { entryOf, NONE, type Address, type Entry } from "../workflow/entry";
import { FlowkinError, type Workflow } from "../workflow/model";
import { withMaskedIds } from "../workflow/secrets/workflows";
import type { OpenedFile, Workspace } from "../workspace/workspace";

/** A workflow to search by or to compare. It need not be in the workspace. */
export interface Source extends Address {
  /** Stands in for the file's content, as for a git revision. */
  text?: string;
  /** A reading made elsewhere, as of a git revision together with the files that it refers to. */
  opened?: OpenedFile;
  /** For display, instead of the file's name. */
  name?: string;
  /** Only these steps, by id. A subworkflow's id stands for all that is in it. */
  steps?: string[];
}

export interface OpenedSource extends Side {
  entry: Entry;
  /** The file is half typed, and this is its last good reading. */
  stale: boolean;
}

const entries = new WeakMap<Workflow, Entry>();

/** Reads the source in detail. */
export function openSource(workspace: Workspace, source: Source): OpenedSource {
  const { path, format, stale, workflow: written } = source.opened ?? workspace.open(source.path, source.text);
  const whole = withMaskedIds(written);
  const { subworkflow, steps } = source;
  const workflow =
    subworkflow === undefined ? whole : whole.subworkflows.find(({ step }) => step.id === subworkflow)?.body;
  if (!workflow) throw new FlowkinError(`${path}: There is no subworkflow "${subworkflow}".`);
  let entry = entries.get(workflow);
  if (!entry || entry.subworkflow !== subworkflow || (workspace.withAttributes && !entry.attributes)) {
    entries.set(workflow, (entry = entryOf(workflow, { path, subworkflow }, format, workspace.withAttributes)));
  }
  const name = source.name ?? basename(path);
  return { path, subworkflow, format, name, workflow, stale, entry: steps ? selection(entry, steps) : entry };
}

/** The source's entry, from the index where that has it. */
export function sourceEntry(workspace: Workspace, source: Source): { entry: Entry; stale: boolean } {
  const record =
    source.text === undefined && !source.opened && !source.steps ? workspace.record(source.path) : undefined;
  const entry = record?.entries.find(({ subworkflow }) => subworkflow === source.subworkflow);
  return record && entry ? { entry, stale: record.stale } : openSource(workspace, source);
}

/** The title and description are about the whole workflow, so a selection has none. */
function selection(entry: Entry, steps: string[]): Entry {
  const chosen = entry.ids.map((id) => steps.some((step) => id === step || id.startsWith(`${step}/`)));
  const part = restricted(entry, (node) => chosen[node]);
  if (part.taskCount === 0)
    throw new FlowkinError("The selection has no step to search by. Inputs and outputs are not steps.");
  return { ...part, title: "", tags: NONE, words: NONE, stepWords: NONE };
}
