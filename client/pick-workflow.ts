import { window, type QuickPickItem } from "vscode";
import type { WorkflowReference } from "../server/src/lsp/protocol";
import type { Server } from "./server";
import { asText, messageOf } from "./text";

/** Typing narrows the list on the server, since an index can hold far more than a picker can. */
const MAX_CHOICES = 200;

/** Lets the user choose one of the indexed workflows, other than the file `except`. */
export function pickWorkflow(server: Server, title: string, except?: string): Promise<WorkflowReference | undefined> {
  const picker = window.createQuickPick<QuickPickItem & { uri?: string }>();
  picker.title = asText(title);
  picker.placeholder = "Type a part of a workflow's title or path";
  picker.matchOnDescription = true;

  async function fill(): Promise<void> {
    const filter = picker.value;
    picker.busy = true;
    const items = await server.request("flowkin/workflows", { filter, top: MAX_CHOICES }).then(
      (workflows) =>
        workflows
          .filter(({ uri }) => uri !== except)
          .map(({ uri, title, file }) => ({ uri, label: asText(title), description: asText(file) })),
      (error) => [{ label: messageOf(error) }],
    );
    if (filter !== picker.value) return;
    const none = { label: server.indexing ? "Indexing…" : "No workflow was found" };
    picker.items = (items.length > 0 ? items : [none]).map((item) => ({ ...item, alwaysShow: true }));
    picker.busy = false;
  }

  return new Promise((resolve) => {
    const whenIndexed = server.onDidChange(() => picker.items.some(({ uri }) => uri) || fill());
    picker.onDidChangeValue(fill);
    picker.onDidAccept(() => {
      const uri = picker.selectedItems[0]?.uri;
      if (!uri) return;
      resolve({ uri });
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      whenIndexed.dispose();
      picker.dispose();
    });
    picker.show();
    void fill();
  });
}
