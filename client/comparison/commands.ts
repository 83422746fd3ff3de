import { env, Uri, window, workspace, type ExtensionContext, type SourceControlResourceState } from "vscode";
import { CLIENT_COMMANDS, type Pair, type WorkflowReference } from "../../server/src/lsp/protocol";
import { registerCommands } from "../commands";
import { referenceTo } from "../documents";
import { pickWorkflow } from "../pick-workflow";
import type { Server } from "../server";
import { Comparisons, type OpenComparison } from "./comparisons";
import { pickRevision } from "./pick-revision";
import { SimilarityMap } from "./similarity-map";
import { provideRevisions } from "./sources";

/** What the explorer, an editor's title or the Source Control view passes. The palette passes nothing. */
type Target = Uri | SourceControlResourceState | undefined;

const CONFIRMATION_MS = 4000;

/** Registers every command that opens a comparison or the map. Returns what the editor tests read. */
export function registerComparison(
  { extensionUri, subscriptions }: ExtensionContext,
  server: Server,
): { comparisons: Comparisons; map: SimilarityMap } {
  const comparisons = new Comparisons(extensionUri, server);
  const map = new SimilarityMap(extensionUri, server);

  const compare = async (
    a: WorkflowReference | Uri,
    b: WorkflowReference | Uri,
    options?: Pair["options"],
  ): Promise<void> =>
    comparisons.show({
      a: a instanceof Uri ? await referenceTo(a) : a,
      b: b instanceof Uri ? await referenceTo(b) : b,
      options,
    });
  const active = (): OpenComparison => {
    if (!comparisons.active) throw new Error("Open a comparison first.");
    return comparisons.active;
  };

  const commands = registerCommands({
    "flowkin.compare": compare,
    [CLIENT_COMMANDS.compare]: compare,
    "flowkin.compareSelected": (_clicked?: Uri, selected?: Uri[]) => {
      if (selected?.length !== 2) throw new Error("Select two workflow files in the explorer.");
      return compare(selected[0], selected[1]);
    },
    "flowkin.compareWith": async (target: Target) => {
      const current = await referenceTo(fileOf(target));
      const other = await pickWorkflow(server, "Compare with Another Workflow", current.uri);
      if (other) await compare(current, other);
    },
    "flowkin.compareWithHead": (target: Target) => {
      const uri = workingCopyOf(target);
      return compare({ uri, revision: "HEAD" }, { uri });
    },
    "flowkin.compareWithRevision": async (target: Target) => {
      const uri = workingCopyOf(target);
      const revision = await pickRevision(server, uri);
      if (revision) await compare({ uri, revision }, { uri });
    },
    "flowkin.swapSides": () => comparisons.swap(active()),
    "flowkin.copyComparison": async () => {
      await env.clipboard.writeText(
        await server.request("flowkin/exportComparison", { ...active().pair, format: "markdown" }),
      );
      window.setStatusBarMessage("Copied the comparison as Markdown", CONFIRMATION_MS);
    },
    "flowkin.saveComparison": async () => {
      const page = await server.request("flowkin/exportComparison", { ...active().pair, format: "html" });
      const folder = workspace.workspaceFolders?.[0].uri;
      const defaultUri = folder && Uri.joinPath(folder, "comparison.html");
      const file = await window.showSaveDialog({ defaultUri, filters: { HTML: ["html"] } });
      if (!file) return;
      await workspace.fs.writeFile(file, Buffer.from(page));
      window.setStatusBarMessage("Saved the comparison as HTML", CONFIRMATION_MS);
    },
    "flowkin.showMap": () => map.show(),
  });
  subscriptions.push(
    window.registerWebviewPanelSerializer("flowkin.comparison", comparisons),
    window.registerWebviewPanelSerializer("flowkin.map", map),
    provideRevisions(server),
    ...commands,
  );
  return { comparisons, map };
}

function fileOf(target: Target): Uri {
  const uri = target instanceof Uri ? target : (target?.resourceUri ?? window.activeTextEditor?.document.uri);
  if (!uri) throw new Error("Open a workflow file first.");
  return uri;
}

/** Git's versions of a file, as in a diff editor, have the path of the file itself. */
function workingCopyOf(target: Target): string {
  const uri = fileOf(target);
  if (uri.scheme === "untitled") throw new Error("This workflow has no history yet: save and commit it first.");
  return uri.with({ scheme: "file", query: "" }).toString();
}
