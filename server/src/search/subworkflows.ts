import type { Collection } from "../similarity/collection";
import type { Entry } from "../workflow/entry";
import type { Workflow } from "../workflow/model";
import { compareTexts, normalised } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import type { Sameness } from "./relation";
import { candidatesOf } from "./search";
import { namedWorkflow, type NamedWorkflow } from "./steps";

/**
 * A subworkflow that is embedded more than once, or is a file of its own too. With more than one variant, its copies
 * have drifted apart.
 */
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

/** Without `subworkflow`, the file that holds it as a workflow of its own. */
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
  const whole = Array.from(files, (candidate) => entries[candidate]);
  const titles = new Map(embedded.map(({ path }) => [path, ""]));
  for (const { path, title } of whole) if (titles.has(path)) titles.set(path, title);

  const reused: ReusedSubworkflow[] = [];
  for (const copies of yield* families(embedded.sort(byAddress), whole)) {
    if (copies.length < 2) continue;
    const kinds = (yield* equalCopies(copies, reader)).sort((a, b) => b.copies.length - a.copies.length);
    const variants: SubworkflowVariant[] = [];
    for (const { body, copies } of kinds) {
      const uses = copies.map((entry) => ({ ...namedWorkflow(entry), usedBy: titles.get(entry.path) ?? entry.title }));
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
 * unrelated ones can be left with an editor's default title. A file of that title is their original if most of its
 * tools are theirs, and it does not embed one of them itself.
 */
function* families(embedded: Entry[], files: Entry[]): Work<Entry[][]> {
  const byName = new Map<string, { tools: Set<string>; copies: Entry[] }[]>();
  for (const entry of embedded) {
    const name = normalised(entry.title) || JSON.stringify([entry.labels, entry.operations, entry.links]);
    const tools = toolsOf(entry);
    const namesakes = byName.get(name) ?? [];
    byName.set(name, namesakes);
    const family = namesakes.find((other) => tools.some((tool) => other.tools.has(tool)));
    if (!family?.copies.push(entry)) namesakes.push({ tools: new Set(tools), copies: [entry] });
    yield;
  }
  yield* inChunks(files.length, 4096, (from, to) => {
    for (const file of files.slice(from, to)) {
      const family = byName.get(normalised(file.title))?.find(({ tools }) => {
        const own = toolsOf(file);
        return 2 * own.filter((tool) => tools.has(tool)).length > own.length;
      });
      if (family?.copies.every(({ path }) => path !== file.path)) family.copies.push(file);
    }
  });
  return [...byName.values()].flat().map(({ copies }) => copies);
}

function toolsOf({ tools, taskCount }: Entry): string[] {
  return tools.slice(0, taskCount).map(normalised);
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
