import type { Body } from "../../workflow/inline";
import { MAX_NAME_LENGTH } from "../../workflow/limits";
import type { Fields, Value } from "../../workflow/model";
import type { Format } from "../format";
import { membersOf, type Member } from "../members";
import type { Place, Source } from "../source";
import { fieldsOf, isFields, listOf, textOf, textsOf, type Found } from "../values";
import { assemble, RUN_AFTER, type Connection, type Step } from "./assemble";
import { isInput, nativeInput, nativeStep, nativeWorkflow, runReference } from "./format2-keys";
import { readNative } from "./native";

export const format2: Format = {
  name: "gxformat2",
  fileName: /\.gxwf\.(?:ya?ml|json)$/i,
  marker: /class["']?\s*:\s*["']?GalaxyWorkflow/,
  read(source, named) {
    const file = fieldsOf(source.value);
    const packed = listOf(file.$graph).map(fieldsOf).filter(hasClass);
    const main = packed.find(({ id }) => id === "main") ?? packed.at(-1) ?? file;
    // Galaxy does not insist on the class, but files of expected test results have this extension too.
    const hasTools = (): boolean =>
      membersOf(source, file.steps, "").some(({ fields }) => fields.tool_id ?? fields.run);
    if (hasClass(main) || (named && hasTools())) return readLevel(source, main).workflow;
    if (named && ("class" in file || typeof source.value !== "object")) {
      throw source.refusal('This is not a Galaxy workflow: it has no "class: GalaxyWorkflow".', [file, "class"]);
    }
    return undefined;
  },
};

const isTool = (fields: Fields): boolean => textOf(fields.class)?.endsWith("Tool") ?? false;
const hasClass = (fields: Fields): boolean => textOf(fields.class)?.startsWith("GalaxyWorkflow") ?? false;

/** A connection as it is written: `step/output`, a step alone, or a number. */
interface Link {
  port: string;
  reference: string;
  order?: number;
  place: Place;
}

/** A step with the native keys. */
interface Reading {
  fields: Fields;
  links: Link[];
  body?: Body;
}

function readLevel(source: Source, file: Fields): Body {
  if (file.steps !== undefined && typeof file.steps !== "object") {
    throw source.refusal('"steps" must be a map or a list.', [file, "steps"]);
  }
  const inputs = membersOf(source, file.inputs, "type");
  const members = [...inputs, ...membersOf(source, file.steps, "tool_id")];
  const ids = members.map(({ name, fields }, index) => name ?? textOf(fields.label) ?? String(index));
  // Later entries win: a label counts before a key, and that before a number.
  const byName = new Map([
    ...ids.map((id, index) => [String(index), id] as const),
    ...ids.map((id) => [id, id] as const),
    ...members.map(({ fields }, index) => [textOf(fields.label) ?? ids[index], ids[index]] as const),
  ]);

  const steps = members.map((member, index): Step => {
    const { fields, links, body }: Reading =
      index < inputs.length || isInput(member.fields)
        ? { fields: nativeInput(member.fields), links: [] }
        : taskOf(member);
    return {
      id: ids[index],
      fields: { ...fields, label: member.fields.label ?? labelOf(member) ?? null, workflow_outputs: [] },
      place: member.place,
      nameSpan: member.nameSpan,
      connections: links.map(({ reference, ...link }): Connection => ({ ...link, ...resolved(reference, byName) })),
      body,
    };
  });

  const byId = new Map(steps.map((step) => [step.id, step]));
  const outputs = membersOf(source, file.outputs, "outputSource");
  for (const { name, fields, place } of outputs) {
    const from = resolved(textOf(fields.outputSource ?? fields.source) ?? "", byName);
    const marked = byId.get(from.source)?.fields.workflow_outputs as Value[] | undefined;
    if (marked) marked.push({ output_name: from.output ?? "output", label: fields.label ?? name ?? null });
    else source.leaveOut("This output is left out: its source does not exist.", place, [name ?? "", fields]);
  }
  const native = nativeWorkflow(
    file,
    outputs,
    membersOf(source, file.comments, "text"),
    (name) => byName.get(name) ?? "",
  );
  return assemble(source, native, steps, () => source.nameSpan(file, ["label", "name"], [file, "class"]));
}

/** In a list, an `id` that is a number only numbers the step. */
function labelOf({ name = "", fields }: Member): string | undefined {
  return "id" in fields && /^\d+$/.test(name) ? undefined : name;
}

function taskOf({ source, fields: step, place }: Member): Reading {
  const links: Link[] = [];
  const inputs = [...membersOf(source, step.in, "source"), ...membersOf(source, step.connect, "source")];
  for (const { name = "", fields, place } of inputs) links.push(...linksOf(name, textsOf(fields.source), place));
  const state = fieldsOf(withoutLinks(step.state ?? null, "", links, place));
  const outputs = membersOf(source, step.out ?? step.outputs, "id");
  const at: Place = step.run ? [step, "run"] : place;
  const run = step.run || step.type === "subworkflow" ? runOf(source, step.run, at) : undefined;
  const tool = isFields(run?.definition) && isTool(run.definition) ? run.definition : undefined;
  const body = run && !tool ? bodyOf(source, run, at) : undefined;
  return { fields: nativeStep(step, state, inputs, outputs, tool), links, body };
}

function linksOf(name: string, references: string[], place: Place): Link[] {
  const port = name === "$step" ? RUN_AFTER : name;
  return references.map((reference, order) => ({
    port,
    reference,
    order: references.length > 1 ? order : undefined,
    place,
  }));
}

/** Moves each `$link` of a state to `links`. Its port is its path, with `|` between levels and `_0` for a repeat. */
function withoutLinks(value: Value, port: string, links: Link[], place: Place): Value {
  if (typeof value !== "object" || value === null) return value;
  const references = listOf(value).flatMap((item) => textOf(fieldsOf(item).$link) ?? []);
  if (references.length > 0) {
    links.push(...linksOf(port, references, place));
    return { __class__: "ConnectedValue" };
  }
  if (Array.isArray(value)) return value.map((item, index) => withoutLinks(item, `${port}_${index}`, links, place));
  const path = (key: string): string => (port ? `${port}|${key}` : key);
  return Object.fromEntries(
    Object.keys(value).map((key) => [key, withoutLinks(value[key], path(key), links, [value, key])]),
  );
}

/** Labels may hold `/` themselves, so the longest one that exists wins. Old files have `#` in place of `/`. */
function resolved(reference: string, byName: Map<string, string>): Pick<Connection, "source" | "output"> {
  for (let end = Math.min(reference.length, MAX_NAME_LENGTH); end > 0; end--) {
    if (end < reference.length && reference[end] !== "/" && reference[end] !== "#") continue;
    const source = byName.get(reference.slice(0, end).trim());
    if (source !== undefined) return { source, output: textOf(reference.slice(end + 1)) };
  }
  return { source: reference };
}

/** What a step runs, and the file that holds it. */
interface Run {
  owner: Source;
  definition: Found;
}

/** Undefined, with a warning, if it is a file that cannot be read. */
function runOf(source: Source, run: Found, at: Place): Run | undefined {
  const reference = runReference(run);
  if (reference === undefined) return { owner: source, definition: run };
  if (reference.startsWith("#")) {
    const packed = listOf(fieldsOf(source.value).$graph);
    return { owner: source, definition: packed.find((item) => fieldsOf(item).id === reference.slice(1)) };
  }
  const owner = source.open(reference, at);
  const definition = owner?.valueIfSound();
  return owner && definition !== undefined ? { owner, definition } : undefined;
}

function bodyOf(source: Source, { owner, definition }: Run, at: Place): Body | undefined {
  if (!isFields(definition) || !(hasClass(definition) || "steps" in definition)) {
    source.warn("This subworkflow cannot be found. It counts as one step.", at);
    return undefined;
  }
  const read = "a_galaxy_workflow" in definition ? readNative : readLevel;
  const body = source.body(definition, at, () => read(owner, definition));
  return { ...body, file: owner === source ? undefined : owner.path };
}
