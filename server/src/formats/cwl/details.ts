import type { Fields, Value, Workflow, WorkflowNode } from "../../workflow/model";
import { membersOf, type Member } from "../members";
import type { Source } from "../source";
import { fieldsOf, filled, grouped, isEmpty, isFields, only, sorted, textOf, textsOf, without } from "../values";
import { withDigests } from "./imports";
import { shortName, type Process } from "./processes";
import { respelled } from "./spelling";

type Parts = Pick<Workflow, "annotations" | "attributes" | "noise">;
type Details = Parts & Pick<WorkflowNode, "parameters" | "span" | "nameSpan">;

/** `inputs` are the members of the step's `in`. An inlined subworkflow speaks for itself. */
export function stepDetails(step: Member, inputs: Member[], process: Process, inlined: boolean): Details {
  const { source, fields } = step;
  const settings = inputs.map(({ name = "", fields: input, source: owner }): [string, Value] => {
    const setting = withDigests(owner, without(input, ["id", "source"]));
    return [shortName(name), Object.keys(setting).join() === "default" ? setting.default : setting];
  });
  const details = detailsOf(step, ["in", "out", "inputs", "outputs", "run", "scatter"]);
  const outputs = membersOf(source, fields.out ?? fields.outputs, "id").map(({ name = "" }) => shortName(name));
  const tool = inlined ? {} : toolParts(process);
  return {
    ...details,
    parameters: grouped(settings.filter(([, setting]) => !isFields(setting) || !isEmpty(setting))),
    annotations: filled({ ...details.annotations, tool: tool?.annotations }),
    attributes: filled({
      ...details.attributes,
      outputs: sorted(outputs),
      scatter: textsOf(fields.scatter).map(shortName),
      tool: tool ? tool.attributes : withDigests(source, fields.run ?? null),
    }),
    // Where a process is kept, and under which id, does not change what it does.
    noise: filled({
      ...details.noise,
      bookkeeping: filled({ ...only(process.definition ?? {}, ["id"]), run: tool && textOf(fields.run) }),
    }),
  };
}

export function portDetails(port: Member, label: string): Details {
  const details = detailsOf(port, ["outputSource", "source", "default"]);
  const { default: value } = port.fields;
  const id = shortName(port.name ?? "");
  return {
    ...details,
    parameters: value === undefined || value === null ? {} : { default: withDigests(port.source, value) },
    // Job files name a port by its id, so a new one matters even under the same label.
    annotations: filled({ ...details.annotations, id: id === label ? undefined : id }),
  };
}

export function workflowDetails(source: Source, workflow: Fields): Parts {
  const read = [...namingKeys(workflow), "class", "inputs", "outputs", "steps"];
  const parts = sortedOut(source, { ...without(workflow, read), ...only(fieldsOf(source.value), ["cwlVersion"]) });
  return { ...parts, noise: filled({ ...parts.noise, bookkeeping: workflow.id }) };
}

function detailsOf({ source, fields, place, nameSpan }: Member, read: string[]): Details {
  const parts = sortedOut(source, without(fields, [...namingKeys(fields), ...read]));
  return { ...parts, span: source.span(place, "entry"), nameSpan: nameSpan() };
}

function toolParts({ source, definition, cwlVersion }: Process): Parts | undefined {
  return source && definition && sortedOut(source, { ...without(definition, ["id"]), ...filled({ cwlVersion }) });
}

/** A label or description that is an `$include` has not been read as text. */
function namingKeys(fields: Fields): string[] {
  return ["id", ...["label", "doc"].filter((key) => !isFields(fields[key]))];
}

/** Keys with a namespace, such as `s:author`, are metadata. Some are only where an editor drew the node. */
function sortedOut(source: Source, written: Fields): Parts {
  const fields = Object.entries(withDigests(source, written));
  const part = (wanted: string): Fields => filled(Object.fromEntries(fields.filter(([key]) => sortOf(key) === wanted)));
  return {
    annotations: part("prose"),
    attributes: respelled(part("setting")),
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
