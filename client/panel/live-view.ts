import { isDeepStrictEqual } from "node:util";
import {
  CancellationTokenSource,
  commands,
  EventEmitter,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
  type CancellationToken,
  type Disposable,
  type TreeDataProvider,
  type TreeView,
} from "vscode";
import { CLIENT_COMMANDS } from "../../server/src/lsp/protocol";
import type { Server } from "../server";
import { asText, messageOf } from "../text";
import type { Content, Row } from "./row";

/** A view waits as long as its last load took before it loads again, so that typing never keeps the server busy. */
const REST_MS = { least: 50, most: 5000 };

/** A tree that loads itself again whenever the server's answers change, as long as it can be seen. */
export class LiveView implements TreeDataProvider<Row>, Disposable {
  content: Content = {};

  private readonly rowsChanged = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.rowsChanged.event;
  private readonly tree: TreeView<Row>;
  private readonly subscriptions: Disposable[];
  private loading?: CancellationTokenSource;
  private timer?: NodeJS.Timeout;
  private outdated = true;
  private restMs = REST_MS.least;

  constructor(
    private readonly id: string,
    private readonly server: Server,
    private readonly load: (token: CancellationToken) => Promise<Content>,
    private readonly openCommand: string = CLIENT_COMMANDS.reveal,
  ) {
    this.tree = window.createTreeView(id, { treeDataProvider: this });
    this.subscriptions = [
      this.tree,
      this.rowsChanged,
      this.tree.onDidChangeVisibility(({ visible }) => (visible ? this.schedule() : this.interrupt())),
      server.onDidChange(({ bySettings }) => {
        // Whoever leaves a slow measure should not have to wait for it.
        if (bySettings) this.interrupt();
        this.outdated = true;
        this.schedule();
      }),
    ];
  }

  /** The question has changed, so an answer that is under way is of no use. */
  async reload(): Promise<void> {
    this.interrupt();
    this.outdated = true;
    if (this.tree.visible) await this.run();
  }

  /** Brings the view to the front, with an answer to its current question. */
  async show(): Promise<void> {
    await commands.executeCommand(`${this.id}.focus`);
    this.interrupt();
    await this.run();
  }

  getChildren(parent?: Row): Row[] {
    const rows = (parent ? parent.children : this.content.rows) ?? [];
    // The editor refuses a tree in which two items have one id.
    const seen = new Map<string, number>();
    return rows.map((row) => {
      seen.set(row.key, (seen.get(row.key) ?? 0) + 1);
      return { ...row, key: `${parent?.key ?? ""}/${row.key} ${seen.get(row.key)}` };
    });
  }

  getTreeItem(row: Row): TreeItem {
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    const item = new TreeItem(row.label, row.children?.length ? (row.expanded ? Expanded : Collapsed) : None);
    item.id = row.key;
    item.description = row.description;
    item.tooltip = row.tooltip;
    item.accessibilityInformation = { label: [row.label, row.description].filter(Boolean).join(", ") };
    if (row.icon) item.iconPath = new ThemeIcon(row.icon);
    if (row.workflow) item.command = { command: this.openCommand, title: "Open", arguments: [row.workflow, row.step] };
    if (row.workflow && row.step === undefined) item.contextValue = row.against ? "comparableWorkflow" : "workflow";
    return item;
  }

  dispose(): void {
    this.interrupt();
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** Lets a load that is under way finish: steady changes would else never let one through. */
  private schedule(): void {
    if (this.outdated && this.tree.visible && !this.loading)
      this.timer ??= setTimeout(() => void this.run(), this.restMs);
  }

  private interrupt(): void {
    clearTimeout(this.timer);
    this.loading?.cancel();
    if (this.loading) this.outdated = true;
    this.timer = this.loading = undefined;
  }

  private async run(): Promise<void> {
    const { token } = (this.loading = new CancellationTokenSource());
    this.timer = undefined;
    this.outdated = false;
    const started = performance.now();
    const content = await window.withProgress({ location: { viewId: this.id } }, () => this.loadOrExplain(token));
    if (token.isCancellationRequested) return;
    this.loading = undefined;
    this.restMs = Math.min(Math.max(performance.now() - started, REST_MS.least), REST_MS.most);
    this.present(content);
    this.schedule();
  }

  private async loadOrExplain(token: CancellationToken): Promise<Content> {
    try {
      if (this.server.status !== "stopped") return await this.load(token);
    } catch (error) {
      if (this.server.status !== "stopped") {
        return { message: `${messageOf(error)} This view refreshes by itself once that is put right.` };
      }
    }
    return { state: "stopped" };
  }

  private present(content: Content): void {
    if (isDeepStrictEqual(content, this.content)) return;
    this.content = content;
    void commands.executeCommand("setContext", `${this.id}.state`, content.state);
    this.tree.description = content.description;
    this.tree.message = content.message && asText(content.message);
    this.rowsChanged.fire();
  }
}
