import { basename } from "node:path";
import type { Fields } from "../../workflow/model";
import type { Member } from "../members";
import type { Place, Source } from "../source";
import { fieldsOf, isFields, listOf, textOf, textsOf, type Found } from "../values";
import { contentOf, decodedPath } from "./imports";

export const WORKFLOW_MARKER = /class["']?\s*:\s*["']?Workflow\b/;
export const TOOL_MARKER = /class["']?\s*:\s*["']?(CommandLineTool|ExpressionTool|Operation)\b/;

/** What a step runs. */
export interface Process {
  /** From its file name or id, or failing those from its command. */
  name?: string;
  /** Absent if it cannot be found, or is a tool that a quick reading need not parse. */
  definition?: Fields;
  source?: Source;
  /** That at the top of its file, which holds for every process in it. */
  cwlVersion?: Found;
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
  const name = referredName(file, fragment);
  const owner = file ? source.open(decodedPath(file), at) : source;
  if (!owner) return { name, type: "step" };
  const process = processIn(owner, fragment || undefined);
  if (!process) source.warn('What "run" names is no CWL process. It counts as one step.', at);
  return { type: "step", ...process, name };
}

/** Every packed file has a `main`, and packing numbers the files that share a name: `sort.cwl_2`. */
function referredName(file: string, fragment: string | undefined): string | undefined {
  // The host and the query of a URL can hold a password.
  const path = fragment && !(file && fragment === "main") ? fragment : file.replace(/^\w+:\/\/[^/]*|\?.*/gs, "");
  return basename(path).replace(/\.(?:cwl|ya?ml|json)(?:_\d+)?$/i, "") || undefined;
}

/** What a packed file holds that no step read so far runs. */
export function unusedProcesses(source: Source): Fields[] {
  const used = new Set(Array.from(PROCESSES.get(source)?.values() ?? [], (process) => process?.definition));
  return listOf(fieldsOf(source.value).$graph)
    .filter(isFields)
    .filter((process) => !used.has(process));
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
  if (tool) return { type: tool[1], source: file, definition: file.detailed ? fieldsOf(contentOf(file)) : undefined };
  const content = file.valueIfSound();
  if (content === undefined) return { type: "step" };
  const definition = fragment ? fragmentsOf(fieldsOf(content)).get(fragment) : mainProcess(fieldsOf(content));
  return definition?.class ? found(file, definition) : undefined;
}

const FRAGMENTS = new WeakMap<Fields, Map<string | undefined, Fields>>();

/** A packed file can have a process for each of thousands of steps. Of two with one id, the first counts. */
function fragmentsOf(file: Fields): Map<string | undefined, Fields> {
  let processes = FRAGMENTS.get(file);
  if (!processes) {
    const all = [file, ...listOf(file.$graph).map(fieldsOf)].reverse();
    FRAGMENTS.set(file, (processes = new Map(all.map((process) => [fragmentOf(process), process]))));
  }
  return processes;
}

function found(source: Source, definition: Fields): Process {
  return {
    source,
    definition,
    type: textOf(definition.class) ?? "step",
    cwlVersion: fieldsOf(source.value).cwlVersion,
  };
}

function fragmentOf(process: Fields): string | undefined {
  return textOf(process.id)?.replace(/^.*#/s, "");
}

/** Not its id, which packing and editors invent. */
function inlineName(process: Fields): string | undefined {
  const words = textsOf(process.baseCommand).slice(0, 2);
  return words.filter((word, index) => index === 0 || /^[a-z][\w.-]*$/i.test(word)).join(" ") || textOf(process.label);
}
