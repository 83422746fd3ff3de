import { resolve } from "node:path";
import type { Collection } from "../similarity/collection";
import { FlowkinError, type Problem } from "../workflow/model";
import { pace, type Work } from "../workflow/work";
import { Cache } from "./cache";
import { readContent, statsOf } from "./disk";
import { Indexer, type OnProgress } from "./indexer";
import { OpenedFiles, type OpenedFile } from "./opened";
import type { FileRecord } from "./records";
import { Roots, type Folder, type RootOptions } from "./roots";
import { Snapshots, type Prepare } from "./snapshots";
import { Sources, wholeFileError } from "./sources";

export type { OpenedFile };

export interface WorkspaceOptions extends RootOptions {
  /** Keeps the index in the user's cache folder between runs. On unless false. */
  cache?: boolean;
  /** For the schemes that compare scripts and addresses. Those can hold secrets, so the cache is not used. */
  withAttributes?: boolean;
  /** Whether opened files say where their steps are, which only an editor needs. On unless false, and fixed at the start. */
  positions?: boolean;
}

export interface RefreshOptions {
  onProgress?: OnProgress;
  signal?: AbortSignal;
  /** Applied to the snapshots that are handed out meanwhile. */
  prepare?: Prepare;
  /** Reads every file again, changed or not. */
  force?: boolean;
}

export interface FileProblems {
  path: string;
  format?: string;
  problems: Problem[];
}

/** Fewer changes than this are over before anyone could ask. */
const BULK_FILES = 50;

/** The workflows in some folders, kept current with the disk and with an editor's buffers. */
export class Workspace {
  private readonly sources: Sources;
  private readonly opened: OpenedFiles;
  private readonly cache = new Cache();
  private indexer: Indexer;
  private readonly changedFiles = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  private bulkJobs = 0;
  private versionBase = 0;
  private settledVersion = 0;
  private readonly snapshots = new Snapshots();

  constructor(private options: WorkspaceOptions) {
    this.sources = new Sources(new Roots(options), options.positions);
    this.opened = new OpenedFiles(this.sources);
    this.indexer = new Indexer(this.sources, options.withAttributes ?? false);
  }

  /** Answers are partial meanwhile. */
  get indexing(): boolean {
    return this.bulkJobs > 0;
  }

  get withAttributes(): boolean {
    return this.indexer.withAttributes;
  }

  /** Grows whenever an indexed workflow or a problem changes, but during indexing only with the snapshot. */
  get version(): number {
    if (!this.indexing) this.settledVersion = this.current().records.version;
    return this.versionBase + this.settledVersion + this.snapshots.renewals;
  }

  get workflowCount(): number {
    return this.current().records.workflowCount();
  }

  /** How many files have been read since the index was last built from nothing. */
  get filesRead(): number {
    return this.indexer.filesRead;
  }

  get folders(): readonly Folder[] {
    return this.sources.roots.folders;
  }

  /** Takes effect with the next `refresh`, which reads only what is new. */
  configure(options: WorkspaceOptions): void {
    this.options = options;
  }

  /** Scans everything. If a root does not exist, it rejects once the others are indexed. */
  async refresh({ onProgress, signal, prepare, force = false }: RefreshOptions = {}): Promise<void> {
    this.bulkJobs++;
    await this.enqueue(this.scan(force, onProgress), signal, prepare).finally(() => this.bulkJobs--);
    await this.save(signal);
    const missing = this.sources.roots.missing.find(({ library }) => !library);
    if (missing) throw new FlowkinError(`${missing.path}: There is no such file or folder.`);
  }

  /** Looks again at these files and folders, and at the workflows that refer to them. */
  async update(paths: string[], { onProgress, signal, prepare }: Omit<RefreshOptions, "force"> = {}): Promise<void> {
    let bulk = 0;
    let readBefore: number | undefined;
    const noteProgress: OnProgress = (done, total) => {
      readBefore ??= this.filesRead;
      if (!bulk && total >= BULK_FILES && this.filesRead > readBefore) this.bulkJobs += bulk = 1;
      if (bulk) onProgress?.(done, total);
    };
    await this.enqueue(this.look(paths, noteProgress), signal, prepare).finally(() => (this.bulkJobs -= bulk));
  }

  /** Writes the cache, if enough has changed. `refresh` does so by itself. */
  async save(signal?: AbortSignal): Promise<void> {
    if (!this.usesCache() || this.indexing) return;
    await this.cache.save(this.folders, this.indexer.records.all(), signal);
  }

  /** The buffer wins over the disk until it is closed. `saved` says that it has just been loaded or saved. */
  setBuffer(path: string, text: string, saved = false): void {
    // An editor reports its reloading of a file as an edit.
    const size = statsOf(path)?.size;
    const onDisk =
      size !== undefined && (saved || (size === Buffer.byteLength(text) && readContent(path).text === text));
    for (const name of this.sources.setBuffer(resolve(path), text, onDisk)) this.changedFiles.add(name);
  }

  closeBuffer(path: string): void {
    for (const name of this.sources.closeBuffer(resolve(path))) this.changedFiles.add(name);
  }

  /** The entries of files and of embedded subworkflows, by path. It is the same object until they change. */
  snapshot(): Collection {
    return this.snapshots.of(this.current().records, this.indexing);
  }

  /** Reads one file in detail, indexed or not. `text` stands in for its content. Throws if that gives no workflow. */
  open(path: string, text?: string): OpenedFile {
    const ownName = this.sources.ownName(resolve(path));
    return this.opened.open(this.nameOf(resolve(path), ownName), ownName, text);
  }

  /** What the index holds of a file, or would hold. */
  record(path: string): FileRecord {
    const { sources } = this;
    const ownName = sources.ownName(resolve(path));
    const name = this.nameOf(resolve(path), ownName);
    // The change may not have been reported yet, and the answer must agree with `open`.
    const stamp = this.current().records.get(name)?.stamp;
    if (stamp && stamp !== sources.stampOf(ownName)) this.changedFiles.add(ownName);
    const { records } = this.current();
    return records.get(name) ?? this.indexer.unindexed(name, ownName);
  }

  problems(): FileProblems[] {
    const { records, refusals } = this.current();
    const libraries = this.sources.roots.missing.filter(({ library }) => library);
    return [
      ...libraries.map(({ path }) => ({ path, problems: [wholeFileError("This library folder does not exist.")] })),
      ...[...refusals].map(([path, refusal]) => ({ path, problems: [wholeFileError(refusal)] })),
      ...records.withProblems().map(({ path, format, problems }) => ({ path, format, problems: [...problems] })),
    ];
  }

  /** The workspace folder or library that holds an indexed file. */
  folderOf(path: string): Folder | undefined {
    return this.sources.roots.folderOf(path);
  }

  /** A link that leads out of the workspace keeps its name: its references start where the user sees it. */
  private nameOf(path: string, ownName: string): string {
    return this.current().records.shownName(ownName) ?? (this.folderOf(ownName) ? ownName : path);
  }

  /** Buffers are read when an answer needs them, not at each keystroke. */
  private current(): Indexer {
    if (this.changedFiles.size > 0) {
      const { entriesVersion } = this.indexer.records;
      const edited = new Set(this.changedFiles);
      this.changedFiles.clear();
      this.indexer.filesChanged(edited);
      if (entriesVersion !== this.indexer.records.entriesVersion) this.snapshots.outdate();
    }
    return this.indexer;
  }

  private *scan(force: boolean, onProgress?: OnProgress): Work<void> {
    const withAttributes = this.options.withAttributes ?? false;
    this.sources.moveTo(new Roots(this.options));
    if (force || withAttributes !== this.withAttributes) {
      this.versionBase += this.settledVersion + 1;
      this.settledVersion = 0;
      this.indexer = new Indexer(this.sources, withAttributes);
      this.snapshots.outdate();
    }
    const cached = yield* this.cache.load(this.usesCache() && !force ? this.folders : []);
    yield* this.indexer.everything(cached, onProgress);
  }

  private *look(paths: string[], onProgress: OnProgress): Work<void> {
    yield* this.indexer.places(
      paths.map((path) => resolve(path)),
      onProgress,
    );
  }

  /** One job at a time, so that an older look at the disk never overwrites a newer one. */
  private enqueue(work: Work<void>, signal?: AbortSignal, prepare?: Prepare): Promise<void> {
    const job = this.queue.then(() =>
      pace(
        this.snapshots.keepUp(work, () => this.indexer.records, prepare),
        signal,
      ),
    );
    this.queue = job.catch(() => undefined);
    return job;
  }

  private usesCache(): boolean {
    return this.options.cache !== false && !this.withAttributes;
  }
}
