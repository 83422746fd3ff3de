import { commands, Uri, window, workspace, type CancellationToken, type Disposable, type Selection } from "vscode";
import type { SimilarParams, WorkflowReference } from "../../server/src/lsp/protocol";
import { mayBeWorkflow, referenceTo, reveal } from "../documents";
import type { Server } from "../server";
import { LiveView } from "./live-view";
import type { Content } from "./row";
import { similarContent } from "./similar-rows";

export const OPEN_HIT = "flowkin.openHit";

/** The view of similar workflows, and the choice of what they are similar to. */
export class SimilarView implements Disposable {
  readonly view: LiveView;

  private question?: SimilarParams;
  private pinned = false;
  /** The active editor's workflow, when last looked at. */
  private active?: string;
  /** Opening a hit must not replace the list that it was chosen from. */
  private openingHit = 0;
  private readonly subscriptions: Disposable[];

  constructor(private readonly server: Server) {
    this.view = new LiveView("flowkin.similar", server, (token) => this.load(token), OPEN_HIT);
    this.subscriptions = [
      this.view,
      window.onDidChangeActiveTextEditor(() => this.followEditor()),
      server.onDidChange(() => this.followEditor()),
      workspace.onDidRenameFiles(({ files }) => files.forEach(({ oldUri, newUri }) => this.rename(oldUri, newUri))),
      workspace.onDidCloseTextDocument(({ uri, isUntitled }) => {
        if (isUntitled && uri.toString() === this.question?.query.uri) this.ask(undefined);
      }),
    ];
  }

  /** With `selections`, searches by the steps that they touch. */
  async find(query: WorkflowReference, selections?: readonly Selection[]): Promise<void> {
    const selection = selections?.map(({ start, end }) => ({
      start: { line: start.line, character: start.character },
      end: { line: end.line, character: end.character },
    }));
    this.question = { query, selection };
    this.active = window.activeTextEditor?.document.uri.toString();
    await this.view.show();
  }

  async openHit(workflow: WorkflowReference, step?: string): Promise<void> {
    this.openingHit++;
    try {
      this.active = (await reveal(this.server, workflow, step)).document.uri.toString();
    } finally {
      this.openingHit--;
    }
  }

  async pin(pinned: boolean): Promise<void> {
    this.pinned = pinned;
    await commands.executeCommand("setContext", "flowkin.pinned", pinned);
    if (pinned) return;
    this.active = undefined;
    await this.followEditor();
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async load(token: CancellationToken): Promise<Content> {
    const { question } = this;
    if (!question) return { state: this.server.indexing ? "indexing" : this.server.workflows > 0 ? "idle" : "empty" };
    const result = await this.server.request("flowkin/findSimilar", question, token);
    // Ranges drift as the file is edited, and steps do not.
    if (question === this.question && question.selection && result.steps) {
      this.question = { query: question.query, steps: result.steps.map(({ id }) => id) };
    }
    return similarContent(result, question.query);
  }

  private async followEditor(): Promise<void> {
    const document = window.activeTextEditor?.document;
    if (!document) return void commands.executeCommand("setContext", "flowkin.isWorkflow", false);
    const chosenByUser = this.openingHit === 0;
    const uri = document.uri.toString();
    const described = mayBeWorkflow(document) && this.server.request("flowkin/describe", { uri }).catch(() => null);
    const isWorkflow = Boolean(await described);
    if (document !== window.activeTextEditor?.document) return;
    void commands.executeCommand("setContext", "flowkin.isWorkflow", isWorkflow);

    const before = this.active;
    this.active = isWorkflow ? uri : undefined;
    const keep = (this.pinned && this.question) || !chosenByUser || uri === before || uri === this.question?.query.uri;
    if (isWorkflow && !keep) this.ask({ query: await referenceTo(document.uri) });
  }

  private rename(from: Uri, to: Uri): void {
    const { question } = this;
    if (!question || !`${question.query.uri}/`.startsWith(`${from.toString()}/`)) return;
    const uri = to.toString() + question.query.uri.slice(from.toString().length);
    this.ask({ ...question, query: { ...question.query, uri } });
  }

  private ask(question: SimilarParams | undefined): void {
    this.question = question;
    void this.view.reload();
  }
}
