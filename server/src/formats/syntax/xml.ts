import { XMLParser } from "fast-xml-parser";
import type { Fields, Span, Value } from "../../workflow/model";
import { MAX_NESTING } from "../limits";
import { grouped, withUnixLines } from "../values";
import { damageOf, Refusal } from "./refusal";
import { checkedAndTrimmed, type Unwanted } from "./tags";

/** Names have no namespace prefix. */
export interface Element {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: Element[];
  /** With its outer white space, which can be data. */
  text: string;
  span(): Span;
}

const PARSER = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  removeNSPrefix: true,
  ignoreDeclaration: true,
  ignorePiTags: true,
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  jPath: false,
  transformTagName: harmless,
  transformAttributeName: harmless,
  maxNestedTags: MAX_NESTING,
});
const POSITION = XMLParser.getMetaDataSymbol() as symbol;

type ParsedNode = Record<string | symbol, unknown>;

/** The root element. Throws a `Refusal`. */
export function parseXml(text: string, unwanted: Unwanted): Element | undefined {
  const damage = damageOf(text);
  if (damage) throw damage;
  const trimmed = checkedAndTrimmed(text, unwanted);
  const elementOf = (name: string, content: ParsedNode[], node: ParsedNode): Element => {
    const element: Element = {
      name,
      attributes: (node[":@"] ?? {}) as Element["attributes"],
      children: [],
      text: "",
      span() {
        const { startIndex, endIndex } = node[POSITION] as { startIndex: number; endIndex: number };
        return { start: trimmed.originalOffset(startIndex), end: trimmed.originalOffset(endIndex - 1) + 1 };
      },
    };
    for (const item of content) {
      const [key] = Object.keys(item);
      if (key === "#text") element.text += item[key] as string;
      else element.children.push(elementOf(key, item[key] as ParsedNode[], item));
    }
    return element;
  };
  return elementOf("", parsed(trimmed.text), {}).children[0];
}

export function child(parent: Element | undefined, name: string): Element | undefined {
  return parent?.children.find((element) => element.name === name);
}

/** The children of the parent's child of that name. */
export function itemsOf(parent: Element | undefined, name: string): Element[] {
  return child(parent, name)?.children ?? [];
}

/** Trimmed, and undefined if blank. */
export function childText(parent: Element | undefined, name: string): string | undefined {
  return withUnixLines(child(parent, name)?.text.trim() ?? "") || undefined;
}

/** An element as plain data: its text if that is all, else its attributes (`@name`) and children by name. */
export function valueOf(element: Element): Value {
  const fields = contentOf(element);
  const text = withUnixLines(element.text);
  // White space alone is indentation, except in a constant.
  if (Object.keys(fields).length === 0) return text.trim() || element.name === "value" ? text : "";
  return text.trim() ? { ...fields, "#text": text.trim() } : fields;
}

export function contentOf(element: Element | undefined): Fields {
  return grouped([
    ...Object.entries(element?.attributes ?? {}).map(([name, value]): [string, Value] => [`@${name}`, value ?? ""]),
    ...(element?.children ?? []).map((item): [string, Value] => [item.name, valueOf(item)]),
  ]);
}

function parsed(text: string): ParsedNode[] {
  try {
    return PARSER.parse(text) as ParsedNode[];
  } catch {
    // The parser's messages quote the file.
    throw new Refusal("Invalid XML: a declaration or an entity cannot be read.");
  }
}

/** The parser refuses these names, which a Java bean may well have. */
function harmless(name: string): string {
  return name === "constructor" || name === "prototype" || name === "__proto__" ? `${name}_` : name;
}
