import { MarkupKind, type Hover, type HoverParams } from "vscode-languageserver";
import type { Source } from "../engine";
import { escapeMarkdown } from "../report/escape";
import { scoreText, UNPROVEN_NOTE } from "../report/score";
import { FlowkinError, type WorkflowNode } from "../workflow/model";
import { hurry } from "../workflow/work";
import { CLIENT_COMMANDS, type WorkflowSummary } from "./protocol";
import { nearest } from "./searches";
import type { Session } from "./session";
import { holds, stepAt, subworkflowOf, toolOf } from "./steps";
import { pathOf } from "./uris";

/** What fits in a hover without scrolling. */
const SHOWN = 5;
const LONGEST_TEXT = 50;
const LONGEST_PATH = 36;
const LONGEST_REASON = 84;

const PARTIAL_NOTE = "Indexing is under way, so these results are partial.";
const STALE_NOTE = "This file has an error, so these results are for its last good version.";

/** On the title, the nearest workflows. On a step, its counterparts and what usually follows it. */
export async function hover(
  session: Session,
  { textDocument: { uri }, position }: HoverParams,
  signal: AbortSignal,
): Promise<Hover | null> {
  const placed = session.documents.tryOpen(pathOf(uri));
  if (!placed) return null;
  const { workflow, path, stale } = placed.file;
  const offset = placed.offsetAt(position);
  const step = holds(workflow.titleSpan, offset) ? undefined : stepAt(workflow, offset);
  const subworkflow = subworkflowOf(workflow, step?.id);
  if (step ? !subworkflow && step.kind !== "task" : placed.rangeOf(workflow.titleSpan).start.line !== position.line)
    return null;

  hurry(signal);
  // What must not be missed goes first: the end of a hover can be out of sight.
  const notes = [...(session.updates.indexing ? [PARTIAL_NOTE] : []), ...(stale ? [STALE_NOTE] : [])];
  const sections = await (
    step && !subworkflow
      ? stepSections(session, { path }, step, signal)
      : workflowSections(session, uri, { path, subworkflow: step?.id }, signal)
  ).catch((error: unknown) => {
    // Such as a mistake in the settings.
    if (error instanceof FlowkinError) return [`Flowkin: ${escapeMarkdown(error.message)}`];
    throw error;
  });
  const name = step ? step.nameSpan : workflow.titleSpan;
  return {
    contents: { kind: MarkupKind.Markdown, value: [...notes.map((note) => `_${note}_`), ...sections].join("\n\n") },
    range: holds(name, offset) ? placed.rangeOf(name) : undefined,
  };
}

async function workflowSections(session: Session, uri: string, source: Source, signal: AbortSignal): Promise<string[]> {
  const { hits, measure, proven } = await nearest(session, source, { top: SHOWN }, signal);
  if (hits.length === 0) {
    const advice = session.workspace.folders.length === 0 ? " Open a folder, or add a library, for it to search." : "";
    return [`**Flowkin** has found no similar workflow.${advice}`];
  }
  const query = { uri, subworkflow: source.subworkflow };
  const lines = hits.map((hit) => {
    const compare = session.clientCommands
      ? `${commandLink("Compare", CLIENT_COMMANDS.compare, query, referenceTo(hit))} · `
      : "";
    const why = text(hit.relation ? `${hit.relation}; ${hit.why}` : hit.why, LONGEST_REASON);
    return `- **${escapeMarkdown(hit.scoreText)}** ${workflowLink(session, hit)}  \n  ${compare}${why}`;
  });
  const panel = session.clientCommands
    ? ` · ${commandLink("Show in the panel", CLIENT_COMMANDS.findSimilar, query)}`
    : "";
  return [
    ...(proven ? [] : [`_${UNPROVEN_NOTE}_`]),
    `**Similar workflows** by ${text(measure)}${panel}`,
    lines.join("\n"),
  ];
}

async function stepSections(
  session: Session,
  source: Source,
  step: WorkflowNode,
  signal: AbortSignal,
): Promise<string[]> {
  const { engine, names } = session;
  const counterparts = await engine.counterparts(source, step.id, SHOWN, signal);
  const { workflows, followers } = await engine.followers(toolOf(step), SHOWN, signal);
  const lines = counterparts.map((counterpart) => {
    const link = workflowLink(session, names.summary(counterpart), counterpart.step.id);
    // Versions and parameters are not compared, so no counterpart is known to be identical.
    const score = scoreText({ score: counterpart.score, proven: true });
    const label = counterpart.step.label === step.label ? "" : `${text(counterpart.step.label)} `;
    return `- **${escapeMarkdown(score)}** ${label}in ${link}`;
  });
  const following = followers.map((follower) => `${text(follower.operation)} (${follower.workflows})`).join(", ");
  const users = workflows === 1 ? "the one workflow that uses" : `the ${workflows} workflows that use`;
  return [
    ...(following ? [`**Most often followed by**, in ${users} ${text(toolOf(step))}: ${following}`] : []),
    ...(lines.length > 0
      ? [`**Counterparts** of ${text(step.label)}`, lines.join("\n")]
      : [`**Flowkin** has found no counterpart of ${text(step.label)} in other workflows.`]),
  ];
}

function workflowLink({ clientCommands }: Session, workflow: WorkflowSummary, step?: string): string {
  const title = text(workflow.title);
  const link = clientCommands
    ? commandLink(title, CLIENT_COMMANDS.reveal, referenceTo(workflow), ...(step === undefined ? [] : [step]))
    : `[${title}](${workflow.uri})`;
  const place = workflow.subworkflow === undefined ? "" : "subworkflow in ";
  return !place && workflow.title === workflow.file ? link : `${link} (${place}${text(workflow.file, LONGEST_PATH)})`;
}

function referenceTo({ uri, subworkflow }: WorkflowSummary): object {
  return { uri, subworkflow };
}

/** `label` is Markdown. A bracket in the arguments would end the link. */
function commandLink(label: string, command: string, ...commandArguments: unknown[]): string {
  // VS Code decodes the query twice, so a `%` is hidden from the second time as a JSON escape.
  const json = JSON.stringify(commandArguments).replaceAll("%", "\\u0025");
  const query = encodeURIComponent(json).replace(/[()]/g, (bracket) => (bracket === "(" ? "%28" : "%29"));
  return `[${label}](command:${command}?${query})`;
}

/** A long text loses its middle: the ends tell paths and versions apart. */
function text(plain: string, longest = LONGEST_TEXT): string {
  const characters = [...plain];
  if (characters.length > longest) characters.splice(longest / 2, characters.length - longest, "…");
  return escapeMarkdown(characters.join(""));
}
