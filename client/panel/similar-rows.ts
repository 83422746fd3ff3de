import type { SimilarHit, SimilarResult, WorkflowReference } from "../../server/src/lsp/protocol";
import { measureInWords } from "../measures";
import { counted } from "../text";
import { PARTIAL, referenceOf, stepRow, workflowRow, type Content, type Row } from "./row";

export function similarContent(result: SimilarResult, query: WorkflowReference): Content {
  const { hits, steps, partial, stale, proven } = result;
  const description = measureInWords(result.measure);
  const caveats = [
    stale && "Stale: the file has an error, so its last good reading is used.",
    partial && PARTIAL,
    !proven && "A work limit cut the search short, so the true ranking may differ.",
  ].filter(Boolean);
  if (hits.length === 0 && caveats.length === 0) return { state: "none", description };
  const subject = `${steps ? `${counted(steps.length, "selected step")} of ` : ""}“${result.query.title}”`;
  return {
    description,
    message: [`${hits.length > 0 ? "Similar" : "Nothing is similar"} to ${subject}.`, ...caveats].join(" "),
    rows: hits.map((hit, index) => hitRow(hit, index + 1, query)),
  };
}

/** The score leads, and the file and the reason have lines of their own, since a narrow panel cuts lines off. */
function hitRow(hit: SimilarHit, rank: number, query: WorkflowReference): Row {
  const { key, description: file, tooltip, icon = "file", workflow } = workflowRow(hit);
  const why = [hit.relation, hit.why].filter(Boolean).join("; ");
  const shared = { workflow, against: query, tooltip: `${tooltip}\n\n${hit.scoreText}: ${why}` };
  return {
    ...shared,
    key: `${query.uri} ${key}`,
    label: `${rank}. ${hit.scoreText}${hit.stale ? " (stale)" : ""} · ${hit.title}`,
    expanded: true,
    children: [
      { ...shared, key: "file", label: "", description: file, icon },
      { key: "why", label: "", description: why, tooltip: why, children: [...matchRows(hit), partsRow(hit)] },
    ],
  };
}

/** A full match has no score: its version or parameters may still differ, and 100% would say that they do not. */
function matchRows(hit: SimilarHit): Row[] {
  return hit.matches.map(({ a, b, scoreText }) => ({
    ...stepRow(referenceOf(hit), b),
    description: [scoreText !== "100%" && scoreText, a.label !== b.label && `for ${a.label}`].filter(Boolean).join(" "),
    tooltip: `${b.label}\nMatches your step ${a.label}`,
  }));
}

function partsRow({ parts, scoreText }: SimilarHit): Row {
  // Rounded down, so that 1.00 is 1.
  const decimal = (value: number): string => (Math.floor(value * 100 + 1e-7) / 100).toFixed(2);
  return {
    key: "parts",
    label: `How ${scoreText} arises`,
    icon: "pie-chart",
    children: parts.map(({ name, score, weight }) => ({
      key: name,
      label: name,
      icon: "circle-small",
      description: `${decimal(score)} × weight ${weight.toFixed(2)}`,
    })),
  };
}
