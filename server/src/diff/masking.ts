import { localId } from "../workflow/inline";
import type { Value } from "../workflow/model";
import { holdsSecret, isSecretName, isValueKey } from "../workflow/secrets/names";
import { MASK, maskedText } from "../workflow/secrets/text";
import type { Step } from "./graph";

/** What its place says of a value: nothing; that it is a secret; or that its `value`, `default` and the like are. */
export type Secrecy = "open" | "secret" | "values";

/** A constant or an input holds a secret if its name says so, or the name of what it is connected to. */
export function secrecyOfStep(step: Step): Secrecy {
  const names = namesOf(step);
  for (const { connection, target } of step.outgoing) {
    names.push(connection.targetPort ?? "", ...(target.kind === "data" ? namesOf(target) : []));
  }
  return names.some(isSecretName) ? "values" : "open";
}

/** A CWL input called `password` may be labelled "Login". */
function namesOf(step: Step): string[] {
  return [step.node.label, localId(step.node)];
}

export function secrecyWithin(outer: Secrecy, container: Extract<Value, object>, key: string | number): Secrecy {
  const secret = outer === "secret" || (outer === "values" && isValueKey(String(key))) || holdsSecret(container, key);
  return secret ? "secret" : outer;
}

export function stricter(a: Secrecy, b: Secrecy): Secrecy {
  return a === "secret" || b === "open" ? a : b;
}

export function masked(value: Value, secrecy: Secrecy): Value {
  if (value === null || value === "" || typeof value === "boolean") return value;
  if (typeof value !== "object") {
    return secrecy === "secret" ? MASK : typeof value === "string" ? maskedText(value) : value;
  }
  if (Array.isArray(value)) return value.map((item, index) => masked(item, secrecyWithin(secrecy, value, index)));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [maskedText(key), masked(item, secrecyWithin(secrecy, value, key))]),
  );
}
