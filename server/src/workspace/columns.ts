import { crc32 } from "node:zlib";
import { NONE } from "../workflow/entry";

// Layout: a checksum, two counts and padding; the floats; the integers; the distinct texts as JSON.
const HEADER_BYTES = 16;

/** Writes values as numbers. Each distinct text and list is stored once, and is one object when it is read back. */
export class ColumnWriter {
  private integers = new Int32Array(1 << 12);
  private length = 0;
  private readonly floats: number[] = [];
  private readonly texts: string[] = [];
  private readonly textNumbers = new Map<string, number>();
  private readonly textLists = new ListTable();
  private readonly integerLists = new ListTable();
  /** An entry's labels, operations and tools are often one list. */
  private readonly latest = { list: NONE as readonly string[], number: 0 };

  integer(value: number): void {
    if (this.length === this.integers.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.integers);
      this.integers = larger;
    }
    this.integers[this.length++] = value;
  }

  float(value: number): void {
    this.floats.push(value);
  }

  text(value: string | undefined): void {
    this.integer(value === undefined ? -1 : this.numberOf(value));
  }

  /** A text that will not come again, and so is not worth looking up. */
  rareText(value: string): void {
    this.integer(this.texts.push(value) - 1);
  }

  textList(values: readonly string[]): void {
    if (values === this.latest.list) return this.integer(this.latest.number);
    const start = this.length;
    this.integer(-values.length);
    for (let index = 0; index < values.length; index++) this.integer(this.numberOf(values[index]));
    this.latest.number = this.share(start, this.textLists);
    this.latest.list = values;
  }

  integerList(values: readonly number[]): void {
    const start = this.length;
    this.integer(-values.length);
    for (const value of values) this.integer(value);
    this.share(start, this.integerLists);
  }

  bytes(): Buffer {
    const bytes = Buffer.concat([
      new Uint8Array(Uint32Array.of(0, this.floats.length, this.length, 0).buffer),
      new Uint8Array(Float64Array.from(this.floats).buffer),
      new Uint8Array(this.integers.buffer, 0, this.length * 4),
      Buffer.from(JSON.stringify(this.texts)),
    ]);
    bytes.writeUInt32LE(crc32(bytes.subarray(4)));
    return bytes;
  }

  private numberOf(text: string): number {
    let number = this.textNumbers.get(text);
    if (number === undefined) this.textNumbers.set(text, (number = this.texts.push(text) - 1));
    return number;
  }

  /** A list is its negated length and its items, or the number, from 1, of an equal one before it. Returns its number. */
  private share(start: number, table: ListTable): number {
    const { integers, length } = this;
    if (length === start + 1) return 0;
    let hash = 0;
    for (let at = start; at < length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ integers[at], 0x9e3779b1);
    const earlier = table.byHash.get(hash >> 2);
    if (earlier !== undefined) {
      const offset = table.starts[earlier - 1] - start;
      let at = start;
      while (at < length && integers[at] === integers[at + offset]) at++;
      if (at === length) {
        this.length = start;
        this.integer(earlier);
        return earlier;
      }
    }
    table.byHash.set(hash >> 2, table.starts.push(start));
    return table.starts.length;
  }
}

/** Gives back what a `ColumnWriter` was given, when asked in the same order. Throws if the bytes are damaged. */
export class ColumnReader {
  private readonly floats: Float64Array;
  private readonly integers: Int32Array;
  private readonly texts: string[];
  private nextFloat = 0;
  private next = 0;
  private readonly textLists: (readonly string[])[] = [NONE];
  private readonly integerLists: (readonly number[])[] = [NONE];

  constructor(bytes: Buffer) {
    if (bytes.readUInt32LE() !== crc32(bytes.subarray(4))) throw new Error("The checksum is wrong.");
    const [, floatCount, integerCount] = new Uint32Array(bytes.buffer, bytes.byteOffset, 3);
    this.floats = new Float64Array(bytes.buffer, bytes.byteOffset + HEADER_BYTES, floatCount);
    this.integers = new Int32Array(bytes.buffer, this.floats.byteOffset + this.floats.byteLength, integerCount);
    this.texts = JSON.parse(bytes.toString("utf8", HEADER_BYTES + floatCount * 8 + integerCount * 4)) as string[];
  }

  integer(): number {
    return this.integers[this.next++];
  }

  float(): number {
    return this.floats[this.nextFloat++];
  }

  text(): string {
    return this.texts[this.integer()];
  }

  optionalText(): string | undefined {
    const number = this.integer();
    return number < 0 ? undefined : this.texts[number];
  }

  textList(): readonly string[] {
    const head = this.integer();
    if (head >= 0) return this.textLists[head];
    const list = new Array<string>(-head);
    for (let index = 0; index < list.length; index++) list[index] = this.text();
    this.textLists.push(list);
    return list;
  }

  integerList(): readonly number[] {
    const head = this.integer();
    if (head >= 0) return this.integerLists[head];
    const list = new Array<number>(-head);
    for (let index = 0; index < list.length; index++) list[index] = this.integer();
    this.integerLists.push(list);
    return list;
  }
}

class ListTable {
  readonly starts: number[] = [];
  readonly byHash = new Map<number, number>();
}
