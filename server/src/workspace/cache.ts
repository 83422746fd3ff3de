import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join, sep } from "node:path";
import envPaths from "env-paths";
import { compareTexts } from "../workflow/words";
import { pace, type Work } from "../workflow/work";
import { decodeRecords, encodeRecords } from "./cache-format";
import type { FileRecord } from "./records";
import type { Folder } from "./roots";

/** A hash of the code that makes records, which the build defines. Without one, nothing is cached. */
declare const FLOWKIN_READERS: string | undefined;

/** The caches that were used longest ago go first. That of 100,000 workflows has some 45 MB. */
export const MAX_CACHE_FILES = 100;
const MAX_CACHE_BYTES = 500_000_000;
const MAX_CACHE_AGE_MS = 30 * 24 * 60 * 60 * 1000;
/** Writing a cache costs more than reading this share of its files again at each start. */
const SHARE_WORTH_WRITING = 1 / 1000;

/**
 * One file for each folder. It only ever offers records, which are checked against the disk, so it does not depend on
 * settings, two writers cannot spoil it, and any failure merely costs time.
 */
export class Cache {
  /** What each cache file holds, by path, as far as this process knows. */
  private stored = new Map<string, FileRecord[]>();

  *load(folders: readonly Folder[]): Work<(path: string) => FileRecord | undefined> {
    const known = this.stored;
    this.stored = new Map();
    for (const file of folders.flatMap(cacheFileOf)) this.stored.set(file, known.get(file) ?? (yield* read(file)));
    const lists = [...this.stored.values()];
    return finder(lists.length === 1 ? lists[0] : lists.flat().sort((a, b) => compareTexts(a.path, b.path)));
  }

  /** `records` are sorted by path. */
  async save(folders: readonly Folder[], records: FileRecord[], signal?: AbortSignal): Promise<void> {
    for (const folder of folders) {
      const prefix = join(folder.path, sep);
      for (const file of cacheFileOf(folder)) {
        const kept = records.filter((record) => record.path.startsWith(prefix) && mayBeStored(record));
        const stored = this.stored.get(file);
        if (stored && differences(stored, kept) <= kept.length * SHARE_WORTH_WRITING) continue;
        await write(file, await pace(encodeRecords(kept), signal));
        this.stored.set(file, kept);
      }
    }
  }
}

export function cacheFolder(): string {
  return envPaths("flowkin", { suffix: "" }).cache;
}

const CACHE_FILE_NAME = /^[0-9a-f]{32}\.index(?:\.\d+)?$/;

function cacheFileOf({ path, real }: Folder): string[] {
  if (typeof FLOWKIN_READERS !== "string") return [];
  const key = createHash("sha256").update(JSON.stringify([FLOWKIN_READERS, path, real]));
  return [join(cacheFolder(), `${key.digest("hex").slice(0, 32)}.index`)];
}

/** Nothing of a buffer or of an unsettled file, and no message with an address, which may hold a password. */
function mayBeStored({ stamp, dependencies, problems }: FileRecord): boolean {
  return (
    stamp > 0 &&
    dependencies.every((dependency) => dependency.stamp >= 0) &&
    problems.every(({ message }) => !message.includes("://"))
  );
}

/** A scan asks nearly in the order of the paths, so the record after the last one found is mostly the right one. */
function finder(sorted: FileRecord[]): (path: string) => FileRecord | undefined {
  let next = 0;
  return (path) => {
    if (sorted[next]?.path === path) return sorted[next++];
    next = 0;
    for (let end = sorted.length; next < end;) {
      const middle = (next + end) >>> 1;
      if (sorted[middle].path < path) next = middle + 1;
      else end = middle;
    }
    return sorted[next]?.path === path ? sorted[next++] : undefined;
  };
}

function differences(a: FileRecord[], b: FileRecord[]): number {
  let shared = 0;
  for (let inA = 0, inB = 0; inA < a.length && inB < b.length;) {
    if (a[inA] === b[inB]) [inA, inB, shared] = [inA + 1, inB + 1, shared + 1];
    else if (a[inA].path < b[inB].path) inA++;
    else inB++;
  }
  return Math.max(a.length, b.length) - shared;
}

function* read(file: string): Work<FileRecord[]> {
  let records: FileRecord[] = [];
  try {
    records = yield* decodeRecords(readFileSync(file));
    utimesSync(file, new Date(), new Date());
  } catch {
    // Missing, damaged or read-only.
  }
  return records;
}

async function write(file: string, bytes: Buffer): Promise<void> {
  // Loaded here because most runs write nothing.
  const { default: writeFileAtomic } = await import("write-file-atomic");
  try {
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    await writeFileAtomic(file, bytes, { mode: 0o600, fsync: false });
    prune();
  } catch {
    // A full disk, a read-only folder, or another process that pruned first.
  }
}

/** This also removes, in time, the temporary file of a writer that was killed. */
function prune(): void {
  const files = readdirSync(cacheFolder())
    .filter((name) => CACHE_FILE_NAME.test(name))
    .map((name) => join(cacheFolder(), name))
    .map((path) => ({ path, stats: statSync(path) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  files.forEach(({ path, stats }, index) => {
    bytes += stats.size;
    const surplus = index >= MAX_CACHE_FILES || (index > 0 && bytes > MAX_CACHE_BYTES);
    if (surplus || Date.now() - stats.mtimeMs > MAX_CACHE_AGE_MS) rmSync(path, { force: true });
  });
}
