import type { Relation } from "../search/relation";
import { TOLERANCE } from "../similarity/measure";

/**
 * The score of two workflows, as people see it. They take 100% to mean "identical", but workflows with other
 * parameters can score 1 too, so it is kept for those that were compared in full and found to be the same.
 */
export function scoreText(scored: { score: number; proven: boolean; relation?: Relation }): string {
  const { score, proven, relation } = scored;
  const text = percentage(relation === "identical" ? score : Math.min(score, ALMOST_ALL));
  return proven ? text : `${text} (unproven)`;
}

/** The score of two steps or two layers, or a part of a score. Rounding never makes it 0% or 100%. */
export function percentage(score: number): string {
  const rounded = Math.round(score * 100);
  if (rounded === 100 && score < 1 - TOLERANCE) return ">99%";
  if (rounded === 0 && score > TOLERANCE) return "<1%";
  return `${rounded}%`;
}

export const RELATION_WORDS: Record<Relation, string> = {
  identical: "identical",
  "other-annotations": "same steps, other labels or annotations",
  "other-settings": "same steps, other versions or parameters",
  contains: "contains this workflow",
  "contained-in": "contained in this workflow",
};

export const UNPROVEN_NOTE = "A work limit was reached, so some scores are unproven and the true ranking may differ.";

const ALMOST_ALL = 0.999;
