import { basename } from "node:path";
import type { Source } from "../engine";
import { FlowkinError } from "../workflow/model";
import { workflowAtRevision } from "../workspace/versions";
import type { WorkflowReference } from "./protocol";
import type { Session } from "./session";
import { fileOf, isFileUri, pathOf } from "./uris";

/** What the engine is to read for a workflow that the client names. */
export async function sourceOf(session: Session, reference: WorkflowReference): Promise<Source> {
  const { uri, subworkflow, revision, name } = reference;
  if (revision !== undefined) {
    const path = demandFile(uri);
    return {
      path,
      subworkflow,
      opened: await workflowAtRevision(path, revision),
      name: name ?? `${basename(path)} @ ${revision.replace(/^([\da-f]{7})[\da-f]{33,}$/, "$1")}`,
    };
  }
  // Under its file's path, git's version of it does not find that file, and does find the files that it refers to.
  const file = fileOf(uri);
  const text = reference.text ?? (file && !isFileUri(uri) ? session.documents.textOf(uri) : undefined);
  return { path: (text !== undefined && file) || pathOf(uri), subworkflow, text, name };
}

export function demandFile(uri: string): string {
  const path = fileOf(uri);
  if (path === undefined) throw new FlowkinError("This document is not a file, so git has no versions of it.");
  return path;
}
