import type { Fields, Value } from "../../workflow/model";
import { fieldsOf, grouped, isFields, textOf, without } from "../values";
import { shortName } from "./processes";

/** What may be a list or a map: the key that names an item, and the key that a bare value is short for. */
const MAPS = new Map<string, [subject: string, shorthand: string]>([
  ["inputs", ["id", "type"]],
  ["outputs", ["id", "type"]],
  ["fields", ["name", "type"]],
  ["requirements", ["class", "value"]],
  ["hints", ["class", "value"]],
  ["envDef", ["envName", "envValue"]],
  ["packages", ["package", "specs"]],
]);

/** CWL has several spellings for one thing, and its formatters and upgrader change them. This picks one. */
export function respelled(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, respelledValue(key, value)]));
}

function respelledValue(key: string, value: Value): Value {
  // A default is the user's data, whatever its keys are called.
  if (typeof value !== "object" || value === null || key === "default" || "$import" in value) return value;
  const map = MAPS.get(key);
  if (map) return asMap(value, ...map);
  if (isFields(value)) return key === "type" || key === "items" ? arrayType(respelled(value)) : respelled(value);
  const items = value.map((item) => respelledValue(key, item));
  if (key === "type" || key === "items") return unionType(items);
  return (key === "baseCommand" || key === "secondaryFiles") && items.length === 1 ? items[0] : items;
}

function asMap(section: Fields | Value[], subject: string, shorthand: string): Fields {
  const items: [string, Value][] = Array.isArray(section)
    ? section.map((item) => [textOf(fieldsOf(item)[subject]) ?? "other", item])
    : Object.entries(section);
  return grouped(
    items.map(([name, item]) => {
      const fields = respelled(isFields(item) ? without(item, [subject]) : { [shorthand]: item });
      // A variable's value stays right under its name, by which a secret is recognised.
      const value = Object.keys(fields).join() === "envValue" ? fields.envValue : fields;
      return [shorthand === "type" ? shortName(name) : name, value];
    }),
  );
}

function arrayType(schema: Fields): Value {
  const { type, items } = schema;
  return type === "array" && typeof items === "string" && Object.keys(schema).length === 2 ? `${items}[]` : schema;
}

function unionType(types: Value[]): Value {
  const others = types.filter((type) => type !== "null" && type !== null);
  if (others.length !== 1 || typeof others[0] !== "string") return types;
  return types.length > 1 ? `${others[0]}?` : others[0];
}
