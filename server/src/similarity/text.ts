import { distance } from "fastest-levenshtein";

/** `1 - levenshtein / longer length` of two normalised texts. Two empty texts give 1. */
export function textSimilarity(a: string, b: string): number {
  return a === b ? 1 : 1 - distance(a, b) / Math.max(a.length, b.length);
}
