import type { Lists } from "../lists";

/** For each entry, its distinct terms and how often it has each. */
export interface Bags extends Lists {
  counts: Int32Array;
}

/** Counts terms, and can be emptied in the time that it took to fill. */
export class Tally {
  size = 0;
  readonly terms: number[] = [];
  /** By term. */
  counts: Int32Array = new Int32Array(16);

  add(term: number, count = 1): void {
    if (term >= this.counts.length) this.counts = grown(this.counts, term);
    if (this.counts[term] === 0) this.terms[this.size++] = term;
    this.counts[term] += count;
  }

  addAll(terms: number[]): void {
    for (let place = 0; place < terms.length; place++) this.add(terms[place]);
  }

  merge({ size, terms, counts }: Tally): void {
    for (let place = 0; place < size; place++) this.add(terms[place], counts[terms[place]]);
  }
}

export class BagWriter {
  readonly tally = new Tally();
  private count = 0;
  private readonly starts: Int32Array;
  private items: Int32Array = new Int32Array(16);
  private counts: Int32Array = new Int32Array(16);

  constructor(bags: number) {
    this.starts = new Int32Array(bags + 1);
  }

  /** Moves the tally into the next bag. */
  close(): void {
    const { tally } = this;
    let end = this.starts[this.count];
    if (end + tally.size > this.items.length) {
      this.items = grown(this.items, end + tally.size);
      this.counts = grown(this.counts, end + tally.size);
    }
    for (let place = 0; place < tally.size; place++, end++) {
      const term = tally.terms[place];
      this.items[end] = term;
      this.counts[end] = tally.counts[term];
      tally.counts[term] = 0;
    }
    tally.size = 0;
    this.starts[++this.count] = end;
  }

  bags(): Bags {
    const { count, starts } = this;
    return { count, starts, items: this.items.slice(0, starts[count]), counts: this.counts.slice(0, starts[count]) };
  }
}

function grown(array: Int32Array, size: number): Int32Array {
  const larger = new Int32Array(2 * size);
  larger.set(array);
  return larger;
}
