import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, statSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { decodeText, HEAD_BYTES, LARGE_FILE_BYTES, MAX_FILE_BYTES } from "../formats/read";

/** Tells the versions of a file apart: a digest of its size, times and inode. Those of buffers are negative. */
export type Stamp = number;

/** Of a file that is not there, or may not be read. */
export const ABSENT: Stamp = 0;
/** Of a file so fresh that another edit could leave its times as they are. It equals no stamp, not even itself. */
export const UNSETTLED: Stamp = NaN;

/** With none of the optional fields, the file was passed over. */
export interface Content {
  stamp: Stamp;
  text?: string;
  /** The start of a file that is too large. */
  head?: string;
  /** Why it cannot be read. */
  refusal?: string;
}

/** File systems that keep fractions of a second advance their clock every 16 ms or sooner. */
const FINE_TICK_MS = 40;
/** FAT counts in steps of two seconds. */
const COARSE_TICK_MS = 2_100;

export function stampOf(path: string): Stamp {
  const stats = statsOf(path);
  return stats?.isFile() ? digest(stats) : ABSENT;
}

/** Follows links. Undefined for whatever cannot be reached. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Without links, and in the letter case that the disk has. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** A large file is read only if its start is `promising`. */
export function readContent(path: string, promising?: (head: string) => boolean): Content {
  let descriptor: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return { stamp: ABSENT, refusal: `This is ${stats.isDirectory() ? "a folder" : "no file"}.` };
    const stamp = isFresh(stats) ? UNSETTLED : digest(stats);
    if (stats.size > LARGE_FILE_BYTES) {
      const head = decodeText(readBytes(descriptor, HEAD_BYTES));
      if (stats.size > MAX_FILE_BYTES) return { stamp, head };
      if (promising?.(head) === false) return { stamp };
    }
    return { stamp, text: decodeText(readBytes(descriptor, stats.size)) };
  } catch (error) {
    return { stamp: statsOf(path) ? UNSETTLED : ABSENT, refusal: `The file cannot be read: ${causeOf(error)}.` };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The system's words, such as "permission denied". */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** The path itself, then each folder above it. */
export function* upwardsFrom(path: string): Generator<string> {
  for (let below; path !== below; below = path, path = dirname(path)) yield path;
}

/** By whole segments: `a` holds `a/x`, and not `ab/x`. */
export function isWithin(path: string, places: { has(place: string): boolean }): boolean {
  for (const place of upwardsFrom(path)) if (places.has(place)) return true;
  return false;
}

/** Most files fit, which spares an allocation for each. */
const scratch = Buffer.allocUnsafeSlow(1 << 20);

function readBytes(descriptor: number, size: number): Uint8Array {
  const bytes = size <= scratch.length ? scratch : Buffer.allocUnsafeSlow(size);
  let length = 0;
  for (let count = 1; count > 0 && length < size; length += count) {
    count = readSync(descriptor, bytes, length, size - length, length);
  }
  return bytes.subarray(0, length);
}

/** The time of the last change is the system's own: no program can set it back. */
function isFresh({ ctimeMs }: Stats): boolean {
  return Date.now() - ctimeMs < (ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS);
}

const facts = new Float64Array(4);
const factWords = new Int32Array(facts.buffer);

function digest({ size, mtimeMs, ctimeMs, ino }: Stats): Stamp {
  facts[0] = size;
  facts[1] = mtimeMs;
  facts[2] = ctimeMs;
  facts[3] = ino;
  let low = 1;
  let high = 2;
  for (let index = 0; index < factWords.length; index++) {
    low = Math.imul(low ^ factWords[index], 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ factWords[index], 0x85ebca77);
    high ^= high >>> 13;
  }
  return 1 + (low >>> 0) + (high >>> 12) * 2 ** 32;
}
