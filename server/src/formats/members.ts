import type { Fields, Span, Value } from "../workflow/model";
import type { Place, Source } from "./source";
import { isFields, textOf } from "./values";

/** One of the inputs, outputs or steps that CWL and Galaxy's Format 2 write as either a map or a list. */
export interface Member {
  /** Its key, or in a list its `id`. */
  name?: string;
  fields: Fields;
  source: Source;
  place: Place;
  nameSpan(): Span;
}

/** In a map, a value that is no object is short for one with the key `shorthand`. In a list it is an id. */
export function membersOf(source: Source, section: Value | undefined, shorthand: string): Member[] {
  if (typeof section !== "object" || section === null) return [];
  const listed = Array.isArray(section);
  return Object.entries(section).map(([key, value]) => {
    const place: Place = [section, key];
    const fields = isFields(value) ? value : { [listed ? "id" : shorthand]: value };
    const nameSpan = (): Span =>
      source.nameSpan(isFields(value) ? value : [], listed ? ["label", "id"] : ["label"], place);
    return { name: textOf(listed ? fields.id : key), fields, source, place, nameSpan };
  });
}
