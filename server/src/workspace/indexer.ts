import { basename, dirname } from "node:path";
import type { Work } from "../workflow/work";
import { ABSENT, isWithin } from "./disk";
import { IGNORE_FILE } from "./ignore-rules";
import { recordOf, Records, type FileRecord } from "./records";
import { Scan } from "./scan";
import type { Dependency, Sources } from "./sources";

export type OnProgress = (done: number, total: number) => void;

/** Brings the records in line with the disk and the buffers. It is told where to look, never what happened there. */
export class Indexer {
  readonly records = new Records();
  /** The folders that are indexed, and the paths of `refusals`. */
  readonly folders = new Set<string>();
  /** Why a folder could not be listed, or a link was not followed. */
  readonly refusals = new Map<string, string>();
  /** How many files have been read, as opposed to found unchanged. */
  filesRead = 0;
  private readonly ofBuffers = new WeakMap<object, FileRecord>();

  constructor(
    private readonly sources: Sources,
    readonly withAttributes: boolean,
  ) {}

  /** `earlier` offers a record from another run, which is used if it is still true. */
  *everything(earlier: (path: string) => FileRecord | undefined, onProgress?: OnProgress): Work<void> {
    const scan = new Scan(this.sources.roots);
    yield* scan.everything();
    yield* this.forget(scan, () => true);
    yield* this.verifyAll(scan, earlier, onProgress);
    this.filesChanged(new Set(this.sources.buffers.keys()));
  }

  /** Anything may have happened at these paths: to a file, to a folder, or nothing. */
  *places(paths: Iterable<string>, onProgress?: OnProgress): Work<void> {
    const places = new Set<string>();
    for (const path of paths) {
      places.add(this.sources.roots.spelledPlace(basename(path) === IGNORE_FILE ? dirname(path) : path));
      yield;
    }
    for (const { path } of this.sources.roots.folders) if (isWithin(path, places)) places.add(path);
    const affected = this.records.affectedBy(places);
    const scan = new Scan(this.sources.roots);
    for (const place of new Set([...places, ...affected])) {
      yield* scan.place(place);
      yield;
    }
    if ([...places].some((place) => this.folders.has(place))) {
      yield* this.forget(scan, (path) => affected.has(path) || isWithin(path, places));
    } else {
      this.removeUnfound(scan, [...places, ...affected]);
      this.noteFolders(scan);
    }
    yield* this.verifyAll(scan, () => undefined, onProgress);
    this.filesChanged(new Set([...this.sources.buffers.keys()].filter((name) => isWithin(name, places))));
  }

  /** At once, so that the next answer reflects them. */
  filesChanged(ownNames: Set<string>): void {
    if (ownNames.size === 0) return;
    const paths = new Set([...ownNames, ...this.records.affectedBy(ownNames)]);
    const scan = new Scan(this.sources.roots);
    for (const path of paths) scan.file(path);
    this.removeUnfound(scan, paths);
    this.noteFolders(scan);
    for (const path of scan.files) this.verify(path, scan.targets.get(path), undefined, new Map());
    for (const path of paths) if (this.isUnsaved(path, scan)) this.verify(path, undefined, undefined, new Map());
  }

  /** The record of a file that the index leaves out. That of a buffer is kept until the next edit. */
  unindexed(path: string, ownName: string): FileRecord {
    const { sources, ofBuffers } = this;
    const buffer = sources.buffers.get(ownName);
    const kept = buffer && ofBuffers.get(buffer);
    if (kept?.path === path && sources.areCurrent(path, kept.dependencies)) return kept;
    const record = recordOf(path, undefined, sources.read(path, ownName, false), this.withAttributes);
    if (buffer) ofBuffers.set(buffer, record);
    return record;
  }

  private *verifyAll(
    scan: Scan,
    earlier: (path: string) => FileRecord | undefined,
    onProgress?: OnProgress,
  ): Work<void> {
    const { files, targets } = scan;
    const known = new Map<string, Dependency>();
    onProgress?.(0, files.length);
    for (let done = 0; done < files.length;) {
      const filesRead = this.filesRead;
      const end = Math.min(files.length, done + UNCHANGED_FILES_AT_A_TIME);
      while (done < end && this.filesRead === filesRead) {
        const path = files[done++];
        this.verify(path, targets.size > 0 ? targets.get(path) : undefined, earlier(path), known);
      }
      onProgress?.(done, files.length);
      yield;
    }
  }

  private verify(
    path: string,
    target: string | undefined,
    earlier: FileRecord | undefined,
    known: Map<string, Dependency>,
  ): void {
    const { records, sources } = this;
    const current = records.get(path);
    const record = current ?? earlier;
    if (
      record &&
      record.target === target &&
      record.stamp === sources.stampOf(target ?? path) &&
      (record.dependencies.length === 0 || sources.areCurrent(path, record.dependencies, known))
    ) {
      if (!current) records.put(record);
      return;
    }
    this.filesRead++;
    const reading = sources.read(path, target ?? path, false);
    if (reading.stamp === ABSENT) records.remove(path);
    else records.put(recordOf(path, target, reading, this.withAttributes));
  }

  /** Drops the files and folders in scope that the scan did not find. */
  private *forget(scan: Scan, inScope: (path: string) => boolean): Work<void> {
    for (const folder of this.folders) {
      if (!inScope(folder)) continue;
      this.folders.delete(folder);
      if (scan.folders.get(folder) === undefined && this.refusals.delete(folder)) this.records.version++;
    }
    this.noteFolders(scan);
    const paths: string[] = [];
    for (const [index, { path }] of this.records.all().entries()) {
      if (inScope(path)) paths.push(path);
      if (index % UNCHANGED_FILES_AT_A_TIME === 0) yield;
    }
    if (paths.length > 0) this.removeUnfound(scan, paths);
  }

  private noteFolders(scan: Scan): void {
    for (const [folder, refusal] of scan.folders) {
      this.folders.add(folder);
      if (refusal === undefined || refusal === this.refusals.get(folder)) continue;
      this.refusals.set(folder, refusal);
      this.records.version++;
    }
  }

  private removeUnfound(scan: Scan, paths: Iterable<string>): void {
    const found = new Set(scan.files);
    for (const path of paths) if (!found.has(path) && !this.isUnsaved(path, scan)) this.records.remove(path);
  }

  /** Unsaved work is indexed even without a file. A saved buffer goes with its file, or a rename would leave a twin. */
  private isUnsaved(path: string, scan: Scan): boolean {
    return this.sources.buffers.get(path)?.saved === false && scan.covers(path);
  }
}

const UNCHANGED_FILES_AT_A_TIME = 128;
