import { basename, dirname, resolve } from "node:path";
import { nameOf, pastLimit, tooDeep, type Body, type Level } from "../workflow/inline";
import { MAX_NAME_LENGTH, MAX_SUBWORKFLOW_DEPTH, withCommas } from "../workflow/limits";
import type { Edge, Problem, Span, Value, WorkflowNode } from "../workflow/model";
import { maskedName } from "../workflow/secrets/text";
import { MAX_FILE_BYTES, MAX_INLINED_PARTS, MAX_REFERENCED_FILES, MAX_WARNINGS } from "./limits";
import { firstLine, problemAt } from "./problem";
import { outlinesByValue, type Outline, type Parsed } from "./syntax/outline";
import { parse, parseShared } from "./syntax/parse";
import { Refusal } from "./syntax/refusal";
import { digestOf, fieldsOf, type Found } from "./values";

export interface ReadContext {
  /** Also find positions, parameters and attributes. */
  detailed: boolean;
  /** False leaves the spans of JSON and YAML empty, but for those of problems. They cost a second parse. */
  positions?: boolean;
  /**
   * Takes an absolute path. Undefined if the file is missing or outside the allowed folders. The paths that it is
   * asked for are the workflow's dependencies.
   */
  readFile(path: string): string | undefined;
}

/** An object or list of a JSON or YAML file, or the value under one of its keys; else a way to find a span. */
export type Place = readonly [owner: object, key?: string | number] | (() => Span);

type Part = "value" | "key" | "entry";

const REMOTE = /^(?:[a-z][a-z\d+.-]+:|[/\\]{2})/i;

/** What a file and those that it refers to share while they are read. */
class Progress {
  readonly problems: Problem[] = [];
  /** In a detailed reading, the digests of what was left out. */
  readonly omissions: string[] = [];
  /** By path. Undefined if it is missing. */
  readonly files = new Map<string, Source | undefined>();
  /** By definition. Undefined while it is being read. */
  readonly bodies = new Map<object, Body | undefined>();
  depth = 0;
  characters = 0;
  inlinedParts = 0;
}

/** One file being read: its text and value, where its parts are, and what is wrong with it. */
export class Source {
  private parsed?: Parsed;
  private broken = false;
  private outlines?: Map<object, Outline>;

  constructor(
    readonly path: string,
    readonly text: string,
    private readonly context: ReadContext,
    private readonly progress = new Progress(),
    private readonly referrer?: { source: Source; place: Place },
  ) {}

  get detailed(): boolean {
    return this.context.detailed;
  }

  get problems(): Problem[] {
    return this.progress.problems;
  }

  get omissions(): string[] {
    return this.progress.omissions;
  }

  /** The file as JSON or YAML. Throws a `Refusal` if it is neither. */
  get value(): Value {
    this.parsed ??= (this.referrer ? parseShared : parse)(this.path, this.text);
    return this.parsed.value;
  }

  get laterDocuments(): Value[] {
    return this.parsed?.laterDocuments ?? [];
  }

  /** The place's value. With `part`, its key alone or both, if it has a key. */
  span(place: Place, part: Part = "value"): Span {
    return this.context.positions === false ? { start: 0, end: 0 } : this.located(place, part);
  }

  /** The first of these keys that holds a name; else the key of `fallback`. */
  nameSpan(owner: object, keys: string[], fallback: Place = [owner]): Span {
    const key = keys.find((name) => ["string", "number"].includes(typeof fieldsOf(owner as Value)[name]));
    const span = key === undefined ? undefined : this.span([owner, key]);
    return span && span.end - span.start > 0 ? span : this.span(fallback, "key");
  }

  warn(message: string, place?: Place): void {
    const { problems } = this.progress;
    if (problems.length > MAX_WARNINGS) return;
    const last = problems.length === MAX_WARNINGS;
    const { text, message: shown, span } = this.reported(message, place);
    problems.push(
      problemAt(text, "warning", last ? `Warnings past the first ${MAX_WARNINGS} are left out.` : shown, span),
    );
  }

  /** Warns of a part that the model has no place for. The diff still sees a change to its `content`. */
  leaveOut(message: string, place: Place | undefined, content: Found): void {
    this.warn(message, place);
    if (this.detailed) this.omissions.push(digestOf(content));
  }

  refusal(message: string, place?: Place): Refusal {
    const reported = this.reported(message, place);
    return new Refusal(reported.message, reported.span);
  }

  /** Cuts a name to its limit. */
  name(text: string, place?: Place): string {
    if (text.length <= MAX_NAME_LENGTH) return text;
    this.warn(`Only the first ${withCommas(MAX_NAME_LENGTH)} characters of this name are ranked.`, place);
    return text.slice(0, MAX_NAME_LENGTH);
  }

  /** Adds a step to a level, and warns of what is wrong with its names. */
  add(level: Level, node: WorkflowNode, place: Place, body?: Body): void {
    const { id, label, operation } = node;
    if (label.length > MAX_NAME_LENGTH || operation.length > MAX_NAME_LENGTH) {
      node.label = this.name(label, place);
      node.operation = operation === label ? node.label : this.name(operation, place);
      if (this.detailed) node.attributes = { ...node.attributes, fullName: { label, operation } };
    }
    if (!level.add(node, body))
      this.warn(`Two steps are called "${maskedName(nameOf(id))}". Connections go to the first.`, place);
  }

  /** Adds an edge to a level. One that dangles is left out, with a warning, and with a trace for the diff. */
  connect(level: Level, edge: Edge, place: Place): void {
    if (level.connect(edge)) return;
    const [source, target] = [level.step(edge.source), level.step(edge.target)];
    // A missing end is not named: it may be a value that was written in place of a source.
    const ends =
      (source ? ` from "${maskedName(source.label)}"` : "") + (target ? ` to "${maskedName(target.label)}"` : "");
    const missing =
      source && target ? "the subworkflow has no such port" : `its ${source ? "target" : "source"} does not exist`;
    const message = `A connection${ends} is left out: ${missing}.`;
    // The ids of the ends that exist change when steps are renumbered.
    const trace = [source ? "" : edge.source, edge.sourcePort ?? "", target ? "" : edge.target, edge.targetPort ?? ""];
    if (source && target) trace.push(source.label);
    const step = target ?? source;
    if (!step || !this.detailed) return this.leaveOut(message, place, trace);
    this.warn(message, place);
    (step.attributes ??= {})[`dangling connection ${digestOf(trace)}`] = missing;
  }

  /** Reads a subworkflow's definition, once however often it is used. */
  body(definition: object, place: Place, read: () => Body): Body {
    const { progress } = this;
    if (!progress.bodies.has(definition)) {
      if (++progress.depth > MAX_SUBWORKFLOW_DEPTH) throw this.refusal(tooDeep().message, place);
      progress.bodies.set(definition, undefined);
      const body = read();
      progress.bodies.set(definition, body);
      const { nodes, edges, subworkflows } = body.workflow;
      progress.inlinedParts += nodes.length + edges.length + subworkflows.length;
      if (progress.inlinedParts > MAX_INLINED_PARTS) {
        throw pastLimit(MAX_INLINED_PARTS, "nodes and edges in all its subworkflows");
      }
      progress.depth--;
    }
    const body = progress.bodies.get(definition);
    if (!body) throw this.refusal("This subworkflow contains itself.", place);
    return body;
  }

  /** The file that a relative reference names. If there is none to read, it warns and returns undefined. */
  open(reference: string, place: Place): Source | undefined {
    const source = this.referred(reference, place);
    if (source) return source;
    const cause = REMOTE.test(reference)
      ? "This is given by URL, and Flowkin never uses the network"
      : `The file "${maskedName(basename(reference))}" is missing, or outside the folders searched`;
    this.warn(`${cause}. What it holds is left out.`, place);
    return undefined;
  }

  /** The same without a warning. */
  referred(reference: string, place: Place): Source | undefined {
    if (REMOTE.test(reference)) return undefined;
    const { progress } = this;
    const path = resolve(dirname(this.path), reference);
    if (!progress.files.has(path)) {
      if (progress.files.size >= MAX_REFERENCED_FILES) throw pastLimit(MAX_REFERENCED_FILES, "files that it refers to");
      const text = this.context.readFile(path);
      progress.characters += text?.length ?? 0;
      if (progress.characters > MAX_FILE_BYTES) throw pastLimit(MAX_FILE_BYTES, "characters in the files it refers to");
      const referrer = { source: this as Source, place };
      progress.files.set(
        path,
        text === undefined ? undefined : new Source(path, text, this.context, progress, referrer),
      );
    }
    return progress.files.get(path);
  }

  /** The value of a file that was referred to. If it is broken, that is only a warning for its user. */
  valueIfSound(): Value | undefined {
    try {
      return this.broken ? undefined : this.value;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.broken = true;
      this.warn(error.message, () => error.span);
      return undefined;
    }
  }

  private located(place: Place, part: Part): Span {
    if (typeof place === "function") return place();
    this.outlines ??= outlinesByValue(this.value, (this.parsed as Parsed).outline());
    const owner = this.outlines.get(place[0]);
    const outline = owner?.children?.get(String(place[1])) ?? owner ?? { start: 0, end: 0 };
    const { start, end, key = firstLine(this.text, outline) } = outline;
    return part === "value" ? { start, end } : { start: key.start, end: part === "key" ? key.end : end };
  }

  /** A problem in a file that was referred to shows where the first file refers to it. */
  private reported(message: string, place?: Place): { text: string; message: string; span: Span } {
    const span = firstLine(this.text, place ? this.located(place, "entry") : { start: 0, end: this.text.length });
    if (!this.referrer) return { text: this.text, message, span };
    const { line } = problemAt(this.text, "warning", message, span);
    return this.referrer.source.reported(`${basename(this.path)}:${line}: ${message}`, this.referrer.place);
  }
}
