import { commands, type Uri, type WebviewPanel } from "vscode";
import { CLIENT_COMMANDS } from "../../server/src/lsp/protocol";
import type { Server } from "../server";
import type { MapAction, MapContent } from "../webview/messages";
import { LivePanel } from "./live-panel";
import { revealBeside } from "./sources";

/** A map takes a search for every workflow, so it follows edits at a distance. */
const DELAY_MS = 2000;

/** The one tab that shows the map of the workspace. */
export class SimilarityMap {
  view: LivePanel<MapContent, MapAction> | undefined;

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: Server,
  ) {}

  async show(): Promise<void> {
    this.view ??= this.create();
    this.view.panel.reveal();
    await this.view.loaded;
  }

  async deserializeWebviewPanel(panel: WebviewPanel): Promise<void> {
    if (this.view) panel.dispose();
    else this.view = this.create(panel);
  }

  private create(restored?: WebviewPanel): LivePanel<MapContent, MapAction> {
    let edition = 0;
    let latest: MapContent | undefined;
    const view = new LivePanel<MapContent, MapAction>({
      extensionUri: this.extensionUri,
      name: "map",
      title: "Similarity Map",
      restored,
      waiting: "Finding each workflow's nearest neighbours…",
      delayMs: DELAY_MS,
      load: async (token) => {
        const wanted = edition;
        if (latest?.edition !== wanted)
          latest = { ...(await this.server.request("flowkin/map", {}, token)), edition: wanted };
        return { content: latest, notice: latest.partial ? "Still indexing: more workflows will appear." : undefined };
      },
      act: async ({ action, edition: meant, points }) => {
        if (!latest || meant !== latest.edition || !Array.isArray(points)) return;
        const known = latest.points;
        const chosen = points.filter((point) => Number.isInteger(point) && point in known).map((point) => known[point]);
        const [first, second] = chosen.map(({ uri, subworkflow }) => ({ uri, subworkflow }));
        if (action === "open" && first) await revealBeside(this.server, view.panel, first);
        if (action === "findSimilar" && first) await commands.executeCommand(CLIENT_COMMANDS.findSimilar, first);
        if (action === "compare" && second) await commands.executeCommand(CLIENT_COMMANDS.compare, first, second);
      },
    });
    const listener = this.server.onDidChange(() => {
      edition++;
      view.refresh();
    });
    view.panel.onDidDispose(() => {
      listener.dispose();
      this.view = undefined;
    });
    return view;
  }
}
