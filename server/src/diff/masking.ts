import type { Span, Value } from "../workflow/model";
import type { Step } from "./graph";
import { holdsSecret, isSecretName, isValueKey } from "./secret-names";
import { secretSpans } from "./secret-text";

export const MASK = "••••••";

/** What its place says of a value: nothing; that it is a secret; or that its `value`, `default` and the like are. */
export type Secrecy = "open" | "secret" | "values";

/** A shorter secret is hidden only where it was found, since it may also be an ordinary word of the text. */
const SHORTEST_TRACED_SECRET = 6;
/** Each one costs a pass over the text. */
const MAX_TRACED_SECRETS = 100;

/** A constant or an input holds a secret if its name says so, or the name of what it is connected to. */
export function secrecyOfStep(step: Step): Secrecy {
  const names = [step.node.label];
  for (const { connection, target } of step.outgoing) {
    names.push(connection.targetPort ?? "", target.kind === "data" ? target.node.label : "");
  }
  return names.some(isSecretName) ? "values" : "open";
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

export function maskedText(text: string): string {
  return maskedTexts([text])[0];
}

/** Versions of one text. A secret that is found in one is hidden in all, and each keeps its number of lines. */
export function maskedTexts(texts: string[]): string[] {
  const spans = texts.map(secretSpans);
  const secrets = new Set(texts.flatMap((text, index) => spans[index].map(({ start, end }) => text.slice(start, end))));
  const traced = [...secrets].filter((secret) => secret.length >= SHORTEST_TRACED_SECRET).slice(0, MAX_TRACED_SECRETS);
  return texts.map((text, index) =>
    hidden(text, [...spans[index], ...traced.flatMap((secret) => places(text, secret))]),
  );
}

function places(text: string, secret: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length)) {
    spans.push({ start, end: start + secret.length });
  }
  return spans;
}

function hidden(text: string, spans: Span[]): string {
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  const parts = merged.map(
    ({ start, end }, index) =>
      text.slice(merged[index - 1]?.end ?? 0, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK),
  );
  return parts.join("") + text.slice(merged.at(-1)?.end ?? 0);
}
