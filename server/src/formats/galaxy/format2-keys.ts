import type { Fields, Value } from "../../workflow/model";
import type { Member } from "../members";
import {
  fieldsOf,
  filled,
  isFields,
  listOf,
  only,
  proseOf,
  sorted,
  textOf,
  textsOf,
  without,
  type Found,
} from "../values";
import { decodedState } from "./state";

// Format 2's keys as the native format's.

const STEP_TYPES = new Map([
  ...["data", "File", "data_input", "input"].map((alias) => [alias, "data_input"] as const),
  ...["collection", "data_collection", "data_collection_input", "input_collection"].map(
    (alias) => [alias, "data_collection_input"] as const,
  ),
  ...["parameter", "parameter_input"].map((alias) => [alias, "parameter_input"] as const),
]);
const PARAMETER_TYPES = new Map(Object.entries({ string: "text", int: "integer", long: "integer", double: "float" }));
const COMMON_KEYS = ["id", "label", "doc", "annotation", "uuid", "position", "type"];

/** An option of `out`, with the action that it is short for and the argument that it fills. */
const ACTIONS = new Map<string, [type: string, argument?: string]>([
  ["hide", ["HideDatasetAction"]],
  ["delete_intermediate_datasets", ["DeleteIntermediatesAction"]],
  ["rename", ["RenameDatasetAction", "newname"]],
  ["change_datatype", ["ChangeDatatypeAction", "newtype"]],
  ["add_tags", ["TagDatasetAction", "tags"]],
  ["remove_tags", ["RemoveTagDatasetAction", "tags"]],
  ["set_columns", ["ColumnSetAction"]],
]);

/** In old files, inputs are among the steps. */
export const isInput = (step: Fields): boolean => STEP_TYPES.has(textOf(step.type) ?? "");

export function nativeInput(input: Fields): Fields {
  const written = textsOf(input.type).find((name) => name !== "null") ?? "data";
  const type = STEP_TYPES.get(written);
  const state = { ...without(input, [...COMMON_KEYS, "state", "tool_state"]), ...fieldsOf(input.state) };
  if (!type) state.parameter_type = PARAMETER_TYPES.get(written) ?? written;
  if (Array.isArray(input.type)) state[listOf(input.type).includes("null") ? "optional" : "multiple"] = true;
  return {
    ...commonKeys(input),
    type: type ?? "parameter_input",
    tool_state: { ...decodedState(input.tool_state), ...state },
  };
}

/** The path, URL or `#id` that `run` gives, unless it is inline. */
export const runReference = (run: Found): string | undefined => textOf(run) ?? textOf(fieldsOf(run)["@import"]);

/**
 * `state` has its links taken out. `inputs` and `outputs` are the members of `in` and `out`. `tool` is what `run`
 * gives, if that is a tool.
 */
export function nativeStep(step: Fields, state: Fields, inputs: Member[], outputs: Member[], tool?: Fields): Fields {
  const settings = inputs.map(({ name = "", fields }) => [name, without(fields, ["id", "source"])]);
  return {
    ...without(step, [...COMMON_KEYS, "run", "state", "runtime_inputs", "connect", "out", "outputs"]),
    ...commonKeys(step),
    ...filled(tool ? { tool_representation: tool } : { content_id: runReference(step.run) ?? step.content_id }),
    type: tool ? "tool" : step.run ? "subworkflow" : (textOf(step.type) ?? "tool"),
    tool_state: textsOf(step.runtime_inputs).reduce(withRuntimeValue, { ...decodedState(step.tool_state), ...state }),
    in: Object.fromEntries(settings) as Fields,
    // A tool makes all its outputs, whichever are listed.
    outputs: sorted(outputs.map(({ name = "" }) => name)),
    post_job_actions: {
      ...fieldsOf(step.post_job_actions),
      ...Object.fromEntries(outputs.flatMap(actionsOf).entries()),
    },
  };
}

/** `stepId` resolves a reference to a step. */
export function nativeWorkflow(
  file: Fields,
  outputs: Member[],
  comments: Member[],
  stepId: (name: string) => string,
): Fields {
  const docs = outputs.map(({ name = "", fields }) => [name, proseOf(fields.doc)] as const);
  return {
    ...without(file, ["class", "label", "doc", "inputs", "outputs", "$graph", "$schema"]),
    ...filled({ name: file.label ?? file.name, annotation: file.doc ?? file.annotation }),
    output_docs: filled(Object.fromEntries(docs)),
    comments: comments.map(({ fields }) => ({
      ...fields,
      data: fields.data ?? only(fields, ["title", "text"]),
      child_steps: textsOf(fields.contains_steps ?? fields.child_steps).map(stepId),
    })),
  };
}

function commonKeys(fields: Fields): Fields {
  return { ...only(fields, ["uuid", "position"]), annotation: fields.doc ?? fields.annotation ?? null };
}

function actionsOf({ name = "output", fields }: Member): Value[] {
  return Object.entries(filled(without(fields, ["id"]))).flatMap(([option, value]) => {
    const [type, argument] = ACTIONS.get(option) ?? [option, "value"];
    const settings = argument
      ? { [argument]: Array.isArray(value) ? textsOf(value).join(",") : value }
      : fieldsOf(value);
    // Galaxy reads YAML 1.1, in which `no` and `off` are false too.
    const off = value === false || (!argument && /^(?:no|off)$/i.test(textOf(value) ?? ""));
    return off ? [] : { action_type: type, output_name: name, action_arguments: settings };
  });
}

/** `path` has `|` between its levels. */
function withRuntimeValue(state: Fields, path: string): Fields {
  const [key, ...rest] = path.split("|");
  const section = state[key];
  if (rest.length > 0 && isFields(section)) return { ...state, [key]: withRuntimeValue(section, rest.join("|")) };
  return { ...state, [path]: { __class__: "RuntimeValue" } };
}
