import type { Entry } from "../workflow/entry";
import { normalised } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import { ENTRIES_PER_CHUNK, inverted, VALUES_PER_CHUNK, type Lists } from "./lists";
import { jaccard, type Measure, type Scorer } from "./measure";
import { Numbering } from "./numbering";

/** Bag of Words (BW): the overlap of the words of title and description. */
export const words = overlapOf("words", (entry) => entry.words);

/** Bag of Tags (BT). */
export const tags = overlapOf("tags", (entry) => entry.tags.map(normalised).filter(Boolean));

/** The Jaccard index of two sets. Postings give all the scores at once, so each is its own bound. */
function overlapOf(name: string, termsOf: (entry: Entry) => readonly string[]): Measure {
  return {
    *prepare(collection) {
      const { terms, sizes, postings } = yield* collection.derived(name, () => termTable(collection.entries, termsOf));
      return function* (query): Work<Scorer> {
        const wanted = new Set(termsOf(query));
        const shared = new Int32Array(sizes.length);
        for (const term of [...wanted].map((text) => terms.find(text)).filter((number) => number >= 0)) {
          for (let place = postings.starts[term]; place < postings.starts[term + 1]; place++)
            shared[postings.items[place]]++;
          yield;
        }
        const scores = new Float64Array(sizes.length);
        yield* inChunks(sizes.length, VALUES_PER_CHUNK, (from, to) => {
          for (let at = from; at < to; at++) scores[at] = jaccard(shared[at], wanted.size, sizes[at]);
        });
        return {
          *bounds() {
            return scores;
          },
          *score(candidate) {
            return { score: scores[candidate], proven: true };
          },
        };
      };
    },
  };
}

function* termTable(
  entries: readonly Entry[],
  termsOf: (entry: Entry) => readonly string[],
): Work<{ terms: Numbering<string>; sizes: Int32Array; postings: Lists }> {
  const terms = new Numbering<string>();
  const starts = new Int32Array(entries.length + 1);
  const sizes = new Int32Array(entries.length);
  const items: number[] = [];
  yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
    for (let candidate = from; candidate < to; candidate++) {
      for (const term of new Set(termsOf(entries[candidate]))) items.push(terms.add(term));
      starts[candidate + 1] = items.length;
      sizes[candidate] = items.length - starts[candidate];
    }
  });
  const postings = yield* inverted({ count: entries.length, starts, items: Int32Array.from(items) }, terms.keys.length);
  return { terms, sizes, postings };
}
