import {
  DidChangeConfigurationNotification,
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
} from "vscode-languageserver";
import { Engine } from "../engine";
import type { SearchOptions } from "../search/options";
import { needsAttributes } from "../similarity/options";
import { FlowkinError } from "../workflow/model";
import { Workspace } from "../workspace/workspace";
import { Documents } from "./documents";
import { Names } from "./names";
import type { InitializationOptions, Status } from "./protocol";
import { Publisher } from "./publisher";
import { globsOfFilesExclude, settingsFrom, type ServerSettings } from "./settings";
import { Updates } from "./updates";
import { isFileUri, pathOf } from "./uris";

/** One client: its folders and settings, and the index that follows them. */
export class Session {
  readonly workspace = new Workspace({ roots: [], trustCurrentFolder: false });
  readonly engine = new Engine(this.workspace);
  readonly names = new Names(this.workspace);
  readonly capabilities: ClientCapabilities;
  readonly clientCommands: boolean;
  readonly documents: Documents;
  readonly updates: Updates;
  readonly publisher: Publisher;
  settings: ServerSettings;

  private folderUris: string[];
  private filesExclude = new Map<string, string[]>();
  /** What the client has pushed, for when it gives nothing on request. */
  private pushedSettings: unknown;
  private configuring: Promise<void> = Promise.resolve();

  constructor(
    readonly connection: Connection,
    { capabilities, initializationOptions, workspaceFolders, rootUri }: InitializeParams,
  ) {
    const options: InitializationOptions = initializationOptions ?? {};
    this.capabilities = capabilities ?? {};
    this.clientCommands = options.clientCommands === true;
    this.folderUris = (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).filter(isFileUri);
    this.pushedSettings = options.settings;
    this.settings = settingsFrom(options.settings, undefined);
    this.publisher = new Publisher(this);
    this.updates = new Updates(this);
    this.documents = new Documents(this);
  }

  start(): void {
    const { connection, capabilities } = this;
    connection.onDidChangeConfiguration(({ settings }) => {
      this.pushedSettings = settings?.flowkin ?? this.pushedSettings;
      this.configure();
    });
    connection.onNotification("workspace/didChangeWorkspaceFolders", ({ event: { added, removed } }) => {
      const uris = (folders: { uri: string }[]): string[] => folders.map(({ uri }) => uri).filter(isFileUri);
      const gone = new Set(uris(removed).map(pathOf));
      this.folderUris = [...this.folderUris.filter((uri) => !gone.has(pathOf(uri))), ...uris(added)];
      this.configure();
    });
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration && !this.clientCommands) {
      this.background(connection.client.register(DidChangeConfigurationNotification.type));
    }
    this.configure();
    this.publisher.soon();
  }

  stop(): void {
    this.updates.stop();
    this.publisher.stop();
  }

  /** The settings, under a request's own options. Waits for the index if they need more of it than it holds. */
  async searchOptions(given?: Partial<SearchOptions>): Promise<Partial<SearchOptions>> {
    const options = { ...this.settings.search, ...given };
    if (needsAttributes(options.scheme ?? "label") && !this.workspace.withAttributes) {
      this.apply(true);
      await this.updates.idle();
    }
    return options;
  }

  async settled(): Promise<Status> {
    await this.configuring;
    await this.updates.idle();
    this.publisher.now();
    return this.publisher.status();
  }

  async reindex(): Promise<Status> {
    await this.configuring;
    this.updates.rescan(true);
    return this.settled();
  }

  /** For work that no request waits for. */
  background(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.log(error));
  }

  log(error: unknown): void {
    if (error instanceof FlowkinError) this.connection.console.warn(error.message);
    else if ((error as Error).name !== "AbortError")
      this.connection.console.error((error as Error).stack ?? String(error));
  }

  /** In order, so that an answer to an earlier question never overrules a later one. */
  private configure(): void {
    this.configuring = this.configuring.then(async () => {
      const [section, ...filesExcludes] = await this.pull();
      const first = this.folderUris.length > 0 ? pathOf(this.folderUris[0]) : undefined;
      this.settings = settingsFrom(section ?? this.pushedSettings, first);
      this.filesExclude = new Map(
        this.folderUris.map((uri, at) => [pathOf(uri), globsOfFilesExclude(filesExcludes[at])]),
      );
      this.apply(needsAttributes(this.settings.search.scheme ?? "label"));
      this.publisher.settingsChanged();
    });
    this.updates.track(this.configuring);
  }

  private async pull(): Promise<unknown[]> {
    if (!this.capabilities.workspace?.configuration) return [];
    const items = [
      { section: "flowkin" },
      ...this.folderUris.map((scopeUri) => ({ scopeUri, section: "files.exclude" })),
    ];
    try {
      return [...(await this.connection.workspace.getConfiguration(items))];
    } catch (error) {
      this.log(error);
      return [];
    }
  }

  private apply(withAttributes: boolean): void {
    const { libraries, exclude, cache } = this.settings;
    const roots = this.folderUris.map(pathOf);
    const excludeIn = Object.fromEntries(this.filesExclude);
    this.updates.configure({ roots, libraries, exclude, excludeIn, cache, withAttributes, trustCurrentFolder: false });
  }
}
