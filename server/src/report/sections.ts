import { groupBy } from "../diff/graph";
import { CHANGE_KINDS, type Change, type ChangeKind, type Comparison, type DiffLine } from "../diff/model";
import { compareTexts } from "../workflow/words";
import { scoreText } from "./score";
import { nodeOf } from "./names";
import { counted, describeChange, fieldPhrase, plainText, stepPhrase, type Description, type Phrase } from "./wording";

export interface Section {
  kind: ChangeKind;
  /** With the number of changes, such as "2 lost connections". */
  heading: string;
  /** Seldom worth reading, so shown only on request. */
  folded: boolean;
  items: Item[];
}

export interface Item extends Description {
  /** Positions in the comparison's `changes`. */
  changes: number[];
  lines?: DiffLine[];
}

const NOUNS: Record<ChangeKind, [singular: string, plural?: string]> = {
  "lost-connection": ["lost connection"],
  "added-connection": ["added connection"],
  "rewired-connection": ["rewired connection"],
  "reordered-connections": ["reordered input"],
  "removed-step": ["removed step"],
  "added-step": ["added step"],
  "replaced-step": ["replaced step"],
  parameter: ["changed parameter"],
  setting: ["changed setting"],
  script: ["changed script"],
  version: ["version change"],
  "parameter-key": ["parameter key added or dropped", "parameter keys added or dropped"],
  label: ["changed label"],
  annotation: ["changed annotation"],
};

/** The changes as a reviewer reads them: version changes by tool, and parameter keys by step. */
export function sectionsOf(comparison: Comparison): Section[] {
  const { changes } = comparison;
  return [...groupBy(changes.keys(), (index) => changes[index].kind)].map(([kind, indexes]) => {
    const groups = groupBy(indexes, (index) => groupOf(comparison, changes[index]) ?? index);
    const items = [...groups.values()].map((group) => itemOf(comparison, group));
    if (kind === "version") items.sort((x, y) => compareTexts(plainText(x.phrase), plainText(y.phrase)));
    return { kind, heading: counted(indexes.length, ...NOUNS[kind]), folded: kind === "parameter-key", items };
  });
}

/** Such as "1 lost connection, 113 version changes". */
export function summaryOf({ changes }: Comparison): string {
  const kinds = groupBy(changes, ({ kind }) => kind);
  const counts = CHANGE_KINDS.flatMap((kind) =>
    kinds.has(kind) ? counted(kinds.get(kind)?.length ?? 0, ...NOUNS[kind]) : [],
  );
  const unconnected = changes.flatMap((change) => change.unconnected ?? []);
  const inputs = new Set(unconnected.map(({ target, targetPort }) => `${target}\0${targetPort}`)).size;
  if (inputs > 0) counts.unshift(`${counted(inputs, "input")} left unconnected`);
  return counts.join(", ") || "No changes";
}

/** Such as "Similarity: 98% (blend)". */
export function similarityOf({ explanation, changes }: Comparison): string {
  const relation = changes.length === 0 ? "identical" : undefined;
  return `Similarity: ${scoreText({ ...explanation, relation })} (${explanation.measure})`;
}

/** Empty if there is none. */
export function noiseOf({ noise }: Comparison): string {
  const sorts = Object.keys(noise).sort();
  return sorts.length === 0 ? "" : `Hidden as noise: ${sorts.map((sort) => `${sort} (${noise[sort]})`).join(", ")}`;
}

function groupOf(comparison: Comparison, { kind, b, field, before, after }: Change): string | undefined {
  if (b === null) return undefined;
  if (kind === "version") return JSON.stringify([nodeOf(comparison.b, b).operation, field, before, after]);
  return kind === "parameter-key" ? b : undefined;
}

function itemOf(comparison: Comparison, indexes: number[]): Item {
  const changes = indexes.map((index) => comparison.changes[index]);
  const [first] = changes;
  if (first.kind === "version" && first.b !== null) {
    const { operation } = nodeOf(comparison.b, first.b);
    const where: Phrase = changes.length > 1 ? [` (${counted(changes.length, "step")})`] : [];
    return { changes: indexes, phrase: [{ quoted: operation }, ": ", ...fieldPhrase(first), ...where], details: [] };
  }
  if (first.kind === "parameter-key" && changes.length > 1) {
    const added = changes.filter(({ before }) => before === undefined).length;
    const phrase = [...stepPhrase(comparison, first), `: ${added} added, ${changes.length - added} dropped`];
    return { changes: indexes, phrase, details: changes.map(fieldPhrase) };
  }
  return { changes: indexes, ...describeChange(comparison, first), ...(first.lines && { lines: first.lines }) };
}
