import type { SimilarHit, SimilarResult, WorkflowReference } from "../../server/src/lsp/protocol";
import { measureInWords } from "../measures";
import { counted } from "../text";
import { PARTIAL, referenceOf, stepRow, workflowRow, type Content, type Row } from "./row";

export function similarContent(result: SimilarResult, query: WorkflowReference): Content {
  const { hits, steps, partial, stale, proven, candidates } = result;
  if (hits.length === 0 && partial) return { state: "indexing" };
  if (candidates === 0) return { state: "alone" };
  const subject = `${steps ? `${counted(steps.length, "selected step")} of ` : ""}“${result.query.title}”`;
  const sentences = [
    hits.length > 0
      ? `Similar to ${subject}.`
      : `Nothing is similar to ${subject}. Try another measure, or add a library.`,
    stale && "Stale: the file has an error, so its last good reading is used.",
    partial && PARTIAL,
    !proven && "A work limit cut the search short, so the true ranking may differ.",
  ];
  return {
    description: measureInWords(result.measure),
    message: sentences.filter(Boolean).join(" "),
    rows: hits.map((hit, index) => hitRow(hit, index + 1, query)),
  };
}

/** Two lines: the hit, and why it is one. The score leads, since a narrow panel cuts long titles off. */
function hitRow(hit: SimilarHit, rank: number, query: WorkflowReference): Row {
  const row = workflowRow(hit, [hit.stale && "stale", hit.relation]);
  const why = { key: "why", label: "", description: hit.why, tooltip: hit.why };
  return {
    ...row,
    key: `${query.uri} ${row.key}`,
    label: `${rank}. ${hit.scoreText} · ${hit.title}`,
    tooltip: `${row.tooltip}\n\n${hit.scoreText}: ${hit.why}`,
    against: query,
    expanded: true,
    children: [{ ...why, children: [...matchRows(hit), partsRow(hit)] }],
  };
}

function matchRows(hit: SimilarHit): Row[] {
  return hit.matches.map(({ a, b, scoreText }) => ({
    ...stepRow(referenceOf(hit), b),
    key: JSON.stringify([a.id, b.id]),
    description: a.label === b.label ? scoreText : `${scoreText} · for ${a.label}`,
    tooltip: `${b.label}\nMatches your step ${a.label}: ${scoreText}`,
  }));
}

function partsRow({ parts, scoreText }: SimilarHit): Row {
  // Rounded down, so that 1.00 is 1.
  const decimal = (value: number): string => (Math.floor(value * 100 + 1e-7) / 100).toFixed(2);
  return {
    key: "parts",
    label: `How ${scoreText} arises`,
    icon: "pie-chart",
    children: parts.map(({ name, score, weight }, index) => ({
      key: String(index),
      label: measureInWords(name),
      description: `${decimal(score)} × weight ${weight.toFixed(2)}`,
    })),
  };
}
