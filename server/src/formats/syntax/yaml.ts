import {
  constructFromEvents,
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  mergeTag,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
} from "js-yaml";
import { withCommas } from "../../workflow/limits";
import type { Value } from "../../workflow/model";
import { MAX_FILE_BYTES, MAX_NESTING, MAX_PADDED_LINES, MAX_YAML_CHARACTERS, MAX_YAML_VALUES } from "../limits";
import type { Outline, Parsed } from "./outline";
import { nestedTooDeeply, Refusal, truncated } from "./refusal";

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const UNDER_INDENTED = "deficient indentation";
const PADDING = " ".repeat(32);

/** The first document that has content. Throws a `Refusal`. */
export function parseYaml(text: string): Parsed {
  if (text.length > MAX_YAML_CHARACTERS) {
    throw new Refusal(`The file is past the limit of ${withCommas(MAX_YAML_CHARACTERS)} characters of YAML.`);
  }
  const paddings: number[] = [];
  try {
    const { events, source } = eventsOf(text, paddings);
    // `json` lets the last of a repeated key win, as it does in Galaxy and in JSON.
    const documents = constructFromEvents(events, { source, schema: SCHEMA, json: true }) as Value[];
    const first = documents.findIndex((document) => document !== null);
    const value = documents[first] ?? null;
    const laterDocuments = documents.slice(first + 1).filter((document) => document !== null);
    const total = { values: 0, characters: 0 };
    for (const document of [value, ...laterDocuments]) checkExpansion(document, 0, total);
    return { value, laterDocuments, outline: () => outlinesOf(source, events, paddings)[first] };
  } catch (error) {
    throw error instanceof YAMLException ? syntaxError(text, error, paddings) : error;
  }
}

/**
 * Galaxy's and CWL's own parsers let a bracket or a quoted text go on in a line that is not indented, and authors
 * close them that way. Such lines are padded, which changes no value. `paddings` gets where, in the padded text.
 */
function eventsOf(text: string, paddings: number[]): { events: Event[]; source: string } {
  let firstError: YAMLException | undefined;
  for (let source = text; ;) {
    try {
      return { events: parseEvents(source, { maxDepth: MAX_NESTING }), source };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      firstError ??= error;
      const affordable = paddings.length < MAX_PADDED_LINES && paddings.length * text.length < MAX_YAML_CHARACTERS;
      if (error.reason !== UNDER_INDENTED || !error.mark || !affordable) throw syntaxError(text, firstError, []);
      const lineStart = error.mark.position - error.mark.column;
      source = source.slice(0, lineStart) + PADDING + source.slice(lineStart);
      paddings.push(lineStart);
    }
  }
}

function unpadded(offset: number, paddings: number[]): number {
  return offset - PADDING.length * paddings.filter((start) => start < offset).length;
}

function syntaxError(text: string, { reason, mark }: YAMLException, paddings: number[]): Refusal {
  const offset = unpadded(mark?.position ?? 0, paddings);
  if (reason.includes("maxDepth")) return nestedTooDeeply(offset);
  if (reason === UNDER_INDENTED)
    return new Refusal("Invalid YAML: a bracket or quote before this is not closed.", offset);
  if (reason.includes("end of the stream within")) return truncated(text);
  // The rest of such a reason quotes the file, where an unquoted password can look like an alias or a tag.
  return new Refusal(`Invalid YAML: ${reason.replace(/(?::| ["!]).*/s, "")}.`, offset);
}

/** Walks the value as readers will, with aliases expanded. Numbers that JSON cannot hold become text on the way. */
function checkExpansion(value: Value, depth: number, total: { values: number; characters: number }): void {
  if (typeof value === "string") total.characters += value.length;
  if (++total.values > MAX_YAML_VALUES || total.characters > MAX_FILE_BYTES) {
    const limits = `${withCommas(MAX_YAML_VALUES)} values or ${withCommas(MAX_FILE_BYTES)} characters`;
    throw new Refusal(`With its YAML aliases expanded, the file is past the limit of ${limits}.`);
  }
  if (typeof value !== "object" || value === null) return;
  if (depth >= MAX_NESTING) throw new Refusal(`${nestedTooDeeply().message} A YAML alias may contain itself.`);
  const children = value as Record<string, Value>;
  for (const key in children) {
    const child = children[key];
    total.characters += key.length;
    if (typeof child === "number" && !Number.isFinite(child)) children[key] = String(child);
    checkExpansion(child, depth + 1, total);
  }
}

/** One outline for each document. */
function outlinesOf(text: string, events: Event[], paddings: number[]): Outline[] {
  let next = 0;
  let reached = 0;
  const spanning = (start: number, end: number): Outline => {
    while (end > start && /\s/.test(text[end - 1])) end--;
    reached = unpadded(end, paddings);
    return { start: unpadded(start, paddings), end: reached };
  };
  const read = (): Outline => {
    const event = events[next++];
    if (event.type === EVENT_ID.ALIAS) return spanning(event.anchorStart - 1, event.anchorEnd);
    if (event.type === EVENT_ID.SCALAR && event.valueStart >= 0) {
      const quote = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0;
      return spanning(event.valueStart - quote, event.valueEnd + quote);
    }
    if (event.type !== EVENT_ID.MAPPING && event.type !== EVENT_ID.SEQUENCE) return { start: reached, end: reached };
    const children = new Map<string, Outline>();
    const { start } = spanning(event.start, event.start);
    while (events[next].type !== EVENT_ID.POP) {
      const first = events[next];
      const key = event.type === EVENT_ID.MAPPING ? read() : undefined;
      const name = key && first.type === EVENT_ID.SCALAR ? getScalarValue(text, first) : String(children.size);
      children.set(name, { ...read(), key });
    }
    next++;
    return { start, end: reached, children };
  };
  const outlines: Outline[] = [];
  // Each document is its own event, its content and a closing event.
  for (next = 1; next < events.length; next += 2) outlines.push(read());
  return outlines;
}
