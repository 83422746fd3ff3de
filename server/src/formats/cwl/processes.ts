import { basename } from "node:path";
import type { Fields } from "../../workflow/model";
import { membersOf, type Member } from "../members";
import type { Place, Source } from "../source";
import { Refusal } from "../syntax/refusal";
import { fieldsOf, isFields, listOf, textOf, textsOf, type Found } from "../values";

export const WORKFLOW_MARKER = /class["']?\s*:\s*["']?Workflow\b/;
export const TOOL_MARKER = /class["']?\s*:\s*["']?(CommandLineTool|ExpressionTool|Operation)\b/;

/** What a step runs. */
export interface Process {
  /** From its file name or id, or failing those from its command. */
  name?: string;
  /** Absent if it cannot be found, or is a tool that a quick reading need not parse. */
  definition?: Fields;
  source?: Source;
  type: string;
}

/** The last part of an id, which may be written `#main/step/port` or be a whole URI. */
export function shortName(id: string): string {
  return id.slice(Math.max(id.lastIndexOf("/"), id.lastIndexOf("#")) + 1);
}

/** The file's process: in a packed file `main`, or else the workflow that no other one runs. */
export function mainProcess(file: Fields): Fields | undefined {
  if (!file.$graph) return file;
  const processes = listOf(file.$graph).map(fieldsOf);
  const workflows = processes.filter((process) => process.class === "Workflow");
  const used = new Set(
    workflows.flatMap(({ steps }) => Object.values(steps ?? {}).map((step) => textOf(fieldsOf(step as Found).run))),
  );
  const unused = workflows.filter((workflow) => !used.has(`#${fragmentOf(workflow)}`));
  return processes.find((process) => fragmentOf(process) === "main") ?? unused.at(0) ?? workflows.at(0);
}

export function processOf({ source, fields: step, place }: Member): Process {
  const at: Place = step.run ? [step, "run"] : place;
  const reference = textOf(step.run) ?? textOf(fieldsOf(step.run).$import);
  if (reference === undefined) {
    if (isFields(step.run)) return { ...found(source, step.run), name: inlineName(step.run) };
    source.warn('This step has no "run".', at);
    return { type: "step" };
  }
  const [file, fragment] = reference.split("#") as [string, string?];
  // The host and the query of a URL can hold a password.
  const name =
    basename(fragment || file.replace(/^\w+:\/\/[^/]*|\?.*/gs, "")).replace(/\.(?:cwl|ya?ml|json)$/i, "") || undefined;
  const owner = file ? source.open(decodedPath(file), at) : source;
  if (!owner) return { name, type: "step" };
  const process = processIn(owner, fragment || undefined);
  if (!process) source.warn('What "run" names is no CWL process. It counts as one step.', at);
  return { type: "step", ...process, name };
}

/** The inputs, outputs or steps of a workflow, with those that `$import` brings in. */
export function* sectionOf(source: Source, section: Found, shorthand: string): Generator<Member> {
  const whole = imported(source, section);
  for (const member of whole ? membersOf(whole.source, whole.value, shorthand) : []) {
    if (Array.isArray(whole?.value) && "$import" in member.fields) {
      const part = imported(member.source, member.fields);
      if (part) yield* membersOf(part.source, listOf(part.value), shorthand);
    } else yield member;
  }
}

/** The processes of each file by fragment, since thousands of steps may run the same one. */
const PROCESSES = new WeakMap<Source, Map<string | undefined, Process | undefined>>();

function processIn(file: Source, fragment: string | undefined): Process | undefined {
  const known = PROCESSES.get(file) ?? new Map<string | undefined, Process | undefined>();
  PROCESSES.set(file, known);
  if (!known.has(fragment)) known.set(fragment, findProcess(file, fragment));
  return known.get(fragment);
}

function findProcess(file: Source, fragment: string | undefined): Process | undefined {
  const tool = fragment || WORKFLOW_MARKER.test(file.text) ? undefined : TOOL_MARKER.exec(file.text);
  if (tool) return { type: tool[1], definition: file.detailed ? toolIn(file) : undefined };
  const content = file.valueIfSound();
  if (content === undefined) return { type: "step" };
  const candidates = [content, ...listOf(fieldsOf(content).$graph)].map(fieldsOf);
  const definition = fragment ? candidates.find((item) => fragmentOf(item) === fragment) : mainProcess(candidates[0]);
  return definition?.class ? found(file, definition) : undefined;
}

function imported(source: Source, value: Found): { source: Source; value: Found } | undefined {
  if (!isFields(value) || typeof value.$import !== "string") return { source, value };
  const owner = source.open(decodedPath(value.$import), [value, "$import"]);
  return owner && { source: owner, value: owner.valueIfSound() };
}

function found(source: Source, definition: Fields): Process {
  return { source, definition, type: textOf(definition.class) ?? "step" };
}

function fragmentOf(process: Fields): string | undefined {
  return textOf(process.id)?.replace(/^.*#/s, "");
}

/** Not its id, which packing and editors invent. */
function inlineName(process: Fields): string | undefined {
  const words = textsOf(process.baseCommand).slice(0, 2);
  return words.filter((word, index) => index === 0 || /^[a-z][\w.-]*$/i.test(word)).join(" ") || textOf(process.label);
}

/** A broken tool is no problem of the workflow's, whose diff then compares its text. */
function toolIn(source: Source): Fields {
  try {
    return fieldsOf(source.value);
  } catch (error) {
    if (error instanceof Refusal) return { text: source.text };
    throw error;
  }
}

/** References are URIs, though a `%` may also be part of a file's name. */
function decodedPath(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}
