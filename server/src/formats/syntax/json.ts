import { printParseErrorCode, stripComments, visit } from "jsonc-parser";
import type { Span, Value } from "../../workflow/model";
import { MAX_NESTING } from "../limits";
import type { Outline, Parsed } from "./outline";
import { nestedTooDeeply, Refusal, truncated } from "./refusal";

/** JSON, with comments allowed. Throws a `Refusal`. */
export function parseJson(text: string): Parsed {
  let value: Value;
  try {
    value = JSON.parse(text) as Value;
  } catch {
    // Node's own message has no dependable position, and quotes the file.
    const outline = outlineOf(text);
    return { value: JSON.parse(stripComments(text)) as Value, outline: () => outline };
  }
  if (isTooDeep(value)) throw nestedTooDeeply();
  return { value, outline: () => outlineOf(text) };
}

export function isTooDeep(value: Value, room = MAX_NESTING): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (room === 0) return true;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === "object" && isTooDeep(item, room - 1)) return true;
  } else {
    for (const key in value) {
      const item = value[key];
      if (typeof item === "object" && isTooDeep(item, room - 1)) return true;
    }
  }
  return false;
}

function outlineOf(text: string): Outline {
  const top = new Map<string, Outline>();
  const open: Outline[] = [{ start: 0, end: 0, children: top }];
  let property: { name: string; span: Span } | undefined;
  let comma = -1;
  const add = (outline: Outline): Outline => {
    const siblings = open[open.length - 1].children;
    outline.key = property?.span;
    siblings?.set(property?.name ?? String(siblings.size), outline);
    property = undefined;
    return outline;
  };
  const begin = (start: number): void => {
    if (open.length > MAX_NESTING) throw nestedTooDeeply(start);
    open.push(add({ start, end: start, children: new Map() }));
  };
  const end = (offset: number): void => {
    (open.pop() as Outline).end = offset + 1;
  };
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty: (name, start, length) => (property = { name, span: { start, end: start + length } }),
    onLiteralValue: (_, start, length) => add({ start, end: start + length }),
    onSeparator: (character, offset) => (comma = character === "," ? offset : -1),
    onError: (code, offset, length) => {
      throw syntaxError(text, printParseErrorCode(code), { start: offset, end: offset + length }, comma);
    },
  });
  return top.get("0") as Outline;
}

function syntaxError(text: string, code: string, span: Span, comma: number): Refusal {
  const closes = text[span.start] === "}" || text[span.start] === "]";
  if (closes && comma >= 0 && text.slice(comma + 1, span.start).trim() === "") {
    return new Refusal("Invalid JSON: a trailing comma. Remove it.", comma);
  }
  if (!closes && code !== "EndOfFileExpected" && text.slice(span.end).trim() === "") return truncated(text);
  // "CommaExpected" becomes "comma expected".
  return new Refusal(`Invalid JSON: ${CAUSES[code] ?? code.replace(/\B[A-Z]/g, " $&").toLowerCase()}.`, span);
}

const CAUSES: Partial<Record<string, string>> = {
  InvalidSymbol: "text that is not in double quotes",
  InvalidCharacter: "a raw tab or other control character in a string",
  UnexpectedEndOfString: "a string that is not closed on its line",
  EndOfFileExpected: "more text after the end of the workflow",
};
