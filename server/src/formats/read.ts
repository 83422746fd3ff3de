import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { taskPrecedence } from "../workflow/entry";
import { pastLimit } from "../workflow/inline";
import { MAX_EDGES, withCommas } from "../workflow/limits";
import { FlowkinError, type Problem, type Workflow } from "../workflow/model";
import { cwl } from "./cwl/cwl";
import { flowkin } from "./flowkin";
import type { Format } from "./format";
import { format2 } from "./galaxy/format2";
import { galaxy } from "./galaxy/native";
import { MAX_FILE_BYTES } from "./limits";
import { n8n } from "./n8n";
import { problemAt } from "./problem";
import { Source, type ReadContext } from "./source";
import { Refusal } from "./syntax/refusal";
import { taverna } from "./taverna/t2flow";

export { HEAD_BYTES, LARGE_FILE_BYTES, MAX_FILE_BYTES } from "./limits";
export type { ReadContext } from "./source";

export interface Reading {
  format: string;
  /** Absent if the file is broken. */
  workflow?: Workflow;
  problems: Problem[];
}

const FORMATS: Format[] = [galaxy, taverna, flowkin, format2, cwl, n8n];

/** Of the files that are looked at, in any letter case. */
export const EXTENSIONS = ["ga", "t2flow", "cwl", "json", "yml", "yaml", "xml"];

const CANDIDATE_PATH = new RegExp(`\\.(?:${EXTENSIONS.join("|")})$`, "i");
const LOCK_FILE = /(?:^|[/\\])(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml)$/i;

/** Undefined if the text is no workflow. Never throws. */
export function readWorkflow(path: string, text: string, context: ReadContext): Reading | undefined {
  const source = new Source(path, text.startsWith("\ufeff") ? text.slice(1) : text, context);
  const named = formatNamed(path);
  let format: Format | undefined;
  try {
    for (format of formatsToTry(named, source.text)) {
      if (text.length > MAX_FILE_BYTES) throw tooLarge();
      const workflow = format.read(source, format === named);
      if (!workflow) continue;
      checkPrecedence(workflow);
      noteLosses(source, workflow);
      return { format: format.name, workflow, problems: source.problems };
    }
    return undefined;
  } catch (error) {
    return format && refused(format, source.text, error);
  }
}

/** The refusal of a file past `MAX_FILE_BYTES`, given its first `HEAD_BYTES`. Undefined if it is no workflow. */
export function refuseOversized(path: string, head: string): Reading | undefined {
  const format = formatNamed(path) ?? FORMATS.find(({ marker }) => marker.test(head));
  return format && refused(format, head, tooLarge());
}

/** Whether a file past `LARGE_FILE_BYTES` is worth reading, given its first `HEAD_BYTES`. */
export function mayBeWorkflow(path: string, head: string): boolean {
  // Any of these can fill the head before a format's marker comes.
  const longSection = /\b(?:steps|nodes|edges|connections|pinData|\$graph)["']?\s*:/;
  return isWorkflowPath(path) || longSection.test(head) || FORMATS.some(({ marker }) => marker.test(head));
}

export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

export function isCandidatePath(path: string): boolean {
  return CANDIDATE_PATH.test(path) && !LOCK_FILE.test(path);
}

/** The name alone claims a workflow, so a refusal is reported. */
export function isWorkflowPath(path: string): boolean {
  return formatNamed(path) !== undefined;
}

function formatNamed(path: string): Format | undefined {
  return FORMATS.find(({ fileName }) => fileName?.test(path));
}

/** Content counts for more than the name. A marker can be mere text in another format, so each one found is tried. */
function* formatsToTry(named: Format | undefined, text: string): Generator<Format> {
  const confirmed = named?.marker.test(text);
  if (named && confirmed) yield named;
  const markup = /^\s*<[^<]/.test(text);
  for (const format of FORMATS) {
    if (format !== named && markup === (format.markup ?? false) && format.marker.test(text)) yield format;
  }
  if (named && !confirmed && !named.otherContent?.(text)) yield named;
}

/** Tasks on both sides of one data node all precede each other, so few edges can make millions of pairs. */
function checkPrecedence(workflow: Workflow): void {
  if (workflow.nodes.length ** 2 <= MAX_EDGES) return;
  const pairs = taskPrecedence(workflow).reduce((sum, successors) => sum + successors.length, 0);
  if (pairs > MAX_EDGES) throw pastLimit(MAX_EDGES, "pairs of tasks of which one precedes the other");
}

function noteLosses(source: Source, workflow: Workflow): void {
  const { laterDocuments, omissions } = source;
  if (laterDocuments.length > 0) {
    source.leaveOut("Only the first of the file's YAML documents is read.", undefined, laterDocuments);
  }
  const start = source.text.indexOf("\ufffd");
  if (start >= 0) {
    source.warn("A character is lost here: its bytes are not UTF-8. Save the file as UTF-8.", () => ({
      start,
      end: start + 1,
    }));
  }
  if (omissions.length > 0) workflow.attributes = { ...workflow.attributes, leftOut: omissions.sort() };
}

function tooLarge(): Refusal {
  return new Refusal(`The file is past the limit of ${withCommas(MAX_FILE_BYTES / 1e6)} MB.`);
}

function refused(format: Format, text: string, error: unknown): Reading {
  // The message of an unexpected error may quote the file.
  const message = error instanceof FlowkinError ? error.message : `The reader failed with ${(error as Error).name}.`;
  const span = error instanceof Refusal ? error.span : { start: 0, end: 1 };
  return { format: format.name, problems: [problemAt(text, "error", message, span)] };
}
