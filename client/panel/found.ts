import { commands, window, type CancellationToken, type Disposable } from "vscode";
import type { ParamsOf } from "../../server/src/lsp/protocol";
import type { Server } from "../server";
import { counted } from "../text";
import { LiveView } from "./live-view";
import { PARTIAL, referenceOf, stepRow, workflowRow, type Content } from "./row";

/** More than anyone reads. The view says when there are more. */
const MAX_FOUND = 200;

/** The view of workflows that were found by keywords or by a chain of steps. */
export class FoundView implements Disposable {
  readonly view: LiveView;
  private question?: ParamsOf<"flowkin/find">;

  constructor(private readonly server: Server) {
    this.view = new LiveView("flowkin.found", server, (token) => this.load(token));
  }

  async findByKeywords(words?: string): Promise<void> {
    words ??= await window.showInputBox({
      title: "Find Workflows by Keywords",
      prompt: "Words from titles, descriptions, tags, steps or tools.",
      placeHolder: "peak calling macs2",
      value: this.question?.words,
    });
    if (words?.trim()) await this.ask({ words: words.trim() });
  }

  async findByChain(text?: string): Promise<void> {
    text ??= await window.showInputBox({
      title: "Find Workflows by a Chain of Steps",
      prompt: "Tools or step labels in order, with commas between them. Other steps may lie in between.",
      placeHolder: "bowtie2, macs2",
      value: this.question?.chain?.join(", "),
    });
    const terms = (text ?? "").split(/,|-?>|→/).map((term) => term.trim());
    if (terms.some(Boolean)) await this.ask({ chain: terms.filter(Boolean) });
  }

  async ask(question: FoundView["question"]): Promise<void> {
    this.question = question;
    await commands.executeCommand("setContext", "flowkin.hasSearch", question !== undefined);
    if (question) await this.view.show();
  }

  dispose(): void {
    this.view.dispose();
  }

  private async load(token: CancellationToken): Promise<Content> {
    const { question } = this;
    if (!question) return {};
    const { hits, partial } = await this.server.request("flowkin/find", { ...question, top: MAX_FOUND + 1 }, token);
    const subject = question.chain ? `the chain ${question.chain.join(" → ")}` : `“${question.words}”`;
    const count = `${hits.length > MAX_FOUND ? "The first " : ""}${counted(Math.min(hits.length, MAX_FOUND), "workflow")}`;
    const summary =
      hits.length > 0 ? `${count} with ${subject}.` : `No workflow has ${subject}. Try fewer or shorter terms.`;
    return {
      message: partial ? `${summary} ${PARTIAL}` : summary,
      rows: hits.slice(0, MAX_FOUND).map((hit) => ({
        ...workflowRow(hit),
        children: hit.steps.map((step) => stepRow(referenceOf(hit), step)),
      })),
    };
  }
}
