import { eng } from "stopword";

const STOP_WORDS = new Set(eng);
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

/** Runs of letters and digits in any script, in lower case, without English stop words. */
export function wordsOf(text: string): string[] {
  return (normalised(text).match(WORD) ?? []).filter((word) => !STOP_WORDS.has(word));
}

/** The words of a title or description. People paste keys into those, and the words are cached and shown. */
export function proseWordsOf(text: string): string[] {
  return wordsOf(text.replace(NAMED_SECRET, " ")).filter((word) => word.length < UUID_END || !KEY.test(word));
}

/** What follows a name such as "password", and the login in an address. */
const NAMED_SECRET =
  /[:=](?:(?<=(?:passw(?:or)?d|secret|token|api.?key)["'*`]{0,3} ?.)[ "'*`]{0,6}\S+|\/\/[^\s/@]{1,200}@)/gi;

/** A long word with a digit, or the end of a UUID, without which the rest is of no use. */
const KEY = /^(?:(?=\D*\d)[a-z\d]{20,}|[\da-f]{12})$/;
const UUID_END = 12;

/** The form in which any two texts are compared. */
export function normalised(text: string): string {
  return text.normalize("NFC").trim().toLowerCase();
}

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
