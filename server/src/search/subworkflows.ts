import type { Collection } from "../similarity/collection";
import type { Entry } from "../workflow/entry";
import type { Workflow } from "../workflow/model";
import { compareTexts, normalised } from "../workflow/words";
import type { Work } from "../workflow/work";
import type { Sameness } from "./relation";
import { candidatesOf } from "./search";
import { namedWorkflow, type NamedWorkflow } from "./steps";

/** An embedded subworkflow that is used more than once. With more than one variant, its copies have drifted apart. */
export interface ReusedSubworkflow {
  title: string;
  /** The most used first. */
  variants: SubworkflowVariant[];
}

/** Copies with the same steps, wiring, versions and parameters. Their labels and annotations may differ. */
export interface SubworkflowVariant {
  /** How it differs from the first variant: in versions or parameters alone, or in steps or wiring. */
  drift?: "settings" | "steps";
  uses: SubworkflowUse[];
}

export interface SubworkflowUse extends NamedWorkflow {
  /** The title of the file's workflow. */
  usedBy: string;
}

/** The index knows no versions or parameters, so copies are read again and compared in full. */
export interface CopyReader {
  /** Undefined if the file has changed and no longer has it. */
  read(entry: Entry): Workflow | undefined;
  sameness(a: Workflow, b: Workflow): Work<Sameness>;
}

/** Those that have drifted come first, and then the most used. */
export function* reusedSubworkflows(collection: Collection, reader: CopyReader): Work<ReusedSubworkflow[]> {
  const { entries } = collection;
  const { files, subworkflows } = yield* candidatesOf(collection);
  const embedded = subworkflows.flat().map((candidate) => entries[candidate]);
  const titles = new Map(embedded.map(({ path }) => [path, ""]));
  for (const file of files) if (titles.has(entries[file].path)) titles.set(entries[file].path, entries[file].title);

  const reused: ReusedSubworkflow[] = [];
  for (const copies of yield* families(embedded.sort(byAddress))) {
    if (copies.length < 2) continue;
    const kinds = (yield* equalCopies(copies, reader)).sort((a, b) => b.copies.length - a.copies.length);
    const variants: SubworkflowVariant[] = [];
    for (const { body, copies } of kinds) {
      const uses = copies.map((entry) => ({ ...namedWorkflow(entry), usedBy: titles.get(entry.path) as string }));
      if (variants.length === 0) variants.push({ uses });
      else {
        const sameness = yield* reader.sameness(kinds[0].body, body);
        variants.push({ drift: sameness === "settings" ? "settings" : "steps", uses });
      }
    }
    if (useCount({ variants }) > 1) reused.push({ title: variants[0].uses[0].title, variants });
  }
  const drifted = ({ variants }: ReusedSubworkflow): number => Number(variants.length > 1);
  return reused.sort((a, b) => drifted(b) - drifted(a) || useCount(b) - useCount(a) || compareTexts(a.title, b.title));
}

export function useCount({ variants }: Pick<ReusedSubworkflow, "variants">): number {
  return variants.reduce((sum, { uses }) => sum + uses.length, 0);
}

/**
 * Copies of one subworkflow have its title, or without one its steps and wiring. They share a tool too, since
 * unrelated ones can be left with an editor's default title.
 */
function* families(embedded: Entry[]): Work<Entry[][]> {
  const byName = new Map<string, { tools: Set<string>; copies: Entry[] }[]>();
  for (const entry of embedded) {
    const name = normalised(entry.title) || JSON.stringify([entry.labels, entry.operations, entry.links]);
    const tools = entry.tools.slice(0, entry.taskCount).map(normalised);
    const namesakes = byName.get(name) ?? [];
    byName.set(name, namesakes);
    const family = namesakes.find((other) => tools.some((tool) => other.tools.has(tool)));
    if (!family?.copies.push(entry)) namesakes.push({ tools: new Set(tools), copies: [entry] });
    yield;
  }
  return [...byName.values()].flat().map(({ copies }) => copies);
}

function* equalCopies(copies: Entry[], reader: CopyReader): Work<{ body: Workflow; copies: Entry[] }[]> {
  const kinds: { body: Workflow; copies: Entry[] }[] = [];
  nextCopy: for (const entry of copies) {
    yield;
    const body = reader.read(entry);
    if (!body) continue;
    for (const kind of kinds) {
      if (kind.copies[0].taskCount !== entry.taskCount) continue;
      const sameness = yield* reader.sameness(kind.body, body);
      if (sameness !== "identical" && sameness !== "annotations") continue;
      kind.copies.push(entry);
      continue nextCopy;
    }
    kinds.push({ body, copies: [entry] });
  }
  return kinds;
}

function byAddress(a: Entry, b: Entry): number {
  return compareTexts(a.path, b.path) || compareTexts(a.subworkflow ?? "", b.subworkflow ?? "");
}
