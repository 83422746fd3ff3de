import {
  commands,
  QuickPickItemKind,
  StatusBarAlignment,
  window,
  type ExtensionContext,
  type StatusBarItem,
} from "vscode";
import { registerCommands } from "./commands";
import { showLocation } from "./documents";
import type { Server } from "./server";
import { asText, counted, nameThenFolder } from "./text";

const ACTIONS = [
  { label: "$(refresh) Reindex", command: "flowkin.reindex" },
  { label: "$(library) Add a Library…", command: "flowkin.addLibrary" },
  { label: "$(output) Show the Log", command: "flowkin.showOutput" },
].map(({ label, command }) => ({ label, run: () => commands.executeCommand(command) }));

/** The state of the index, and the commands that look after it. */
export function registerStatusBar(context: ExtensionContext, server: Server): StatusBarItem {
  const item = window.createStatusBarItem("flowkin.status", StatusBarAlignment.Right);
  item.name = "Flowkin";
  item.command = "flowkin.showSkipped";
  context.subscriptions.push(
    item,
    server.onDidChangeStatus(() => present(item, server)),
    ...registerCommands({
      "flowkin.showSkipped": () => showSkipped(server),
      "flowkin.showOutput": () => server.output.show(),
      "flowkin.reindex": async () => {
        const { workflows } = await server.reindex();
        window.setStatusBarMessage(`Flowkin has read ${counted(workflows, "workflow")} again.`, 4000);
      },
    }),
  );
  return item;
}

function present(item: StatusBarItem, { status, workflows }: Server): void {
  void commands.executeCommand("setContext", "flowkin.hasWorkflows", workflows > 0);
  if (status === "starting") return item.hide();
  if (status === "stopped") {
    item.text = "$(error) Flowkin has stopped";
    item.tooltip = "Click to see the log, or to start it again with Reindex.";
    return item.show();
  }
  const { indexing, skipped } = status;
  const icon = indexing ? "$(sync~spin)" : "$(type-hierarchy-sub)";
  item.text = `${icon} ${counted(workflows, "workflow")}${skipped > 0 ? ` $(warning) ${skipped} skipped` : ""}`;
  item.tooltip = `Flowkin ${indexing ? "is indexing" : "is up to date"}. Click to see the files that it could not read.`;
  item.show();
}

async function showSkipped(server: Server): Promise<void> {
  const skipped = server.status === "stopped" ? [] : await server.request("flowkin/skipped", {});
  const files = skipped.map((file) => ({
    label: `$(warning) ${asText(nameThenFolder(file.file))}`,
    detail: `Line ${file.range.start.line + 1}: ${asText(file.message)}`,
    run: () => showLocation(file),
  }));
  const separator = { label: "", kind: QuickPickItemKind.Separator, run: () => undefined };
  const chosen = await window.showQuickPick([...files, separator, ...ACTIONS], {
    title: "Files That Flowkin Skipped",
    placeHolder: files.length > 0 ? "Choose a file to go to its problem" : "No file was skipped",
    matchOnDetail: true,
  });
  await chosen?.run();
}
