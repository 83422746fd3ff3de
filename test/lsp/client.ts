import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type CancellationToken,
  type Diagnostic,
} from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import type { Method, ParamsOf, ResultOf, Status } from "../../server/src/lsp/protocol";

export interface ClientOptions {
  folders?: string[];
  settings?: object;
  /** A client that can do nothing optional. */
  plain?: boolean;
  env?: Record<string, string>;
  nodeArguments?: string[];
}

export const uriOf = (path: string) => URI.file(path).toString();

/** The position of the first character of `text`'s first occurrence. */
export function positionOf(content: string, text: string) {
  const offset = content.indexOf(text);
  if (offset < 0) throw new Error(`"${text}" is not in the document.`);
  const lines = content.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length - 1, character: lines[lines.length - 1].length };
}

const CAPABILITIES = {
  window: { workDoneProgress: true },
  textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    codeLens: { refreshSupport: true },
    symbol: { resolveSupport: { properties: ["location.range"] } },
    didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
  },
};

/** An editor's side of the protocol, talking to the built server in a process of its own. */
export class Client {
  readonly process;
  readonly diagnostics = new Map<string, Diagnostic[]>();
  /** The server's notifications and requests, in order. */
  readonly received: { method: string; params: any }[] = [];
  /** By URI. */
  readonly buffers = new Map<string, string>();
  filesExclude: object = {};
  private settings: object;
  private folders: string[];
  private readonly connection;
  private readonly events = new EventEmitter();
  private version = 0;

  static async start(options: ClientOptions = {}) {
    const client = new Client(options);
    await client.send("initialize", {
      processId: process.pid,
      rootUri: null,
      workspaceFolders: client.folders.map(folderOf),
      capabilities: options.plain ? {} : CAPABILITIES,
      initializationOptions: options.plain ? { settings: client.settings } : { clientCommands: true },
    });
    client.notify("initialized", {});
    return client;
  }

  private constructor({ folders = [], settings, env, nodeArguments = [] }: ClientOptions) {
    this.folders = folders;
    this.settings = { cache: false, ...settings };
    this.process = spawn(process.execPath, [...nodeArguments, resolve("dist/server.js"), "--stdio"], {
      env: { ...process.env, ...env },
    });
    this.process.stderr.pipe(process.stderr);
    const { stdout, stdin } = this.process;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    const receive = (method: string, params: any) => {
      this.received.push({ method, params });
      if (method === "textDocument/publishDiagnostics") this.diagnostics.set(params.uri, params.diagnostics);
      this.events.emit("message");
      if (method !== "workspace/configuration") return null;
      return params.items.map(({ section }: any) => (section === "flowkin" ? this.settings : this.filesExclude));
    };
    this.connection.onRequest(receive);
    this.connection.onNotification(receive);
    this.connection.onUnhandledProgress((params) => receive("$/progress", params));
    this.connection.onClose(() => this.connection.dispose());
    this.connection.listen();
  }

  send(method: string, params: object, token?: CancellationToken): Promise<any> {
    return token ? this.connection.sendRequest(method, params, token) : this.connection.sendRequest(method, params);
  }

  request<Name extends Method>(
    method: Name,
    params: ParamsOf<Name>,
    token?: CancellationToken,
  ): Promise<ResultOf<Name>> {
    return this.send(method, params, token);
  }

  notify(method: string, params: object) {
    void this.connection.sendNotification(method, params);
  }

  settled(): Promise<Status> {
    return this.request("flowkin/status", { settled: true });
  }

  paramsOf(method: string) {
    return this.received.filter((message) => message.method === method).map(({ params }) => params);
  }

  /** Waits for the server to send, unasked, what makes the condition true. */
  async until(condition: () => unknown) {
    while (!condition()) await once(this.events, "message");
  }

  configure(settings: object) {
    this.settings = { cache: false, ...settings };
    this.notify("workspace/didChangeConfiguration", { settings: { flowkin: this.settings } });
    return this.settled();
  }

  setFolders(folders: string[]) {
    const added = folders.filter((folder) => !this.folders.includes(folder)).map(folderOf);
    const removed = this.folders.filter((folder) => !folders.includes(folder)).map(folderOf);
    this.folders = folders;
    this.notify("workspace/didChangeWorkspaceFolders", { event: { added, removed } });
    return this.settled();
  }

  /** Opens the document if it is not open. */
  type(uri: string, text = readFileSync(URI.parse(uri).fsPath, "utf8")) {
    const version = ++this.version;
    if (this.buffers.has(uri))
      this.notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text }] });
    else this.notify("textDocument/didOpen", { textDocument: { uri, version, languageId: "json", text } });
    this.buffers.set(uri, text);
  }

  close(uri: string) {
    this.buffers.delete(uri);
    this.notify("textDocument/didClose", { textDocument: { uri } });
  }

  /** The kind of an event is always "changed": the server must not rely on it. */
  report(paths: string[]) {
    this.notify("workspace/didChangeWatchedFiles", { changes: paths.map((path) => ({ uri: uriOf(path), type: 2 })) });
  }

  /** A request at the first occurrence of a text. */
  at(method: string, uri: string, text: string) {
    const content = this.buffers.get(uri) ?? readFileSync(URI.parse(uri).fsPath, "utf8");
    return this.send(method, { textDocument: { uri }, position: positionOf(content, text), context: {} });
  }

  async hover(uri: string, text: string): Promise<string | undefined> {
    return (await this.at("textDocument/hover", uri, text))?.contents.value;
  }

  async stop() {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    const exited = once(this.process, "exit");
    await this.connection.sendRequest("shutdown");
    void this.connection.sendNotification("exit");
    await exited;
  }
}

const folderOf = (path: string) => ({ uri: uriOf(path), name: basename(path) });
