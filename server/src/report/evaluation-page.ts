import type { Evaluation } from "../evaluation/evaluate";
import { lossRows, nameOf, summaryRows, UNPROVEN_EVALUATION, type EvaluationReport } from "./evaluation";
import { barPlot, linePlot } from "./evaluation-plots";
import { htmlDocument } from "./html/document";
import { markup, type Markup } from "./html/markup";

const STYLE = `
:root { color-scheme: light dark; --faint: color-mix(in srgb, CanvasText 16%, Canvas); --muted: color-mix(in srgb, CanvasText 68%, Canvas) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 760px; margin: 32px auto; padding: 0 20px }
h1 { font-size: 1.6em; margin-bottom: 0; overflow-wrap: anywhere }
h2 { font-size: 1.15em; margin: 2em 0 0 }
p { color: var(--muted); margin: 0.3em 0 1em }
section { break-inside: avoid; overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: 5px 10px; text-align: right; border-bottom: 1px solid var(--faint) }
th:first-child { text-align: left }
tbody th { font-weight: normal }
.plot { width: 100%; min-width: 480px; font-size: 13px }
.plot text { fill: CanvasText }
.plot .tick { fill: var(--muted) }
.grid { stroke: var(--faint) }
.line { fill: none; stroke-width: 2 }
.spread { fill: none; stroke: CanvasText; stroke-width: 1.5 }
.mark { fill: CanvasText; stroke: Canvas }
.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 2px 20px; list-style: none; margin: 0 0 1em; padding: 0 }
.legend svg { width: 14px; margin-right: 5px; vertical-align: -2px }
`;

export function evaluationAsPage({ name, setup, evaluations }: EvaluationReport): string {
  const body = markup`<h1>Ranking quality: ${name}</h1>
    <p>${setup.join(" ")}</p>
    <section>${table(summaryRows(evaluations))}</section>
    ${evaluations.some(({ proven }) => !proven) && markup`<p>${UNPROVEN_EVALUATION}</p>`}
    ${[averagePrecision, precision, correctness, retrievalError].map((section) => section(evaluations))}`;
  return htmlDocument({ title: `Ranking quality: ${name}`, style: STYLE, body: `<main>${body.html}</main>` });
}

function averagePrecision(evaluations: Evaluation[]): Markup | false {
  const title = "Mean average precision";
  const bars = evaluations.map((evaluation) => ({ name: nameOf(evaluation), value: evaluation.map }));
  return (
    evaluations[0].map !== null &&
    section(title, "1 means that every relevant workflow comes before every other.", barPlot(title, bars))
  );
}

function precision(evaluations: Evaluation[]): Markup | false {
  const title = "Precision at k";
  const lines = evaluations.map((evaluation) => ({ name: nameOf(evaluation), values: evaluation.precision ?? [] }));
  const steps = lines[0].values.map((_, place) => String(place + 1));
  const axes = { steps, stepTitle: "k", highest: 1, format: (value: number) => value.toFixed(1) };
  return (
    steps.length > 0 &&
    section(title, "The share of the first k hits that are relevant, averaged over ties.", linePlot(title, lines, axes))
  );
}

function correctness(evaluations: Evaluation[]): Markup | false {
  const title = "Ranking correctness and completeness";
  const bars = evaluations.map((evaluation) => ({
    name: nameOf(evaluation),
    value: evaluation.correctness,
    deviation: evaluation.correctnessDeviation,
    mark: evaluation.completeness,
  }));
  const caption =
    "Bars show how far the measure orders pairs as the judges do, from -1 to 1, with one standard deviation over the " +
    "queries. Squares show completeness: the share of the judges' pairs that it orders at all.";
  return evaluations[0].completeness !== null && section(title, caption, barPlot(title, bars));
}

function retrievalError(evaluations: Evaluation[]): Markup | false {
  const title = "Retrieval error against filter size";
  const sizes = evaluations[0].retrievalError;
  if (!sizes) return false;
  const lines = evaluations.map((evaluation) => ({
    name: nameOf(evaluation),
    values: evaluation.retrievalError?.map(({ error }) => error) ?? [],
  }));
  const worst = Math.max(...lines.flatMap(({ values }) => values));
  const plot = linePlot(title, lines, {
    steps: sizes.map(({ filterSize }) => filterSize),
    stepTitle: "Filter size",
    highest: [0.05, 0.1, 0.25, 0.5].find((limit) => worst <= limit) ?? 1,
    format: (value) => `${Math.round(100 * value)}%`,
  });
  return section(
    title,
    "The share of the true top hits that the filter loses.",
    markup`${plot}${table(lossRows(evaluations))}`,
  );
}

function section(title: string, caption: string, content: Markup): Markup {
  return markup`<section><h2>${title}</h2><p>${caption}</p>${content}</section>`;
}

function table([header, ...rows]: string[][]): Markup {
  const body = rows.map(
    ([name, ...cells]) => markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`,
  );
  return markup`<table><thead><tr>${header.map((title) => markup`<th scope="col">${title}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}
