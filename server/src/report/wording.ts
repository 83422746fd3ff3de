import { withoutPackage } from "../diff/values";
import type { Change, ComparedWorkflow, Comparison, Connection } from "../diff/model";
import { withCommas } from "../workflow/limits";
import type { Value } from "../workflow/model";
import { namePhrase, nodeOf, placePhrase, shownName, type Phrase } from "./names";

export type { Phrase };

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
      const [now, was] = [source("b", after), source("a", before)];
      const reads = [...portPhrase(after), ...step, ` now ${verbOf(after)} `, ...now];
      if (before.targetPort === after.targetPort) return only([...reads, " instead of ", ...was]);
      const former = before.targetPort ? [{ quoted: before.targetPort }] : ["the step"];
      const same = plainText(now) === plainText(was);
      return only([
        ...reads,
        ...(same ? [", as ", ...former, " did"] : [", where ", ...former, ` ${verbOf(before, true)} `, ...was]),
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
      return wholeStep(comparison.a, change.a as string, connections.a, true, change.unconnected);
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

/** Each value that is set, by its path. */
export function settingPhrases(value: Value, path: string[] = []): Phrase[] {
  if (value === null || value === "") return [];
  if (typeof value !== "object") return [[{ quoted: path.join(".") }, " is ", valuePart(value)]];
  return Object.entries(value).flatMap(([key, item]) => settingPhrases(item, [...path, withoutPackage(key)]));
}

export function joined(phrases: Phrase[]): Phrase {
  return phrases.flatMap((phrase, place) => (place > 0 ? [", ", ...phrase] : phrase));
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(count)} ${count === 1 ? singular : plural}`;
}

function portPhrase({ targetPort }: Connection): Phrase {
  return targetPort ? [{ quoted: targetPort }, " of "] : [];
}

function verbOf({ kind }: Connection, past = false): string {
  return kind === "control" ? (past ? "waited for" : "waits for") : past ? "read" : "reads";
}

function endPhrase(side: ComparedWorkflow, connection: Connection, end: "source" | "target"): Phrase {
  const port = connection[`${end}Port`];
  const named = port && !(end === "source" && nodeOf(side, connection.source).kind === "data");
  return [...(named ? [{ quoted: port }, " of "] : []), ...namePhrase(side, connection[end])];
}

function wholeStep(
  side: ComparedWorkflow,
  id: string,
  connections: Connection[],
  past: boolean,
  unconnected: Connection[] = [],
): Description {
  const { kind, operation, version } = nodeOf(side, id);
  const inside = (other?: string): boolean =>
    other !== undefined && (other === id || inside(nodeOf(side, other).parent));
  const phrase = placePhrase(side, id);
  if (kind === "subworkflow") {
    const tasks = side.nodes.filter((node) => node.kind === "task" && inside(node.id));
    phrase.push(`, a subworkflow of ${counted(tasks.length, "step")}`);
  } else if (operation !== shownName(nodeOf(side, id))) phrase.push(", ", { quoted: operation });
  if (version) phrase.push(", version ", { quoted: version });
  const open = new Set(unconnected.map((connection) => JSON.stringify(connection)));
  const others = connections.filter((connection) => !open.has(JSON.stringify(connection)));
  const details = [...unconnected, ...others].slice(0, MAX_DETAILS).map((connection, place): Phrase => {
    if (place < unconnected.length) return ["leaves ", ...endPhrase(side, connection, "target"), " unconnected"];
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
    typeof side === "string" ? side : JSON.stringify(side).replace(/(?<=")[\w.]+(?=":)/g, withoutPackage),
  );
  if (text === "") return "empty";
  if (Math.max(text.length, otherText.length) <= MAX_VALUE_LENGTH) return { quoted: text };
  let common = 0;
  while (common < text.length && text[common] === otherText[common]) common++;
  const start = Math.max(0, common - MAX_VALUE_LENGTH / 4);
  const end = start + MAX_VALUE_LENGTH;
  return { quoted: `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}` };
}
