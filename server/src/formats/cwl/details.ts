import type { Fields, Value, Workflow, WorkflowNode } from "../../workflow/model";
import { membersOf, type Member } from "../members";
import type { Source } from "../source";
import { fieldsOf, filled, grouped, isEmpty, isFields, sorted, textOf, textsOf, without, type Found } from "../values";
import { shortName, type Process } from "./processes";

type Details = Pick<WorkflowNode, "parameters" | "annotations" | "attributes" | "noise" | "span" | "nameSpan">;

const NAMING_KEYS = ["id", "label", "doc"];

/** `inputs` are the members of the step's `in`. An inlined subworkflow speaks for itself. */
export function stepDetails(step: Member, inputs: Member[], process: Process, inlined: boolean): Details {
  const { source, fields } = step;
  const settings = inputs.map(({ name = "", fields: input }): [string, Value] => {
    const setting = without(input, ["id", "source"]);
    return [shortName(name), Object.keys(setting).join() === "default" ? setting.default : setting];
  });
  const read = [...NAMING_KEYS, "in", "out", "inputs", "outputs", "run", "scatter"];
  const details = detailsOf(step, read);
  const outputs = membersOf(source, fields.out ?? fields.outputs, "id").map(({ name = "" }) => shortName(name));
  return {
    ...details,
    parameters: grouped(settings.filter(([, setting]) => !isFields(setting) || !isEmpty(setting))),
    attributes: filled({
      ...details.attributes,
      outputs: sorted(outputs),
      scatter: textsOf(fields.scatter).map(shortName),
      tool: inlined ? undefined : process.definition ? toolFields(source, process.definition) : textOf(fields.run),
    }),
  };
}

export function portDetails(port: Member): Details {
  const details = detailsOf(port, [...NAMING_KEYS, "outputSource", "source", "default"]);
  const { default: value } = port.fields;
  return { ...details, parameters: value === undefined || value === null ? {} : { default: value } };
}

export function workflowDetails(source: Source, file: Fields): Pick<Workflow, "annotations" | "attributes" | "noise"> {
  const { cwlVersion = null } = fieldsOf(source.value);
  return sortedOut(without({ cwlVersion, ...file }, [...NAMING_KEYS, "class", "inputs", "outputs", "steps"]));
}

function detailsOf({ source, fields, place, nameSpan }: Member, read: string[]): Details {
  return { ...sortedOut(without(fields, read)), span: source.span(place, "entry"), nameSpan: nameSpan() };
}

/** Keys with a namespace, such as `s:author`, are metadata. Some are only where an editor drew the node. */
function sortedOut(fields: Fields): Pick<Workflow, "annotations" | "attributes" | "noise"> {
  const part = (wanted: string): Fields =>
    filled(Object.fromEntries(Object.entries(fields).filter(([key]) => sortOf(key) === wanted)));
  return {
    annotations: part("prose"),
    attributes: filled(withMaps(part("setting"))),
    noise: filled({ position: part("position") }),
  };
}

function sortOf(key: string): string {
  return /^sbg:[xy]$/.test(key) ? "position" : /[:$]/.test(key) ? "prose" : "setting";
}

function toolFields(source: Source, tool: Fields): Fields {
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
