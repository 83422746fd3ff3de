import { isDeepStrictEqual } from "node:util";
import { CodeLensRefreshRequest, type Diagnostic } from "vscode-languageserver";
import type { Collection } from "../similarity/collection";
import { allDiagnostics } from "./diagnostics";
import type { Status } from "./protocol";
import type { Session } from "./session";

/** From the first change on, not the last, so that steady typing or a stream of events cannot put it off. */
const PUBLISH_DELAY_MS = 100;

/** Tells the client what has changed: diagnostics, the status, and that lenses are out of date. */
export class Publisher {
  private timer?: NodeJS.Timeout;
  private stopped = false;
  private version = 0;
  private seen?: { snapshot: Collection; workspaceVersion: number; workflows: number };
  private sentStatus?: Status;
  private sentDiagnostics = new Map<string, Diagnostic[]>();

  constructor(private readonly session: Session) {}

  /** For a change that the index does not notice. */
  answersChanged(): void {
    this.version++;
    this.soon();
  }

  soon(): void {
    this.timer ??= setTimeout(() => this.now(), PUBLISH_DELAY_MS);
  }

  now(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.stopped) return;
    const { session, sentStatus } = this;
    this.publishDiagnostics();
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
    const snapshot = workspace.snapshot();
    // During indexing, every file would be news, but answers change only with the snapshot.
    const workspaceVersion = indexing && this.seen ? this.seen.workspaceVersion : workspace.version;
    if (snapshot !== this.seen?.snapshot || workspaceVersion !== this.seen.workspaceVersion) {
      const workflows = snapshot.entries.reduce((count, entry) => count + (entry.subworkflow === undefined ? 1 : 0), 0);
      this.seen = { snapshot, workspaceVersion, workflows };
      this.version++;
    }
    return {
      indexing,
      ...progress,
      workflows: this.seen.workflows,
      skipped: workspace.problems().filter(({ problems }) => problems.some(({ severity }) => severity === "error"))
        .length,
      folders: workspace.folders.length,
      version: this.version,
    };
  }

  stop(): void {
    this.stopped = true;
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
