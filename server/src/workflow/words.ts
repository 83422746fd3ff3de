import { eng } from "stopword";

const STOP_WORDS = new Set(eng);
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

/** Runs of letters and digits in any script, in lower case, without English stop words. */
export function wordsOf(text: string): string[] {
  return (normalised(text).match(WORD) ?? []).filter((word) => !STOP_WORDS.has(word));
}

/** The form in which any two texts are compared. */
export function normalised(text: string): string {
  return text.normalize("NFC").trim().toLowerCase();
}

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
