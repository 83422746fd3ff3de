import type { Body } from "../../workflow/inline";
import type { Fields } from "../../workflow/model";
import type { Format } from "../format";
import type { Place, Source } from "../source";
import { startsAsJson } from "../syntax/parse";
import { fieldsOf, isEmpty, isFields, listOf, textOf } from "../values";
import { assemble, type Connection, type Step } from "./assemble";

export const galaxy: Format = {
  name: "galaxy",
  fileName: /\.ga$/i,
  marker: /a_galaxy_workflow["']?\s*:/,
  read(source, named) {
    const file = source.value;
    if (isFields(file) && ("a_galaxy_workflow" in file || (named && "steps" in file))) {
      return readNative(source, file).workflow;
    }
    // Test and job files in YAML get this extension by mistake.
    if (!named || (typeof file === "object" && !startsAsJson(source.text))) return undefined;
    throw source.refusal('This is not a Galaxy workflow: it has no "steps".');
  },
};

export function readNative(source: Source, file: Fields): Body {
  const definitions = file.steps === null ? {} : file.steps;
  if (typeof definitions !== "object") throw source.refusal('The workflow has no "steps".', [file, "steps"]);
  const steps: Step[] = [];
  for (const [key, fields] of Object.entries(definitions)) {
    const place: Place = [definitions, key];
    if (!isFields(fields)) {
      source.leaveOut("A step that is not an object is left out.", place, fields);
      continue;
    }
    steps.push({
      id: textOf(fields.id) ?? key,
      fields,
      place,
      nameSpan: () => source.nameSpan(fields, textOf(fields.label) ? ["label"] : ["name", "tool_id"], place),
      connections: connectionsOf(fields),
      body:
        (fields.type ?? (fields.subworkflow && "subworkflow")) === "subworkflow" ? bodyOf(source, fields) : undefined,
    });
  }
  return assemble(source, file, steps, () => source.nameSpan(file, ["name"], [file, Object.keys(file)[0]]));
}

function connectionsOf(step: Fields): Connection[] {
  const connections: Connection[] = [];
  const ports = fieldsOf(step.input_connections);
  for (const port in ports) {
    const producers = listOf(ports[port]).filter((producer) => !isEmpty(producer));
    producers.forEach((producer, order) => {
      const { id, output_name, input_subworkflow_step_id } = fieldsOf(producer);
      connections.push({
        port: port.trim(),
        source: textOf(id) ?? "",
        output: textOf(output_name),
        innerInput: textOf(input_subworkflow_step_id),
        order: producers.length > 1 ? order : undefined,
        place: [ports, port],
      });
    });
  }
  return connections;
}

function bodyOf(source: Source, step: Fields): Body | undefined {
  // A reference into the file's own `subworkflows` is a key with one character before it.
  const key = textOf(step.content_id)?.slice(1) ?? "";
  const shared = fieldsOf(fieldsOf(source.value).subworkflows);
  const definition = step.subworkflow ?? (Object.hasOwn(shared, key) ? shared[key] : undefined);
  if (isFields(definition)) return source.body(definition, [step], () => readNative(source, definition));
  const message = "This subworkflow is given by URL or id, and its steps are not in the file. It counts as one step.";
  source.warn(message, [step, "content_id"]);
  return undefined;
}
