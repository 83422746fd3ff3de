import { isDeepStrictEqual } from "node:util";
import { CodeLensRefreshRequest, type Diagnostic } from "vscode-languageserver";
import { pace } from "../workflow/work";
import { allDiagnostics } from "./diagnostics";
import { prepareAnswers } from "./preparation";
import type { Status } from "./protocol";
import type { Session } from "./session";

/** From the first change on, not the last, so that steady typing or a stream of events cannot put it off. */
const PUBLISH_DELAY_MS = 100;
/** Publishing reads the edited buffers, which for a very large one must leave most of the time to requests. */
const PUBLISH_REST = 3;

/** Tells the client what has changed: diagnostics, the status, and that lenses are out of date. */
export class Publisher {
  private timer?: NodeJS.Timeout;
  private stopped = false;
  private version = 0;
  private settingsVersion = 0;
  private lastMs = 0;
  private preparing?: AbortController;
  private sentStatus?: Status;
  private sentDiagnostics = new Map<string, Diagnostic[]>();

  constructor(private readonly session: Session) {}

  /** For a change that the index does not notice. */
  answersChanged(): void {
    this.version++;
    this.soon();
  }

  /** For a change that the index takes for one and that is none, which would have the client search again for nothing. */
  withSameAnswers(change: () => void): void {
    const { workspace } = this.session;
    const before = workspace.version;
    change();
    this.version -= workspace.version - before;
    this.soon();
  }

  settingsChanged(): void {
    this.settingsVersion++;
    this.answersChanged();
  }

  soon(): void {
    this.timer ??= setTimeout(() => this.now(), Math.max(PUBLISH_DELAY_MS, this.lastMs * PUBLISH_REST));
  }

  now(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.stopped) return;
    const { session, sentStatus } = this;
    const start = performance.now();
    this.publishDiagnostics();
    this.lastMs = performance.now() - start;
    this.prepare();
    const status = this.status();
    if (isDeepStrictEqual(status, sentStatus)) return;
    this.sentStatus = status;
    session.background(session.connection.sendNotification("flowkin/statusChanged", status));
    const changed = status.version !== sentStatus?.version || status.indexing !== sentStatus.indexing;
    if (changed && session.capabilities.workspace?.codeLens?.refreshSupport) {
      session.background(session.connection.sendRequest(CodeLensRefreshRequest.type));
    }
  }

  status(): Status {
    const { workspace, updates } = this.session;
    const { indexing, progress } = updates;
    return {
      indexing,
      ...progress,
      workflows: workspace.workflowCount,
      skipped: workspace.problems().filter(({ problems }) => problems.some(({ severity }) => severity === "error"))
        .length,
      folders: workspace.folders.length,
      version: this.version + workspace.version,
      settingsVersion: this.settingsVersion,
    };
  }

  stop(): void {
    this.stopped = true;
    this.preparing?.abort();
  }

  /** Someone who has a workflow open will soon hover over it. */
  private prepare(): void {
    const { workspace, documents, settings } = this.session;
    this.preparing?.abort();
    if (workspace.indexing || !documents.includeWorkflow()) return;
    this.preparing = new AbortController();
    this.session.background(pace(prepareAnswers(workspace.snapshot(), settings), this.preparing.signal));
  }

  /** Removals go first: two spellings of a URI can be one file to the client. */
  private publishDiagnostics(): void {
    const { session, sentDiagnostics } = this;
    const current = allDiagnostics(session);
    const send = (uri: string, diagnostics: Diagnostic[]): void =>
      session.background(session.connection.sendDiagnostics({ uri, diagnostics }));
    for (const uri of sentDiagnostics.keys()) if (!current.has(uri)) send(uri, []);
    for (const [uri, diagnostics] of current) {
      if (!isDeepStrictEqual(diagnostics, sentDiagnostics.get(uri))) send(uri, diagnostics);
    }
    this.sentDiagnostics = current;
  }
}
