import { stemmer } from "stemmer";
import type { Collection } from "../similarity/collection";
import type { Field } from "../similarity/texts";
import { normalised, wordsOf } from "../workflow/words";
import type { Work } from "../workflow/work";
import { bestByEntry, nameTable, rateTexts } from "./names";

/** How well a normalised text matches one keyword, from 0 to 1. */
export type Keyword = (text: string) => number;

/** The words of a query. Stop words count only if there are no others. */
export function keywordsOf(query: string): Keyword[] {
  const words = wordsOf(query);
  return [...new Set(words.length > 0 ? words : normalised(query).split(/\s+/))].filter(Boolean).map(keyword);
}

/** For each entry a score up to 1, or 0 unless it has every keyword. Rare keywords weigh more. */
export function* keywordScores(collection: Collection, keywords: Keyword[]): Work<Float64Array> {
  const scores = new Float64Array(collection.entries.length);
  let allWeights = 0;
  for (const matches of keywords) {
    const evidence = new Float64Array(scores.length);
    for (const [field, weight] of FIELD_WEIGHTS) {
      const table = yield* nameTable(collection, field);
      addEvidence(evidence, bestByEntry(table, yield* rateTexts(table, matches)), weight);
      yield;
    }
    allWeights += addKeyword(scores, evidence);
  }
  return scores.map((score) => Math.max(0, score / allWeights));
}

/** How surely a workflow is about a word that it has in this place. */
const FIELD_WEIGHTS: [Field, number][] = [
  ["titles", 0.8],
  ["tags", 0.6],
  ["operations", 0.5],
  ["labels", 0.3],
  ["words", 0.4],
  ["stepWords", 0.2],
];

const SAME_STEM = 0.9;
/** "bowtie" in "bowtie2". */
const START_OF_WORD = 0.7;
/** "fasta" in "getFastaFile". */
const INSIDE_WORD = 0.4;
/** Shorter words are inside too many others, as "rna" is in "external". Some scripts have no spaces, though. */
const FOUND_INSIDE = /.{4}|[^\p{Script=Latin}\p{N}]/u;
const WORD_BREAKS = /[^\p{L}\p{N}\p{M}]+/u;

function keyword(term: string): Keyword {
  const stem = stemmer(term);
  // A stem can end in a letter of its own: that of "assembly" is "assembli".
  const root = stem.length > 3 ? stem.slice(0, -1) : stem;
  const inside = FOUND_INSIDE.test(term) ? INSIDE_WORD : 0;
  return (text) => {
    if (!text.includes(root) && !text.includes(term)) return 0;
    let best = text.includes(term) ? inside : 0;
    for (const word of text.split(WORD_BREAKS)) {
      if (word === term) return 1;
      if (word.startsWith(root) && stemmer(word) === stem) best = SAME_STEM;
      else if (word.startsWith(term)) best = Math.max(best, START_OF_WORD);
    }
    return best;
  };
}

/** Each further place closes a share of the gap to 1. */
function addEvidence(evidence: Float64Array, matches: Float64Array, weight: number): void {
  for (let entry = 0; entry < evidence.length; entry++) {
    evidence[entry] += (1 - evidence[entry]) * weight * matches[entry];
  }
}

/** Returns the keyword's weight. */
function addKeyword(scores: Float64Array, evidence: Float64Array): number {
  let holders = 0;
  for (let entry = 0; entry < scores.length; entry++) if (evidence[entry] > 0) holders++;
  const weight = Math.log(1 + scores.length / (1 + holders));
  for (let entry = 0; entry < scores.length; entry++) {
    scores[entry] += evidence[entry] > 0 ? weight * evidence[entry] : -Infinity;
  }
  return weight;
}
