import { stemmer } from "stemmer";
import type { Entry } from "../../workflow/entry";
import { wordsOf } from "../../workflow/words";
import { inChunks, type Work } from "../../workflow/work";
import { ENTRIES_PER_CHUNK } from "../lists";
import { Numbering } from "../numbering";
import { BagWriter, Tally, type Bags } from "./bags";

/**
 * `annotations` are title, description and tags. `steps` are the nodes' labels and operations. `all` is both, with the
 * steps' descriptions, and is empty where `annotations` is.
 */
export const FIELDS = ["annotations", "steps", "all"] as const;
export type Field = (typeof FIELDS)[number];

/** The stemmed words of some entries. */
export interface TermTable {
  terms: Numbering<string>;
  bags: Record<Field, Bags>;
  /** By term: how many files have it. */
  holders: Int32Array;
  files: number;
}

export function* termTable(entries: readonly Entry[]): Work<TermTable> {
  const terms = new Numbering<string>();
  const ofWord = remembered((word) => terms.add(stemmer(word)));
  const ofName = remembered((name) => wordsOfName(name).map(ofWord));
  const [annotations, steps, all] = FIELDS.map(() => new BagWriter(entries.length));
  const holders = new Tally();
  let files = 0;

  function add(entry: Entry): void {
    for (const word of entry.words) annotations.tally.add(ofWord(word));
    for (const tag of entry.tags) for (const word of wordsOf(tag)) annotations.tally.add(ofWord(word));
    const { labels, operations } = entry;
    for (let node = 0; node < labels.length; node++) {
      steps.tally.addAll(ofName(labels[node]));
      if (node < entry.taskCount && operations[node] !== labels[node]) steps.tally.addAll(ofName(operations[node]));
    }
    let whole = steps.tally;
    if (annotations.tally.size > 0) {
      whole = all.tally;
      whole.merge(annotations.tally);
      whole.merge(steps.tally);
      for (const word of entry.stepWords) whole.add(ofWord(word));
    }
    if (entry.subworkflow === undefined) {
      files++;
      for (let place = 0; place < whole.size; place++) holders.add(whole.terms[place]);
    }
    annotations.close();
    steps.close();
    all.close();
  }

  yield* inChunks(entries.length, ENTRIES_PER_CHUNK / 4, (from, to) => entries.slice(from, to).forEach(add));
  return {
    terms,
    bags: { annotations: annotations.bags(), steps: steps.bags(), all: all.bags() },
    holders: holders.counts,
    files,
  };
}

/** Names are written `getGenes` or `get_genes_2`, and their numbers only tell namesakes apart. */
function wordsOfName(name: string): string[] {
  return wordsOf(name.replace(/(\p{Ll})(?=\p{Lu})/gu, "$1 ")).filter((word) => !/^\d+$/.test(word));
}

function remembered<Result>(compute: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) known.set(text, (result = compute(text)));
    return result;
  };
}
