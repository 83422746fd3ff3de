// What the webviews and the extension tell each other. A webview names things by position or id, never by address,
// so that it can make the extension open only what it was shown.
import type { MapResult, SideName } from "../../server/src/lsp/protocol";

/** `content` is left out when it has not changed, or when `notice` says why there is none. */
export interface Update<Content> {
  content?: Content;
  notice?: string;
  subject?: unknown;
}

/** What the editor keeps of a webview while it is hidden, and over a reload of the window. */
export interface Kept<View = unknown, Subject = unknown> {
  view?: View;
  subject?: Subject;
}

/** Sent whenever a webview has loaded, which it does again after it was hidden. */
export interface Ready {
  action: "ready";
}

/** Without `step`, the workflow itself. With `stay`, the keyboard stays in the comparison. */
export interface ComparisonAction {
  action: "reveal";
  side: SideName;
  step?: string;
  stay: boolean;
}

export interface MapContent extends MapResult {
  /** Tells the map that an action was meant for from a newer one. */
  edition: number;
}

export interface MapAction {
  action: "open" | "findSimilar" | "compare";
  edition: number;
  points: number[];
}
