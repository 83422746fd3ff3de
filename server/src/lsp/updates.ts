import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { DidChangeWatchedFilesNotification, type Disposable } from "vscode-languageserver";
import { collectGarbageSooner } from "../workspace/heap";
import type { RefreshOptions, WorkspaceOptions } from "../workspace/workspace";
import { prepareAnswers } from "./preparation";
import { lazyProgress } from "./progress";
import type { Session } from "./session";
import { isFileUri, pathOf, uriOf } from "./uris";

/** A request waits this long for a small update, so that it sees the change that was reported just before it. */
const CATCH_UP_MS = 20;
/** Folders that the client does not watch are scanned on a request, but for no more than a twentieth of the time. */
const POLL_REST = 20;
const SHORTEST_POLL_INTERVAL_MS = 1_000;
const SAVE_DELAY_MS = 30_000;

/** Keeps the index in step with the disk. Events pile up only while the ones before them are being looked at. */
export class Updates {
  progress = { done: 0, total: 0 };
  private options?: WorkspaceOptions;
  private readonly changed = new Set<string>();
  private readonly jobs = new Set<Promise<unknown>>();
  private readonly stopped = new AbortController();
  private scanning?: AbortController;
  private draining = false;
  private watchers?: Promise<Disposable>;
  private unwatched: string[] = [];
  private nextPoll = 0;
  private saveTimer?: NodeJS.Timeout;

  constructor(private readonly session: Session) {
    session.connection.onDidChangeWatchedFiles(({ changes }) => {
      this.lookAt(changes.flatMap(({ uri }) => (isFileUri(uri) ? pathOf(uri) : [])));
    });
  }

  /** Also before the first scan, while the settings are on their way. */
  get indexing(): boolean {
    return !this.options || this.session.workspace.indexing;
  }

  configure(options: WorkspaceOptions): void {
    if (isDeepStrictEqual(options, this.options)) return;
    if (!isDeepStrictEqual([options.roots, options.libraries], [this.options?.roots, this.options?.libraries]))
      this.watch(options);
    this.options = options;
    this.session.workspace.configure(options);
    this.rescan(false);
  }

  /** Supersedes a scan that is under way. */
  rescan(force: boolean): void {
    if (this.stopped.signal.aborted) return;
    this.scanning?.abort();
    const { signal } = (this.scanning = new AbortController());
    const { workspace, connection } = this.session;
    const scan = this.run(async (options) => {
      const [start, readBefore] = [performance.now(), force ? 0 : workspace.filesRead];
      options.onProgress?.(0, 0);
      await workspace.refresh({ ...options, signal, force });
      collectGarbageSooner();
      const [read, ms] = [Math.max(0, workspace.filesRead - readBefore), Math.round(performance.now() - start)];
      connection.console.info(`Looked at ${this.progress.total} files and read ${read} of them in ${ms} ms.`);
    });
    this.track(scan);
  }

  lookAt(paths: string[]): void {
    for (const path of paths) this.changed.add(path);
    if (!this.draining && this.changed.size > 0) this.track(this.drain());
  }

  async catchUp(): Promise<void> {
    if (this.jobs.size === 0 && performance.now() > this.nextPoll) this.lookAt(this.unwatched);
    if (this.jobs.size > 0 && !this.indexing) await Promise.race([Promise.all(this.jobs), sleep(CATCH_UP_MS)]);
  }

  async idle(): Promise<void> {
    while (this.jobs.size > 0) await Promise.all(this.jobs);
  }

  /** Has `idle` wait for this too. */
  track(work: Promise<unknown>): void {
    const job = work.catch((error: unknown) => this.session.log(error)).finally(() => this.jobs.delete(job));
    this.jobs.add(job);
  }

  stop(): void {
    this.stopped.abort();
    this.scanning?.abort();
    clearTimeout(this.saveTimer);
  }

  private async drain(): Promise<void> {
    const { workspace } = this.session;
    const { signal } = this.stopped;
    this.draining = true;
    try {
      while (this.changed.size > 0) {
        const paths = [...this.changed];
        this.changed.clear();
        await this.run((options) => workspace.update(paths, { ...options, signal }));
      }
    } finally {
      this.draining = false;
    }
    this.saveTimer ??= setTimeout(() => {
      this.saveTimer = undefined;
      this.session.background(workspace.save(signal));
    }, SAVE_DELAY_MS).unref();
  }

  private async run(job: (options: RefreshOptions) => Promise<void>): Promise<void> {
    const { publisher } = this.session;
    const progress = lazyProgress(this.session, "Indexing workflows");
    const start = performance.now();
    try {
      await job({
        prepare: (snapshot) => prepareAnswers(snapshot, this.session.settings),
        onProgress: (done, total) => {
          this.progress = { done, total };
          progress.report(done, total);
          publisher.soon();
        },
      });
    } finally {
      progress.end();
      publisher.soon();
      const end = performance.now();
      this.nextPoll = Math.max(this.nextPoll, end + Math.max(SHORTEST_POLL_INTERVAL_MS, (end - start) * POLL_REST));
    }
  }

  /** Watches everything: a renamed folder is reported by its name alone, and a workflow can refer to any file. */
  private watch({ roots, libraries = [] }: WorkspaceOptions): void {
    const { connection, capabilities } = this.session;
    const { dynamicRegistration, relativePatternSupport } = capabilities.workspace?.didChangeWatchedFiles ?? {};
    this.unwatched = !dynamicRegistration ? [...roots, ...libraries] : relativePatternSupport ? [] : libraries;
    if (!dynamicRegistration) return;
    const outside = relativePatternSupport ? libraries.map((path) => ({ baseUri: uriOf(path), pattern: "**/*" })) : [];
    const watchers = ["**/*", ...outside].map((globPattern) => ({ globPattern }));
    const former = this.watchers;
    this.watchers = connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
    this.session.background(this.watchers.then(async () => (await former)?.dispose()));
  }
}
