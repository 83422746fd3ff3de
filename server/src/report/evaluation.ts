import type { Evaluation } from "../evaluation/evaluate";

export interface EvaluationReport {
  /** The table of judgements, for display. */
  name: string;
  /** What was run, a sentence each. */
  setup: string[];
  evaluations: Evaluation[];
}

export const UNPROVEN_EVALUATION =
  "A work limit left some scores unproven, so the figures marked * may be slightly off.";

/** A header, then a row for each measure. Only figures that the judgements give have a column. */
export function summaryRows(evaluations: Evaluation[]): string[][] {
  const top = evaluations[0].precision?.length ?? 0;
  const places = [...new Set([1, 5, top])].filter((k) => k > 0 && k <= top);
  const columns: [string, (evaluation: Evaluation) => number | null | undefined][] = [
    ["MAP", ({ map }) => map],
    ...places.map((k): (typeof columns)[number] => [`P@${k}`, ({ precision }) => precision?.[k - 1]]),
    ["Rated", ({ rated }) => rated],
    ["Correctness", ({ correctness }) => correctness],
    ["Deviation", ({ correctnessDeviation }) => correctnessDeviation],
    ["Completeness", ({ completeness }) => completeness],
  ];
  const shown = columns.filter(([, figureOf]) =>
    evaluations.some((evaluation) => typeof figureOf(evaluation) === "number"),
  );
  return [
    ["Measure", ...shown.map(([title]) => title)],
    ...evaluations.map((evaluation) => [
      nameOf(evaluation),
      ...shown.map(([, figureOf]) => figureOf(evaluation)?.toFixed(3) ?? "-"),
    ]),
  ];
}

/** A header, then a row for each filter size. Empty without a filter. */
export function lossRows(evaluations: Evaluation[]): string[][] {
  const sizes = evaluations[0].retrievalError;
  if (!sizes) return [];
  return [
    ["Filter size", "Passed", ...evaluations.map(nameOf)],
    ...sizes.map(({ filterSize, passed }, place) => [
      filterSize,
      String(passed),
      ...evaluations.map(({ retrievalError }) => `${(100 * (retrievalError?.[place].error ?? 0)).toFixed(1)}%`),
    ]),
  ];
}

export const nameOf = ({ measure, proven }: Evaluation): string => (proven ? measure : `${measure}*`);
