import { distance } from "fastest-levenshtein";

/** `1 - levenshtein / longer length` of two normalised texts. Two empty texts give 1. */
export function textSimilarity(a: string, b: string): number {
  return a === b ? 1 : 1 - distance(a, b) / Math.max(a.length, b.length);
}

/** Texts side by side as code units: text `n` is `units[starts[n]]` up to `units[starts[n + 1]]`. */
export interface PackedTexts {
  starts: Int32Array;
  units: Uint16Array;
  /** Scratch space: what one block of the query hands to the next, at each unit. */
  carries: Uint8Array;
}

export function packTexts(texts: readonly string[]): PackedTexts {
  const starts = new Int32Array(texts.length + 1);
  texts.forEach((text, number) => (starts[number + 1] = starts[number] + text.length));
  const units = new Uint16Array(starts[texts.length]);
  Buffer.from(units.buffer).write(texts.join(""), "utf16le");
  return { starts, units, carries: new Uint8Array(units.length) };
}

const BLOCK = 32;
const positions = new Int32Array(0x10000);

/**
 * Writes `textSimilarity` of the query and each of the texts `from` up to `to` into `row`, which must hold zeros there.
 * It is Myers' bit-parallel method, like the library's, but builds the query's masks once for all the texts.
 */
export function tabulate(query: string, texts: PackedTexts, from: number, to: number, row: Float64Array): void {
  const { starts } = texts;
  texts.carries.fill(1, starts[from], starts[to]);
  for (let start = 0; start < query.length; start += BLOCK) {
    const size = Math.min(BLOCK, query.length - start);
    for (let bit = 0; bit < size; bit++) positions[query.charCodeAt(start + bit)] |= 1 << bit;
    addBlock(texts, from, to, -1 >>> (BLOCK - size), row);
    for (let bit = 0; bit < size; bit++) positions[query.charCodeAt(start + bit)] = 0;
  }
  for (let text = from; text < to; text++) {
    const length = starts[text + 1] - starts[text];
    row[text] = 1 - (length + row[text]) / Math.max(length, query.length, 1);
  }
}

/** Adds by how much the distance grows down this block of the table's last column. */
function addBlock(
  { starts, units, carries }: PackedTexts,
  from: number,
  to: number,
  mask: number,
  row: Float64Array,
): void {
  for (let text = from; text < to; text++) {
    let rises = -1;
    let falls = 0;
    for (let place = starts[text], end = starts[text + 1]; place < end; place++) {
      const carry = carries[place];
      const equal = positions[units[place]];
      const vertical = equal | falls;
      const matches = equal | (carry >> 1);
      const horizontal = ((((matches & rises) + rises) | 0) ^ rises) | matches;
      const risesAcross = falls | ~(horizontal | rises);
      const fallsAcross = rises & horizontal;
      carries[place] = (risesAcross >>> 31) | ((fallsAcross >>> 31) << 1);
      const shifted = (risesAcross << 1) | (carry & 1);
      rises = (fallsAcross << 1) | (carry >> 1) | ~(vertical | shifted);
      falls = shifted & vertical;
    }
    row[text] += countBits(rises & mask) - countBits(falls & mask);
  }
}

function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
