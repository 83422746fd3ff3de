import { LRUCache } from "lru-cache";
import { normalised } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import { Numbering } from "./numbering";
import { packTexts, tabulate, type PackedTexts } from "./text";

/** Common labels come back in query after query, so their rows are kept, up to this size for one vocabulary. */
const KEPT_ROW_BYTES = 64 * 2 ** 20;
const TEXTS_PER_CHUNK = 4096;

/** The distinct texts of a collection, against which each of a query's texts is tabulated once. Add all, then ask. */
export class Vocabulary {
  private readonly numbering = new Numbering<string>();
  private readonly spellings = new Map<string, number>();
  private readonly rows = new LRUCache<string, Float64Array>({
    maxSize: KEPT_ROW_BYTES,
    sizeCalculation: (row) => row.byteLength + 256,
  });

  private packed?: PackedTexts;

  /** Normalised. */
  readonly texts: readonly string[] = this.numbering.keys;

  /** The text's number. Spellings that normalise alike share one. */
  add(text: string): number {
    let number = this.spellings.get(text);
    if (number === undefined) this.spellings.set(text, (number = this.numbering.add(normalised(text))));
    return number;
  }

  /** -1 for a text that was never added. */
  find(text: string): number {
    return this.spellings.get(text) ?? this.numbering.find(normalised(text));
  }

  /** The text's similarity to every text here, by number. The row is shared: do not write to it. */
  *row(text: string): Work<Float64Array> {
    const query = normalised(text);
    const row = this.rows.get(query) ?? (yield* this.tabulated(query));
    this.rows.set(query, row);
    return row;
  }

  /** The same for a normalised text, and not kept. */
  *tabulated(query: string): Work<Float64Array> {
    const row = new Float64Array(this.texts.length);
    const packed = (this.packed ??= packTexts(this.texts));
    yield* inChunks(row.length, TEXTS_PER_CHUNK, (from, to) => tabulate(query, packed, from, to, row));
    yield;
    return row;
  }
}
