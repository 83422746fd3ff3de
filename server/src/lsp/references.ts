import { MessageType, ShowMessageNotification, type Location, type ReferenceParams } from "vscode-languageserver";
import type { Address } from "../workflow/entry";
import { pace, type Work } from "../workflow/work";
import { locationOf } from "./locations";
import type { Session } from "./session";
import { holds, stepAt, toolOf } from "./steps";
import { pathOf } from "./uris";

/** Each is read again for its positions, and the editor loads each for its preview. */
const MAX_WORKFLOWS = 1_000;

/** On a step, every use of its tool. On the title, the similar workflows, which standard LSP has no other list for. */
export async function references(
  session: Session,
  { textDocument, position }: ReferenceParams,
  signal: AbortSignal,
): Promise<Location[] | null> {
  const { engine, documents, connection } = session;
  const placed = documents.tryOpen(pathOf(textDocument.uri));
  if (!placed) return null;
  const { workflow, path } = placed.file;
  const offset = placed.offsetAt(position);
  if (holds(workflow.titleSpan, offset)) {
    const { hits } = await engine.search({ path }, await session.searchOptions(), signal);
    return pace(locations(session, hits), signal);
  }
  const step = stepAt(workflow, offset);
  if (step?.kind !== "task") return null;
  const users = await engine.usages(toolOf(step), MAX_WORKFLOWS + 1, signal);
  if (users.length > MAX_WORKFLOWS) {
    const message = `Flowkin lists the uses in the first ${MAX_WORKFLOWS} workflows. More use this tool.`;
    session.background(connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message }));
  }
  return pace(locations(session, users.slice(0, MAX_WORKFLOWS)), signal);
}

/** A subworkflow that is used twice has its steps in one place. */
function* locations(session: Session, workflows: (Address & { steps?: { id: string }[] })[]): Work<Location[]> {
  const distinct = new Map<string, Location>();
  for (const workflow of workflows) {
    for (const step of workflow.steps ?? [undefined]) {
      const location = locationOf(session, workflow, step?.id);
      distinct.set(JSON.stringify(location), location);
      yield;
    }
  }
  return [...distinct.values()];
}
