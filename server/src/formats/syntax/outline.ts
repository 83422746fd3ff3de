import type { Span, Value } from "../../workflow/model";

/** Where a value of a JSON or YAML file is. */
export interface Outline extends Span {
  key?: Span;
  /** By key, or by position in a list. */
  children?: Map<string, Outline>;
}

/** A parsed file. Positions cost more than values, so they are found only on demand. */
export interface Parsed {
  value: Value;
  outline(): Outline;
  /** The YAML documents after the one that is the value. */
  laterDocuments?: Value[];
}

/** The outline of each object and list. One that aliases repeat has that of its anchor. */
export function outlinesByValue(
  value: Value,
  outline: Outline,
  found = new Map<object, Outline>(),
): Map<object, Outline> {
  if (typeof value !== "object" || value === null || !outline.children) return found;
  found.set(value, outline);
  for (const [key, child] of outline.children) outlinesByValue((value as Record<string, Value>)[key], child, found);
  return found;
}
