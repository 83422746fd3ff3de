import { posix } from "node:path";
import { RelativePattern, Uri, workspace, type Disposable, type WebviewPanel } from "vscode";
import type { Pair, WorkflowReference } from "../../server/src/lsp/protocol";
import type { Server } from "../server";
import type { ComparisonAction, Kept } from "../webview/messages";
import { LivePanel } from "./live-panel";
import { demandTrust, revealBeside } from "./sources";

export interface OpenComparison {
  pair: Pair;
  view: LivePanel<string, ComparisonAction>;
}

/** Short enough to feel live, and long enough not to compare at every keystroke. */
const DELAY_MS = 200;
/** A tab has room for the start and the end of each name. */
const LONG_NAME = /^(.{18}).{4,}(.{10})$/u;
const STALE = "One of the files cannot be read as it is now. This shows its last good reading.";
const COMMITTED =
  "Nothing has changed since the last commit. To review a pull request, run Compare Workflow with Revision and type the branch that it is to join.";

/** The open comparisons, one tab for each pair. */
export class Comparisons {
  readonly open = new Map<string, OpenComparison>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: Server,
  ) {}

  get active(): OpenComparison | undefined {
    return [...this.open.values()].find(({ view }) => view.panel.active);
  }

  async show(pair: Pair): Promise<void> {
    if (needsGit(pair)) demandTrust();
    const comparison = this.open.get(keyOf(pair)) ?? this.create(pair);
    comparison.view.panel.reveal();
    await comparison.view.loaded;
  }

  async deserializeWebviewPanel(panel: WebviewPanel, kept?: Kept<unknown, Pair>): Promise<void> {
    const pair = kept?.subject;
    if (!pair || this.open.has(keyOf(pair)) || (needsGit(pair) && !workspace.isTrusted)) panel.dispose();
    else this.create(pair, panel);
  }

  async swap({ pair, view }: OpenComparison): Promise<void> {
    const swapped = { ...pair, a: pair.b, b: pair.a };
    await this.show(swapped);
    if (keyOf(swapped) !== keyOf(pair)) view.dispose();
  }

  private create(pair: Pair, restored?: WebviewPanel): OpenComparison {
    const key = keyOf(pair);
    const view = new LivePanel<string, ComparisonAction>({
      extensionUri: this.extensionUri,
      name: "comparison",
      title: `${tabName(pair.a)} ↔ ${tabName(pair.b)}`,
      restored,
      // A workflow's text can hold secrets, so it is not left in the editor's storage.
      subject: pair.a.text === undefined && pair.b.text === undefined ? pair : undefined,
      waiting: "Comparing…",
      delayMs: DELAY_MS,
      load: async (token) => {
        const { html, changes, stale } = await this.server.request("flowkin/compare", pair, token);
        const committed = changes === 0 && pair.a.revision === "HEAD";
        return { content: html, notice: stale ? STALE : committed ? COMMITTED : undefined };
      },
      act: async ({ side, step, stay }) => {
        if ((side !== "a" && side !== "b") || (step !== undefined && typeof step !== "string")) return;
        await revealBeside(this.server, view.panel, pair[side], step, stay === true);
      },
    });
    const refresh = (): void => view.refresh();
    const listeners = [this.server.onDidChange(refresh), ...watch(pair.a, refresh), ...watch(pair.b, refresh)];
    view.panel.onDidDispose(() => {
      this.open.delete(key);
      for (const listener of listeners) listener.dispose();
    });
    this.open.set(key, { pair, view });
    return { pair, view };
  }
}

function needsGit({ a, b }: Pair): boolean {
  return a.revision !== undefined || b.revision !== undefined;
}

function keyOf({ a, b, options }: Pair): string {
  return JSON.stringify([
    options,
    ...[a, b].map(({ uri, subworkflow, revision, text }) => [uri, subworkflow, revision, text]),
  ]);
}

function tabName({ uri, name, revision, subworkflow }: WorkflowReference): string {
  const file = posix.basename(Uri.parse(uri).path).replace(LONG_NAME, "$1…$2");
  const version = revision === undefined ? "" : ` @ ${revision.replace(/^([\da-f]{7})[\da-f]{33,}$/, "$1")}`;
  return name ?? file + version + (subworkflow === undefined ? "" : ` › ${subworkflow}`);
}

/** The server reports changes to what it has indexed, but a file from anywhere can be compared. */
function watch(workflow: WorkflowReference, onChange: () => void): Disposable[] {
  const uri = Uri.parse(workflow.uri);
  const check = (changed: Uri): void => {
    if (changed.toString() === uri.toString()) onChange();
  };
  const edits = workspace.onDidChangeTextDocument(({ document }) => check(document.uri));
  if (uri.scheme !== "file") return [edits];
  const folder = workspace.createFileSystemWatcher(new RelativePattern(Uri.joinPath(uri, ".."), "*"));
  return [edits, folder, folder.onDidChange(check), folder.onDidCreate(check), folder.onDidDelete(check)];
}
