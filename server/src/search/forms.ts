import { hash } from "node:crypto";
import type { Entry } from "../workflow/entry";

/** Equal for entries that no measure can tell apart. A digest, since 100,000 of these are held at once. */
export function formOf(entry: Entry): string {
  const { path, subworkflow, format, ids, ...content } = entry;
  return hash("sha1", JSON.stringify(content), "base64");
}
