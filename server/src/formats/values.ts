import { createHash } from "node:crypto";
import type { Fields, Value } from "../workflow/model";
import { compareTexts } from "../workflow/words";

/** What a key of a file holds, if it is there. Nothing about its type can be taken for granted. */
export type Found = Value | undefined;

export function isFields(value: Found): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const fieldsOf = (value: Found): Fields => (isFields(value) ? value : {});

/** A list as it is, nothing as an empty list, and any other value as a list of one. */
export function listOf(value: Found): Value[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

/** A scalar as trimmed text, since people write numbers for names. Undefined if it is blank or no scalar. */
export function textOf(value: Found): string | undefined {
  if (typeof value === "string") return value.trim() || undefined;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}

export function textsOf(value: Found): string[] {
  return listOf(value).flatMap((item) => textOf(item) ?? []);
}

/** A text, or a list of its lines. */
export function proseOf(value: Found): string | undefined {
  const text = textOf(Array.isArray(value) ? textsOf(value).join("\n") : value);
  return text && withUnixLines(text);
}

export function withUnixLines(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export function isEmpty(value: Found): boolean {
  if (value === undefined || value === null || value === "") return true;
  return typeof value === "object" && Object.keys(value).length === 0;
}

/** Without the keys that say nothing, so that an empty key and a missing one are the same. */
export function filled(fields: Record<string, Found>): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as Fields;
}

export function without(fields: Fields, keys: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}

export function only(fields: Fields, keys: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => keys.includes(key)));
}

/** In an order that depends on nothing but the values, for lists whose order means nothing. */
export function sorted(values: Value[]): Value[] {
  const keyed = values.map((value) => ({ value, key: JSON.stringify(value) }));
  return keyed.sort((a, b) => compareTexts(a.key, b.key)).map(({ value }) => value);
}

/** Values under their keys. Where a key repeats, it holds a list. */
export function grouped(pairs: [string, Value][], arrange = (values: Value[]): Value[] => values): Fields {
  const groups = new Map<string, Value[]>();
  for (const [key, value] of pairs) {
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  return Object.fromEntries([...groups].map(([key, values]) => [key, values.length > 1 ? arrange(values) : values[0]]));
}

/** Lets the diff tell that something changed without holding it. The order of keys does not count. */
export function digestOf(value: Found): string {
  const ordered = (_: string, item: Found): Found =>
    isFields(item) ? Object.entries(item).sort(([a], [b]) => compareTexts(a, b)) : item;
  return createHash("sha256")
    .update(JSON.stringify(value ?? null, ordered))
    .digest("hex")
    .slice(0, 16);
}
