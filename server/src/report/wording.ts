import type { Change, ComparedNode, ComparedWorkflow, Comparison, Connection } from "../diff/model";
import { withCommas } from "../workflow/limits";
import type { Value } from "../workflow/model";

/** Our own words, and between them the workflow's, which each output sets apart and escapes in its own way. */
export type Phrase = (string | { quoted: string })[];

export interface Description {
  phrase: Phrase;
  details: Phrase[];
}

type SideName = "a" | "b";

/** A longer value is cut to the part that differs. JSON has all of it. */
const MAX_VALUE_LENGTH = 120;
/** A step that feeds hundreds of others should not fill the page. */
const MAX_DETAILS = 12;

/** One change in words. Text, Markdown and HTML all say this. */
export function describeChange(comparison: Comparison, change: Change): Description {
  const { kind, connections = { a: [], b: [] } } = change;
  const step = stepPhrase(comparison, change);
  const source = (side: SideName, connection: Connection): Phrase => endPhrase(comparison[side], connection, "source");
  const [before, after] = [connections.a[0], connections.b[0]];
  const only = (phrase: Phrase): Description => ({ phrase, details: [] });
  switch (kind) {
    case "lost-connection":
      return only([...portPhrase(before), ...step, ` no longer ${verbOf(before)} `, ...source("a", before)]);
    case "added-connection":
      return only([...portPhrase(after), ...step, ` now ${verbOf(after)} `, ...source("b", after)]);
    case "rewired-connection": {
      const was = [
        ...(before.targetPort === after.targetPort ? [] : portPhrase(before, " reading ")),
        ...source("a", before),
      ];
      return only([
        ...portPhrase(after),
        ...step,
        ` now ${verbOf(after)} `,
        ...source("b", after),
        " instead of ",
        ...was,
      ]);
    }
    case "reordered-connections": {
      const order = (side: SideName): Phrase => joined(connections[side].map((connection) => source(side, connection)));
      return {
        phrase: [...portPhrase(after), ...step, " reads its sources in another order"],
        details: [
          ["before: ", ...order("a")],
          ["after: ", ...order("b")],
        ],
      };
    }
    case "removed-step":
      return wholeStep(comparison.a, change.a as string, connections.a, true);
    case "added-step":
      return wholeStep(comparison.b, change.b as string, connections.b, false);
    default:
      return only([...step, ": ", ...fieldPhrase(change)]);
  }
}

export function plainText(phrase: Phrase): string {
  return phrase.map((part) => (typeof part === "string" ? part : `"${part.quoted}"`)).join("");
}

/** The step that a change is about, by its present name. */
export function stepPhrase(comparison: Comparison, { a, b }: Pick<Change, "a" | "b">): Phrase {
  return b !== null ? placePhrase(comparison.b, b) : a !== null ? placePhrase(comparison.a, a) : ["The workflow"];
}

/** Such as `parameters.mode "fast" → "exact"`. */
export function fieldPhrase(change: Change): Phrase {
  const { field = "", before, after, lines, secret } = change;
  const path = field.replace(/^(parameters|attributes|annotations)\./, "");
  const name: Phrase = path === field && !field.includes(".") ? [field] : [{ quoted: path }];
  if (secret) return [...name, lines ? " changed in a secret, which is hidden" : " changed (secret hidden)"];
  if (lines) {
    const count = (sign: string): number => lines.filter((line) => line.sign === sign).length;
    return [...name, ` changed (lines: +${count("+")} −${count("-")})`];
  }
  if (before === undefined) return [...name, " added: ", valuePart(after as Value)];
  if (after === undefined) return [...name, " removed, was ", valuePart(before)];
  return [...name, " ", valuePart(before, after), " → ", valuePart(after, before)];
}

export function joined(phrases: Phrase[]): Phrase {
  return phrases.flatMap((phrase, place) => (place > 0 ? [", ", ...phrase] : phrase));
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(count)} ${count === 1 ? singular : plural}`;
}

interface Directory {
  nodes: Map<string, ComparedNode>;
  /** Labels that several nodes share, so that only the id tells them apart. */
  repeated: Set<string>;
}
const directories = new WeakMap<ComparedWorkflow, Directory>();

export function nodeOf(side: ComparedWorkflow, id: string): ComparedNode {
  return directoryOf(side).nodes.get(id) as ComparedNode;
}

/** A step as its users know it. */
export function shownName({ displayName, label }: ComparedNode): string {
  return displayName ?? label;
}

function namePhrase(side: ComparedWorkflow, id: string): Phrase {
  const label = shownName(nodeOf(side, id));
  if (!directoryOf(side).repeated.has(label) || id === label) return [{ quoted: label }];
  return /^[\d/]+$/.test(id) ? [{ quoted: label }, ` (step ${id})`] : [{ quoted: label }, " (", { quoted: id }, ")"];
}

function directoryOf(side: ComparedWorkflow): Directory {
  let directory = directories.get(side);
  if (!directory) {
    directory = { nodes: new Map(), repeated: new Set() };
    const seen = new Set<string>();
    for (const node of [...side.nodes, ...side.subworkflows]) {
      directory.nodes.set(node.id, node);
      (seen.has(shownName(node)) ? directory.repeated : seen).add(shownName(node));
    }
    directories.set(side, directory);
  }
  return directory;
}

function placePhrase(side: ComparedWorkflow, id: string): Phrase {
  const { parent } = nodeOf(side, id);
  return [...namePhrase(side, id), ...(parent === undefined ? [] : [" in ", { quoted: nodeOf(side, parent).label }])];
}

function portPhrase({ targetPort }: Connection, ending = " of "): Phrase {
  return targetPort ? [{ quoted: targetPort }, ending] : [];
}

function verbOf({ kind }: Connection, past = false): string {
  return kind === "control" ? (past ? "waited for" : "waits for") : past ? "read" : "reads";
}

function endPhrase(side: ComparedWorkflow, connection: Connection, end: "source" | "target"): Phrase {
  const port = connection[`${end}Port`];
  const named = port && !(end === "source" && nodeOf(side, connection.source).kind === "data");
  return [...(named ? [{ quoted: port }, " of "] : []), ...namePhrase(side, connection[end])];
}

function wholeStep(side: ComparedWorkflow, id: string, connections: Connection[], past: boolean): Description {
  const { kind, operation, version } = nodeOf(side, id);
  const inside = (other?: string): boolean =>
    other !== undefined && (other === id || inside(nodeOf(side, other).parent));
  const phrase = placePhrase(side, id);
  if (kind === "subworkflow") {
    const tasks = side.nodes.filter((node) => node.kind === "task" && inside(node.id));
    phrase.push(`, a subworkflow of ${counted(tasks.length, "step")}`);
  } else if (operation !== shownName(nodeOf(side, id))) phrase.push(", ", { quoted: operation });
  if (version) phrase.push(", version ", { quoted: version });
  const details = connections.slice(0, MAX_DETAILS).map((connection): Phrase => {
    if (inside(connection.target)) return [`${verbOf(connection, past)} `, ...endPhrase(side, connection, "source")];
    const verb = connection.kind === "control" ? (past ? "ran before" : "runs before") : past ? "fed" : "feeds";
    return [`${verb} `, ...endPhrase(side, connection, "target")];
  });
  if (connections.length > MAX_DETAILS)
    details.push([`and ${counted(connections.length - MAX_DETAILS, "more connection")}`]);
  return { phrase, details };
}

function valuePart(value: Value, other?: Value): Phrase[number] {
  if (value === null || typeof value === "number" || typeof value === "boolean") return String(value);
  const [text, otherText] = [value, other ?? ""].map((side) =>
    typeof side === "string" ? side : JSON.stringify(side),
  );
  if (text === "") return "empty";
  if (Math.max(text.length, otherText.length) <= MAX_VALUE_LENGTH) return { quoted: text };
  let common = 0;
  while (common < text.length && text[common] === otherText[common]) common++;
  const start = Math.max(0, common - MAX_VALUE_LENGTH / 4);
  const end = start + MAX_VALUE_LENGTH;
  return { quoted: `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}` };
}
