import type { Collection } from "../similarity/collection";
import type { Entry } from "../workflow/entry";
import { FlowkinError } from "../workflow/model";
import { normalised } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import { bestEntries, NO_MATCH } from "./best";
import { chainSearch } from "./chains";
import { keywordScores, keywordsOf, type Keyword } from "./keywords";
import { searchOptions } from "./options";
import { candidatesOf } from "./search";
import { namedWorkflow, stepOf, type NamedWorkflow, type Step } from "./steps";

export interface FindQuery {
  /** Each must be in the title, tags, descriptions, labels or operations. */
  words?: string;
  /** Parts of the labels or operations of steps of which each leads to the next, through any others. */
  chain?: string[];
  /** By default, all. */
  top?: number;
}

export interface Found extends NamedWorkflow {
  /** The chain's steps, or without a chain those that have a keyword. */
  steps: Step[];
}

/** Each term costs a pass over the index. Real queries have a handful. */
const MAX_TERMS = 50;

/** Search without a query file. The best match of the words comes first, or without words the tightest chain. */
export function* find(collection: Collection, query: FindQuery): Work<Found[]> {
  const { keywords, terms, top } = checkedQuery(query);
  const bounds =
    keywords.length > 0
      ? yield* keywordScores(collection, keywords)
      : new Float64Array(collection.entries.length).fill(1);
  for (const copies of (yield* candidatesOf(collection)).subworkflows) {
    for (const copy of copies.slice(1)) bounds[copy] = 0;
  }
  const chains = terms.length > 0 ? yield* chainSearch(collection, terms) : undefined;
  const chainTasks = new Map<number, number[]>();
  if (chains) {
    yield* inChunks(bounds.length, 32_768, (from, to) => {
      for (let candidate = from; candidate < to; candidate++) if (!chains.mayHave(candidate)) bounds[candidate] = 0;
    });
  }
  const ranked = yield* bestEntries(collection, bounds, top, (candidate) => {
    const chain = chains?.shortestIn(candidate);
    if (!chain) return chains ? NO_MATCH : bounds[candidate];
    chainTasks.set(candidate, chain.tasks);
    return keywords.length > 0 ? bounds[candidate] : terms.length / chain.length;
  });

  const found: Found[] = [];
  for (const { entry, candidate } of ranked) {
    const tasks = chainTasks.get(candidate) ?? tasksWith(keywords, entry);
    found.push({ ...namedWorkflow(entry), steps: tasks.map((task) => stepOf(entry, task)) });
    yield;
  }
  return found;
}

/** Throws for a query that cannot be run. */
export function checkedQuery(query: FindQuery): { keywords: Keyword[]; terms: string[]; top: number } {
  const keywords = keywordsOf(query.words ?? "");
  const terms = query.chain ?? [];
  if (keywords.length + terms.length === 0) throw new FlowkinError("Give words to look for, or a chain of steps.");
  if (terms.some((term) => term.trim() === "")) {
    throw new FlowkinError("A step of the chain is empty. Write a chain like this: bowtie2,macs2");
  }
  if (keywords.length + terms.length > MAX_TERMS) throw new FlowkinError(`Give at most ${MAX_TERMS} words and steps.`);
  return { keywords, terms, top: searchOptions({ top: query.top ?? Infinity }).top };
}

function tasksWith(keywords: Keyword[], { labels, operations, taskCount }: Entry): number[] {
  const hasKeyword = (name: string): boolean => keywords.some((matches) => matches(normalised(name)) > 0);
  const tasks: number[] = [];
  for (let task = 0; task < taskCount; task++) {
    if (hasKeyword(labels[task]) || (operations[task] !== labels[task] && hasKeyword(operations[task])))
      tasks.push(task);
  }
  return tasks;
}
