import type { Fields, Value, Workflow, WorkflowNode } from "../../workflow/model";
import { membersOf, type Member } from "../members";
import type { Source } from "../source";
import { fieldsOf, filled, grouped, isEmpty, isFields, sorted, textOf, textsOf, without, type Found } from "../values";
import { withDigests } from "./imports";
import { shortName, type Process } from "./processes";

type Details = Pick<WorkflowNode, "parameters" | "annotations" | "attributes" | "noise" | "span" | "nameSpan">;

/** `inputs` are the members of the step's `in`. An inlined subworkflow speaks for itself. */
export function stepDetails(step: Member, inputs: Member[], process: Process, inlined: boolean): Details {
  const { source, fields } = step;
  const settings = inputs.map(({ name = "", fields: input, source: owner }): [string, Value] => {
    const setting = withDigests(owner, without(input, ["id", "source"]));
    return [shortName(name), Object.keys(setting).join() === "default" ? setting.default : setting];
  });
  const read = ["in", "out", "inputs", "outputs", "run", "scatter"];
  const details = detailsOf(step, read);
  const outputs = membersOf(source, fields.out ?? fields.outputs, "id").map(({ name = "" }) => shortName(name));
  return {
    ...details,
    parameters: grouped(settings.filter(([, setting]) => !isFields(setting) || !isEmpty(setting))),
    attributes: filled({
      ...details.attributes,
      outputs: sorted(outputs),
      scatter: textsOf(fields.scatter).map(shortName),
      tool: inlined ? undefined : (toolFields(process) ?? withDigests(source, fields.run ?? null)),
    }),
  };
}

export function portDetails(port: Member): Details {
  const details = detailsOf(port, ["outputSource", "source", "default"]);
  const { default: value } = port.fields;
  return {
    ...details,
    parameters: value === undefined || value === null ? {} : { default: withDigests(port.source, value) },
  };
}

export function workflowDetails(source: Source, file: Fields): Pick<Workflow, "annotations" | "attributes" | "noise"> {
  const { cwlVersion = null } = fieldsOf(source.value);
  return sortedOut(source, { cwlVersion, ...file }, ["class", "inputs", "outputs", "steps"]);
}

function detailsOf({ source, fields, place, nameSpan }: Member, read: string[]): Details {
  return { ...sortedOut(source, fields, read), span: source.span(place, "entry"), nameSpan: nameSpan() };
}

/** Keys with a namespace, such as `s:author`, are metadata. Some are only where an editor drew the node. */
function sortedOut(
  source: Source,
  all: Fields,
  read: string[],
): Pick<Workflow, "annotations" | "attributes" | "noise"> {
  // One that is an `$include` has not been read as text.
  const texts = ["label", "doc"].filter((key) => !isFields(all[key]));
  const fields = withDigests(source, without(all, ["id", ...texts, ...read]));
  const part = (wanted: string): Fields =>
    filled(Object.fromEntries(Object.entries(fields).filter(([key]) => sortOf(key) === wanted)));
  return {
    annotations: part("prose"),
    attributes: filled(withMaps(part("setting"))),
    noise: filled({ position: part("position") }),
  };
}

function sortOf(key: string): string {
  return /^sbg:[xy]$/.test(key)
    ? "position"
    : /:|^(?:\$namespaces|\$schemas|label|doc)$/.test(key)
      ? "prose"
      : "setting";
}

function toolFields({ source, definition }: Process): Fields | undefined {
  if (!source || !definition) return undefined;
  const tool = withDigests(source, definition);
  const fields = withMaps(without(tool, ["id"]));
  for (const key of ["inputs", "outputs"]) fields[key] = asMap(source, tool[key]);
  return filled(fields);
}

/** Requirements and hints by class, however they are written. */
function withMaps(fields: Fields): Fields {
  const byClass = (section: Found): Value =>
    !Array.isArray(section)
      ? (section ?? null)
      : grouped(
          section.map((item) => [
            textOf(fieldsOf(item).class) ?? "other",
            isFields(item) ? without(item, ["class"]) : item,
          ]),
        );
  return { ...fields, requirements: byClass(fields.requirements), hints: byClass(fields.hints) };
}

function asMap(source: Source, section: Found): Fields {
  return grouped(
    membersOf(source, section, "type").map(({ name = "", fields }) => [shortName(name), without(fields, ["id"])]),
  );
}
