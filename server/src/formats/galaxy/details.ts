import type { Fields, Value, Workflow, WorkflowNode } from "../../workflow/model";
import { fieldsOf, filled, grouped, isEmpty, listOf, only, proseOf, sorted, textOf, textsOf, without } from "../values";
import { decodedState, inputParameters, parametersOf } from "./state";
import { parseToolId, toolIdOf } from "./tools";

/** Galaxy derives these from the tool or the server on export. */
const DERIVED_STEP_KEYS = ["name", "inputs", "outputs", "errors", "tool_errors", "user_outputs", "tool_uuid"];
/** In a step that is no tool, these repeat its label and count its ports. */
const DERIVED_STATE_KEYS = ["name", "num_inputs"];
const READ_STEP_KEYS = [
  ...["id", "type", "label", "annotation", "uuid", "position", "input_connections", "in", "subworkflow"],
  ...["tool_id", "content_id", "tool_version", "tool_shed_repository", "tool_state"],
  ...["workflow_outputs", "post_job_actions", ...DERIVED_STEP_KEYS],
];
const PROSE_KEYS = [
  "creator",
  "contributor",
  "license",
  "release",
  "readme",
  "help",
  "report",
  "doi",
  "logo_url",
  "output_docs",
];
const SERVER_KEYS = ["id", "version", "source_metadata"];
const READ_WORKFLOW_KEYS = [
  ...["a_galaxy_workflow", "format-version", "name", "annotation", "tags", "steps", "subworkflows"],
  ...["uuid", "comments", ...PROSE_KEYS, ...SERVER_KEYS],
];

/** What a detailed reading adds to a step. `outputName` gives a port a name that has no step number in it. */
export function stepDetails(
  step: Fields,
  node: WorkflowNode,
  inlined: boolean,
  outputName: (port: string) => string,
): Pick<WorkflowNode, "revision" | "parameters" | "attributes" | "noise"> {
  const state = decodedState(step.tool_state);
  const derived = node.type === "tool" ? [] : DERIVED_STATE_KEYS;
  const bookkeeping = filled({ ...only(step, DERIVED_STEP_KEYS), state: only(state, derived) });
  const parameters = parametersOf(without(state, derived), bookkeeping);
  const outputs = listOf(step.workflow_outputs).map(markedOutput);
  const defaults = Object.entries(fieldsOf(step.in)).filter(([, input]) => !isEmpty(input));
  const outputIds = textsOf(listOf(step.workflow_outputs).map((output) => fieldsOf(output).uuid ?? null));
  return {
    revision: textOf(fieldsOf(step.tool_shed_repository).changeset_revision),
    parameters: node.kind === "data" ? inputParameters(parameters, node.operation) : parameters,
    attributes: filled({
      ...without(step, READ_STEP_KEYS),
      ...(node.type === "tool" && originOf(step, node)),
      reference: node.type === "subworkflow" && !inlined ? step.content_id : undefined,
      outputs: grouped(
        outputs.map(({ port, label }) => [outputName(port), authored(label) ?? true]),
        sorted,
      ),
      actions: actionsOf(fieldsOf(step.post_job_actions), outputName),
      defaults: Object.fromEntries(defaults.map(([port, input]) => [port.replace(/^\d+:/, ""), input])),
    }),
    noise: filled({ position: step.position, uuid: [...textsOf(node.uuid), ...sorted(outputIds)], bookkeeping }),
  };
}

export function workflowDetails(
  file: Fields,
  labelOf: (step: string) => string | undefined,
): Pick<Workflow, "annotations" | "attributes" | "noise"> {
  const comments = listOf(file.comments).map(fieldsOf);
  const meanings = comments.map(({ type, data, child_steps }) =>
    filled({
      type,
      title: proseOf(fieldsOf(data).title),
      text: proseOf(fieldsOf(data).text),
      steps: sorted(textsOf(child_steps).flatMap((step) => labelOf(step) ?? [])),
    }),
  );
  return {
    annotations: filled({ ...only(file, PROSE_KEYS), comments: sorted(meanings) }),
    attributes: filled(without(file, READ_WORKFLOW_KEYS)),
    noise: filled({
      uuid: file.uuid,
      position: sorted(comments.map(looksOf)),
      bookkeeping: filled(only(file, SERVER_KEYS)),
    }),
  };
}

/** A comment's place and style, and the line of a drawing. */
function looksOf(comment: Fields): Fields {
  const all = { ...comment, ...fieldsOf(comment.data) };
  return {
    ...without(all, ["id", "type", "data", "title", "text", "child_steps", "contains_steps"]),
    box: comment.size ?? null,
  };
}

/** Undefined for the labels that the converter to Format 2 makes up. */
export function authored(label: string | undefined): string | undefined {
  return label && /^_(?:unlabeled_(?:step|input)|anonymous_output)_\d+$/.test(label) ? undefined : label;
}

/** An item of `workflow_outputs`. In old files it is the output's name alone. */
export function markedOutput(output: Value): { port: string; label?: string } {
  const { output_name, label } = fieldsOf(output);
  return { port: textOf(output) ?? textOf(output_name) ?? "output", label: textOf(label) };
}

function originOf(step: Fields, node: WorkflowNode): Fields {
  const toolId = toolIdOf(step) ?? "";
  const id = parseToolId(toolId);
  const repository = fieldsOf(step.tool_shed_repository);
  const stated = textsOf([repository.tool_shed, repository.owner, repository.name]).join("/");
  const contentId = textOf(step.content_id);
  return filled({
    toolOrigin: id.origin ?? stated,
    // These three normally repeat what is said elsewhere.
    toolRepository: id.origin === undefined || stated === id.origin ? undefined : stated,
    toolIdVersion: id.version === node.version ? undefined : id.version,
    contentId: contentId === toolId ? undefined : contentId,
    // Galaxy finds a user's own tool by this.
    toolUuid: step.tool_representation ? undefined : step.tool_uuid,
  });
}

/** Post-job actions by output and then by type. Their keys in the file only repeat those two. */
function actionsOf(actions: Fields, outputName: (port: string) => string): Fields {
  const byOutput = new Map<string, [string, Value][]>();
  for (const { action_type, output_name, action_arguments } of Object.values(actions).map(fieldsOf)) {
    const settings = filled(fieldsOf(action_arguments));
    if (typeof settings.tags === "string") settings.tags = textsOf(settings.tags.split(",")).join(",");
    const output = outputName(textOf(output_name) ?? "") || "all";
    const action: [string, Value] = [textOf(action_type) ?? "", isEmpty(settings) ? true : settings];
    if (!byOutput.get(output)?.push(action)) byOutput.set(output, [action]);
  }
  return Object.fromEntries([...byOutput].map(([output, list]) => [output, grouped(list, sorted)]));
}
