import type { Fields } from "../../workflow/model";
import { textOf } from "../values";

interface ToolId {
  /** Without shed, owner, repository and version. */
  name: string;
  version?: string;
  /** `<shed>/<owner>/<repository>`, for a tool from a Tool Shed. */
  origin?: string;
}

export const toolIdOf = (step: Fields): string | undefined => textOf(step.tool_id) ?? textOf(step.content_id);

/** Splits `<shed>/repos/<owner>/<repository>/<tool>/<version>`. The shed may have a path of its own. */
export function parseToolId(id: string): ToolId {
  const parts = /^(.*?)\/repos\/([^/]*\/[^/]*)\/([^/]+)(?:\/(.*))?$/s.exec(id);
  return parts ? { name: parts[3], version: parts[4] || undefined, origin: `${parts[1]}/${parts[2]}` } : { name: id };
}

/** Galaxy's collection operations, its expression tools, and the tools that only shuffle lines and columns. */
export function isPlumbing(tool: string): boolean {
  return /^__[A-Z_]+__$/.test(tool) || PLUMBING.has(tool);
}

const PLUMBING = new Set([
  ...["compose_text_param", "param_value_from_file", "map_param_value", "pick_value", "calculate_numeric_param"],
  ...["collapse_dataset", "collection_element_identifiers", "collection_column_join", "split_file_to_collection"],
  ...["Cut1", "Paste1", "cat1", "addValue", "Add_a_column1", "mergeCols1", "Convert characters1", "ChangeCase"],
  ...["Filter1", "Grep1", "sort1", "join1", "Remove beginning1", "Show beginning1", "Show tail1", "wc_gnu"],
  ...["tp_cat", "tp_cut_tool", "tp_head_tool", "tp_tail_tool", "tp_sort_header_tool", "tp_sorted_uniq"],
  ...["tp_awk_tool", "tp_sed_tool", "tp_grep_tool", "tp_easyjoin_tool", "tp_text_file_with_recurring_lines"],
  ...["tp_find_and_replace", "tp_replace_in_line", "tp_replace_in_column", "regex1", "regexColumn1"],
  ...["add_line_to_file", "column_remove_by_header", "datamash_transpose", "csv_to_tabular", "tabular_to_csv"],
]);
