import type { Location } from "vscode-languageserver";
import type { Address } from "../workflow/entry";
import type { PlacedFile } from "./positions";
import type { Session } from "./session";
import { localStep, stepsOf, subworkflowOf } from "./steps";
import { uriOf } from "./uris";

/** Where a step is named, or else the workflow. A file that has broken or gone since it was indexed gives its start. */
export function locationOf(session: Session, { path, subworkflow }: Address, stepId?: string): Location {
  const placed = session.documents.tryOpen(path);
  const start = { line: 0, character: 0 };
  return placed ? locationIn(session, placed, subworkflow, stepId) : { uri: uriOf(path), range: { start, end: start } };
}

export function locationIn(session: Session, placed: PlacedFile, subworkflow?: string, stepId?: string): Location {
  const { workflow, path } = placed.file;
  const embedded = subworkflowOf(workflow, subworkflow);
  const fullId = embedded && stepId !== undefined ? `${subworkflow}/${stepId}` : stepId;
  const step = stepsOf(workflow).find(({ id }) => id === fullId) ?? embedded?.step;
  if (!step) return { uri: uriOf(path), range: placed.rangeOf(workflow.titleSpan) };
  const elsewhere = step.file === undefined ? undefined : session.documents.tryOpen(step.file);
  const { nameSpan, span } = elsewhere ? step : localStep(workflow, step);
  const holder = elsewhere ?? placed;
  return { uri: uriOf(holder.file.path), range: holder.rangeOf(nameSpan ?? span) };
}
