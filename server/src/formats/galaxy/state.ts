import type { Fields, Value } from "../../workflow/model";
import { isTooDeep } from "../syntax/json";
import { fieldsOf, filled, isEmpty, isFields, listOf, textOf, without, type Found } from "../values";

/** Stands for Galaxy's placeholders. Whether a connection gives the value is for the edges to say. */
const RUN_TIME_VALUE = "(given at run time)";

const BOOKKEEPING =
  /^(?:__(?:page|rerun_remap_job_id|current_case|index|workflow_invocation_uuid)__|__input_ext|chromInfo)$|\|__identifier__$/;

/** A `tool_state` in any of its three encodings. What cannot be decoded is kept as it is, under that name. */
export function decodedState(state: Found): Fields {
  const fields = typeof state === "string" ? decoded(state) : state;
  if (!isFields(fields)) return fields === null ? {} : filled({ tool_state: state });
  // Old files encode each value again. Only the whole state can tell, since a modern "1" is valid JSON too.
  const entries = Object.entries(fields).filter(([key, value]) => value !== null && !key.startsWith("__"));
  if (!entries.some(([, value]) => typeof value === "string" && /^(?:["[{]|null$)/.test(value))) return fields;
  const again = (value: Value): Found => (typeof value === "string" ? decoded(value) : undefined);
  if (entries.some(([, value]) => again(value) === undefined)) return fields;
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => {
      const inner = again(value);
      return [key, inner === undefined ? value : inner];
    }),
  );
}

/** Takes the bookkeeping out of a decoded state, and puts it into `noise` by path. */
export function parametersOf(state: Fields, noise: Fields, path = ""): Fields {
  const entries: [string, Value][] = [];
  for (const [key, value] of Object.entries(state)) {
    if (!BOOKKEEPING.test(key)) entries.push([key, cleaned(value, noise, path + key)]);
    else if (value !== null) noise[path + key] = value;
  }
  return Object.fromEntries(entries);
}

/** An input's settings, the same whether or not the file states Galaxy's defaults. */
export function inputParameters(state: Fields, type: string): Fields {
  const { format, validators, default: fallback } = state;
  const settings = Object.entries(without(state, ["default"])).filter(([, value]) => value !== false);
  const parameters = filled({
    ...Object.fromEntries(settings),
    ...(type === "data_collection_input" && { collection_type: state.collection_type ?? "list" }),
    format: listOf(format).filter(textOf),
    validators: listOf(validators).map((rule) => filled(fieldsOf(rule))),
  });
  return fallback === "" || !isEmpty(fallback) ? { ...parameters, default: fallback } : parameters;
}

function cleaned(value: Value, noise: Fields, path: string): Value {
  if (Array.isArray(value)) return value.map((item, index) => cleaned(item, noise, `${path}.${index}`));
  if (!isFields(value)) return value;
  if (value.__class__ === "UnvalidatedValue") return cleaned(value.value ?? null, noise, path);
  if (value.__class__ !== "RuntimeValue" && value.__class__ !== "ConnectedValue") {
    return parametersOf(value, noise, `${path}.`);
  }
  noise[`${path}.__class__`] = value.__class__;
  return RUN_TIME_VALUE;
}

function decoded(text: string): Found {
  try {
    const value = JSON.parse(text) as Value;
    return isTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}
