import type { ComparedWorkflow, Comparison } from "../diff/model";
import type { AlignedRow, NodePair } from "../similarity/measure";
import { percentage } from "./score";
import { nodeOf } from "./names";

/** Cells as plain text, which are not escaped yet. */
export interface Table {
  header: string[];
  rows: string[][];
  /** The columns that hold figures. */
  figures: number[];
}

/** A longer label would push the other side off the screen. */
const MAX_LABEL_LENGTH = 48;

/** How a score arises: its parts, and then the node mapping if the measure has one, or else the aligned layers. */
export function breakdownOf(comparison: Comparison): Table[] {
  const { parts, mapping, alignment } = comparison.explanation;
  const tables: Table[] = [];
  if (parts.length > 1) {
    const rows = parts.map(({ name, score, weight }) => [name, percentage(score), percentage(weight)]);
    tables.push({ header: ["Part", "Score", "Weight"], rows, figures: [1, 2] });
  }
  if (mapping) {
    const [a, b] = [comparison.a, comparison.b].map(({ nodes }) => nodes.map(({ id }) => id));
    tables.push({ header: ["A", "B", "Score"], rows: pairRows(comparison, mapping, a, b), figures: [2] });
  } else {
    const rows = alignment.rows.flatMap((row) => layerRows(comparison, row));
    tables.push({ header: ["Layers", "Score", "A", "B", "Steps"], rows, figures: [1, 4] });
  }
  return tables;
}

function layerRows(comparison: Comparison, { a, b, score, pairs }: AlignedRow): string[][] {
  const { layers } = comparison.explanation.alignment;
  const heading = [[a, b].map((layer) => (layer === null ? "-" : layer + 1)).join(" : "), percentage(score)];
  const rows = pairRows(comparison, pairs, a === null ? [] : layers.a[a], b === null ? [] : layers.b[b]);
  return rows.map((row, place) => [...(place === 0 ? heading : ["", ""]), ...row]);
}

/** The pairs, then the nodes of either side that are in none. */
function pairRows({ a, b }: Comparison, pairs: NodePair[], idsA: string[], idsB: string[]): string[][] {
  const [pairedA, pairedB] = [new Set(pairs.map((pair) => pair.a)), new Set(pairs.map((pair) => pair.b))];
  return [
    ...pairs.map((pair) => [labelOf(a, pair.a), labelOf(b, pair.b), percentage(pair.score)]),
    ...idsA.filter((id) => !pairedA.has(id)).map((id) => [labelOf(a, id), "-", ""]),
    ...idsB.filter((id) => !pairedB.has(id)).map((id) => ["-", labelOf(b, id), ""]),
  ];
}

function labelOf(side: ComparedWorkflow, id: string): string {
  const letters = [...nodeOf(side, id).label];
  return letters.length > MAX_LABEL_LENGTH ? `${letters.slice(0, MAX_LABEL_LENGTH - 1).join("")}…` : letters.join("");
}
