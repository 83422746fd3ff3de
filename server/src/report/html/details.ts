import type { Comparison } from "../../diff/model";
import { shownName } from "../names";
import { percentage } from "../score";
import { changesOfStep } from "./changes";
import { SIDES, type Drawing, type DrawnStep } from "./drawing";
import { sign, stateOf, STATES } from "./graphs";
import { markup, type Markup } from "./markup";

const FACTS: Record<string, (step: DrawnStep) => string | undefined> = {
  Operation: ({ node }) => node.operation,
  Version: ({ node }) => node.version,
  Layer: ({ layer }) => (layer === undefined ? undefined : String(layer + 1)),
  Id: ({ id }) => id,
  Description: ({ node }) => node.description,
};

/** What is shown when a step is chosen. Partners share a template, unless the measure paired them otherwise. */
export function detailTemplates(comparison: Comparison, drawing: Drawing): Markup[] {
  return drawing.steps.flatMap(({ side, partner, counterpart, changes }, index) => {
    const pair = partner === undefined ? [index] : [index, partner].sort((left, right) => left - right);
    const shared = pair.every((node) => pair.includes(drawing.steps[node].counterpart ?? node));
    if (shared && side === "b" && partner !== undefined) return [];
    return markup`<template data-nodes="${shared ? pair.join(" ") : index}">
      ${details(drawing, shared ? pair[pair.length - 1] : index, pair, counterpart)}
      ${changesOfStep(comparison, changes)}</template>`;
  });
}

function details({ steps }: Drawing, named: number, pair: number[], counterpart: number | undefined): Markup {
  const { node, role, parent, moved, score } = steps[named];
  const state = stateOf(steps[named]);
  const verdict = [
    STATES[state].name,
    moved && state !== "moved" && "moved",
    parent !== undefined && `in ${shownName(steps[parent].node)}`,
  ];
  const subworkflow = role === "subworkflow" ? named : parent;
  const openers = pair.map(
    (step) =>
      markup`<button class="tool" data-action="reveal" data-node="${step}">Source in ${steps[step].side.toUpperCase()}</button>`,
  );
  const other =
    counterpart !== undefined &&
    !pair.includes(counterpart) &&
    markup` with <button class="link" data-action="choose" data-node="${counterpart}">${shownName(steps[counterpart].node)}</button>`;
  return markup`<header class="tools">
      ${state !== "same" && sign(state)}<h3>${shownName(node)}</h3>
      <button class="tool" data-action="close" title="Close (Escape)" aria-label="Close">✕</button>
    </header>
    <p class="faint">${verdict.filter(Boolean).join(" · ")}</p>
    <div class="tools">${openers}${subworkflow !== undefined && markup`<button class="tool" data-action="fold" data-node="${subworkflow}">Fold subworkflow</button>`}</div>
    <table>${Object.entries(FACTS).map(([name, valueOf]) =>
      fact(
        name,
        pair.map((step) => valueOf(steps[step])),
      ),
    )}
      ${score !== undefined && markup`<tr class="of-score"><th>Score</th><td>${percentage(score)}${other}</td></tr>`}</table>`;
}

/** A value that both sides share is said once. */
function fact(name: string, values: (string | undefined)[]): Markup | false {
  if (!values.some(Boolean)) return false;
  const each = values.map(
    (value, index) => markup`<div><span class="side">${SIDES[index].toUpperCase()}</span> ${value ?? "none"}</div>`,
  );
  return markup`<tr><th>${name}</th><td>${new Set(values).size === 1 ? values[0] : each}</td></tr>`;
}
