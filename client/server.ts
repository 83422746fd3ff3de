import { setImmediate as nextTurn } from "node:timers/promises";
import { EventEmitter, window, type CancellationToken, type Disposable } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Method, ParamsOf, ResultOf, Status } from "../server/src/lsp/protocol";

/** The language server, as the rest of the extension sees it. */
export class Server implements Disposable {
  readonly output = window.createOutputChannel("Flowkin", { log: true });
  /** "starting" until the server first reports, and "stopped" after it failed. */
  status: Status | "starting" | "stopped" = "starting";

  private readonly statusChanged = new EventEmitter<void>();
  private readonly answersChanged = new EventEmitter<{ bySettings: boolean }>();
  /** Progress, counts, starts and stops. */
  readonly onDidChangeStatus = this.statusChanged.event;
  /** The same request may now have another answer: after an edit, a change on disk or a change of settings. */
  readonly onDidChange = this.answersChanged.event;

  private client: Promise<LanguageClient>;

  constructor(private readonly module: string) {
    this.client = this.start();
  }

  get indexing(): boolean {
    return typeof this.status === "string" ? this.status === "starting" : this.status.indexing;
  }

  get workflows(): number {
    return typeof this.status === "string" ? 0 : this.status.workflows;
  }

  async request<Name extends Method>(
    method: Name,
    params: ParamsOf<Name>,
    token?: CancellationToken,
  ): Promise<ResultOf<Name>> {
    const client = await this.client;
    if (this.status === "stopped")
      throw new Error('Flowkin\'s server has stopped. Run "Flowkin: Reindex" to start it.');
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  /** Reads every file again, in a new server if the last one has stopped. */
  async reindex(): Promise<Status> {
    if (this.status === "stopped") this.client = this.stop().then(() => this.start());
    return this.request("flowkin/reindex", {});
  }

  async stop(): Promise<void> {
    const client = await this.client;
    if (client.isRunning()) await client.dispose();
  }

  dispose(): void {
    for (const part of [this.statusChanged, this.answersChanged, this.output]) part.dispose();
  }

  private async start(): Promise<LanguageClient> {
    this.setStatus("starting");
    // Loading the protocol library takes longer than all the rest of activation, which need not wait for it.
    await nextTurn();
    const { startLanguageClient } = await import("./language-client");
    return startLanguageClient(this.module, this.output, (status) => this.setStatus(status));
  }

  private setStatus(status: Server["status"]): void {
    const before = this.status;
    this.status = status;
    this.statusChanged.fire();
    if (status === "starting" || revisionOf(status) === revisionOf(before)) return;
    const running = typeof status === "object" && typeof before === "object";
    this.answersChanged.fire({ bySettings: running && status.settingsVersion !== before.settingsVersion });
  }
}

function revisionOf(status: Server["status"]): string {
  return typeof status === "string" ? status : `${status.version} ${status.indexing}`;
}
