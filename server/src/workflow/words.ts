import { eng } from "stopword";
import { oncePerText, pooled } from "./pool";
import { maskedProse } from "./secrets/text";

const STOP_WORDS = new Set(eng);
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

/** Runs of letters and digits in any script, in lower case, without English stop words. */
export function wordsOf(text: string): string[] {
  return (normalised(text).match(WORD) ?? []).filter((word) => !STOP_WORDS.has(word));
}

/** Half of all descriptions are repeats, in subworkflows and in neighbouring files. This keeps a few megabytes. */
const MAX_KNOWN_TEXTS = 2_000;
const LONGEST_KNOWN_TEXT = 2_000;
const maskedWords = (text: string): string[] => wordsOf(maskedProse(text)).map(pooled);
const knownWords = oncePerText(MAX_KNOWN_TEXTS, maskedWords);

/** The words of a title or description. People paste secrets into those, and the words are cached and shown. */
export function proseWordsOf(text: string): readonly string[] {
  return text.length <= LONGEST_KNOWN_TEXT ? knownWords(text) : maskedWords(text);
}

/** The form in which any two texts are compared. */
export function normalised(text: string): string {
  return text.normalize("NFC").trim().toLowerCase();
}

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
