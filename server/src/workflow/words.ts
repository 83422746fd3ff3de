import { eng } from "stopword";

const STOP_WORDS = new Set(eng);
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

/** Runs of letters and digits in any script, in lower case, without English stop words. */
export function wordsOf(text: string): string[] {
  return (normalised(text).match(WORD) ?? []).filter((word) => !STOP_WORDS.has(word));
}

/** The words of a title or description. People paste keys into those, and the words are cached and shown. */
export function proseWordsOf(text: string): string[] {
  return wordsOf(text.replace(PASTED_SECRET, " "));
}

const PASTED_SECRET = new RegExp(
  [
    String.raw`(?<=(?:password|passwd|secret|token|api.?key)["'*\x60]{0,3} ?)[:=][ "'*\x60]{0,6}\S+`,
    String.raw`://[^\s/@:]{0,200}:[^\s@]{1,200}@`,
    // Keys are long, and mix letters with digits. Some are UUIDs.
    String.raw`\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`,
    String.raw`(?<![a-z\d])(?=[a-z]{0,40}\d)[a-z\d]{20}[\w-]*`,
  ].join("|"),
  "gi",
);

/** The form in which any two texts are compared. */
export function normalised(text: string): string {
  return text.normalize("NFC").trim().toLowerCase();
}

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
