import { CancellationTokenSource, Uri, ViewColumn, window } from "vscode";
import type { CancellationToken, Disposable, Webview, WebviewPanel } from "vscode";
import { messageOf } from "../text";
import type { Ready, Update } from "../webview/messages";

interface PanelOptions<Content, Action> {
  extensionUri: Uri;
  /** Names the view type, the script and the style sheet. */
  name: "comparison" | "map";
  title: string;
  /** A tab that the editor has brought back after a reload. Without it, a new one opens. */
  restored?: WebviewPanel;
  /** What the webview keeps, so that the tab can be brought back. */
  subject?: unknown;
  /** Shown until there is content. */
  waiting: string;
  /** How long changes are gathered before the content is loaded again. */
  delayMs: number;
  load(token: CancellationToken): Promise<Update<Content>>;
  /** Checks what it is given: a webview's messages can be anything. */
  act(action: Partial<Action>): Promise<unknown>;
}

/** A webview whose content is loaded again when it may have changed, one load at a time and only while it is seen. */
export class LivePanel<Content, Action> implements Disposable {
  readonly panel: WebviewPanel;
  /** What is on show. After a failure, the last good content stays, with the failure as its notice. */
  shown: Update<Content>;
  /** Ends when the latest load does. */
  loaded: Promise<void>;

  private readonly closed = new CancellationTokenSource();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly options: PanelOptions<Content, Action>) {
    const { extensionUri, name, title, waiting, restored } = options;
    this.shown = { notice: waiting };
    const folder = Uri.joinPath(extensionUri, "dist", "webview");
    const rights = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    this.panel =
      restored ??
      window.createWebviewPanel(`flowkin.${name}`, title, ViewColumn.Active, {
        ...rights,
        enableFindWidget: name === "comparison",
      });
    // The extension's folder changes with each update.
    if (restored) restored.webview.options = rights;
    this.panel.webview.html = emptyPage(this.panel.webview, Uri.joinPath(folder, name));
    this.panel.webview.onDidReceiveMessage((message: Partial<Action> | Ready | null) => this.receive(message));
    this.panel.onDidChangeViewState(() => this.refresh());
    this.panel.onDidDispose(() => {
      clearTimeout(this.timer);
      this.closed.cancel();
    });
    this.loaded = this.load();
  }

  refresh(): void {
    if (this.timer || this.closed.token.isCancellationRequested || !this.panel.visible) return;
    this.timer = setTimeout(() => {
      this.loaded = this.loaded.then(() => {
        this.timer = undefined;
        return this.load();
      });
    }, this.options.delayMs);
  }

  dispose(): void {
    this.panel.dispose();
  }

  private async load(): Promise<void> {
    const update = await this.options
      .load(this.closed.token)
      .catch((error): Update<Content> => ({ notice: messageOf(error) }));
    if (this.closed.token.isCancellationRequested) return;
    const content = update.content === this.shown.content ? undefined : update.content;
    this.shown = { content: content ?? this.shown.content, notice: update.notice };
    void this.panel.webview.postMessage({ content, notice: update.notice });
  }

  receive(message: Partial<Action> | Ready | null): void {
    if (typeof message !== "object" || message === null) return;
    if ((message as Ready).action === "ready")
      void this.panel.webview.postMessage({ ...this.shown, subject: this.options.subject });
    else this.options.act(message as Partial<Action>).catch((error) => window.showErrorMessage(messageOf(error)));
  }
}

/** No inline script or style can run, and nothing but these two files can load. */
function emptyPage(webview: Webview, bundle: Uri): string {
  const address = (extension: string): string =>
    webview.asWebviewUri(bundle.with({ path: bundle.path + extension })).toString();
  const policy = `default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="${address(".css")}">
</head>
<body>
<p id="notice" role="status" hidden></p>
<main id="content"></main>
<script src="${address(".js")}"></script>
</body>
</html>`;
}
