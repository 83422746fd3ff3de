import type { Step, WorkflowReference, WorkflowSummary } from "../../server/src/lsp/protocol";
import { nameThenFolder } from "../text";

/** One line of a view, as plain data. Its texts are shown as they are. */
export interface Row {
  /** The same from one refresh to the next, so that the row stays open and selected. */
  key: string;
  label: string;
  description?: string;
  tooltip?: string;
  /** The name of a theme icon. */
  icon?: string;
  children?: Row[];
  expanded?: boolean;
  /** What a click opens. */
  workflow?: WorkflowReference;
  step?: string;
  /** What the Compare action holds `workflow` against. */
  against?: WorkflowReference;
}

export interface Content {
  /** Chooses the manifest's `viewsWelcome` text, for a view without rows or message. */
  state?: string;
  /** Beside the view's name. */
  description?: string;
  /** Above the rows. */
  message?: string;
  rows?: Row[];
}

export const PARTIAL = "Still indexing: these results are partial.";

export function workflowRow(summary: WorkflowSummary): Row {
  const { uri, subworkflow, title, file, library } = summary;
  const within = subworkflow === undefined ? "" : "subworkflow in ";
  return {
    key: JSON.stringify([uri, subworkflow]),
    label: title,
    description: within + nameThenFolder(file),
    tooltip: [title, within + file, library && `From the library ${library}`].filter(Boolean).join("\n"),
    icon: library ? "library" : undefined,
    workflow: referenceOf(summary),
  };
}

export function stepRow(workflow: WorkflowReference, { id, label }: Step): Row {
  return { key: `step ${id}`, label, icon: "symbol-function", workflow, step: id };
}

export function referenceOf({ uri, subworkflow }: WorkflowSummary): WorkflowReference {
  return { uri, subworkflow };
}
