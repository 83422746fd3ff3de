import type { Comparison } from "../../diff/model";
import { percentage } from "../score";
import { changesOfStep } from "./changes";
import { SIDES, type Drawing, type DrawnStep } from "./drawing";
import { sign, stateOf, STATES } from "./graphs";
import { markup, type Markup } from "./markup";

const FACTS: Record<string, (step: DrawnStep) => string | undefined> = {
  Label: ({ node }) => node.label,
  Operation: ({ node }) => node.operation,
  Version: ({ node }) => node.version,
  Layer: ({ layer }) => (layer === undefined ? undefined : String(layer + 1)),
  Id: ({ id }) => id,
  Description: ({ node }) => node.description,
};

/** What is shown when a step is chosen: one template for each pair of partners, and each step without one. */
export function detailTemplates(comparison: Comparison, drawing: Drawing): Markup[] {
  return drawing.steps.flatMap(({ side, partner }, index) => {
    if (side === "b" && partner !== undefined) return [];
    const nodes = partner === undefined ? [index] : [index, partner];
    return markup`<template data-nodes="${nodes.join(" ")}">${details(comparison, drawing, nodes)}</template>`;
  });
}

function details(comparison: Comparison, drawing: Drawing, nodes: number[]): Markup {
  const steps = nodes.map((node) => drawing.steps[node]);
  const [first] = steps;
  const state = stateOf(first);
  const verdict = first.merelyAlike
    ? "different steps"
    : STATES[state].name + (first.moved && state !== "moved" ? ", moved" : "");
  const subworkflow = first.role === "subworkflow" ? nodes[0] : first.parent;
  const openers = steps.map(
    ({ side }, index) =>
      markup`<button class="tool" data-action="reveal" data-node="${nodes[index]}">Go to source in ${side.toUpperCase()}</button>`,
  );
  return markup`<header class="tools">
      ${state !== "same" && !first.merelyAlike && sign(state)}<h3>${steps[steps.length - 1].node.label}</h3>
      <button class="tool" data-action="close" title="Close (Escape)" aria-label="Close">✕</button>
    </header>
    <p class="faint">${verdict}${first.score !== undefined && ` · ${percentage(first.score)} alike`}${first.parent !== undefined && ` · in ${drawing.steps[first.parent].node.label}`}</p>
    <div class="tools">${openers}${subworkflow !== undefined && markup`<button class="tool" data-action="fold" data-node="${subworkflow}">Fold subworkflow</button>`}</div>
    <table>${Object.entries(FACTS).map(([name, valueOf]) => fact(name, steps.map(valueOf)))}</table>
    ${changesOfStep(comparison, [...new Set(steps.flatMap(({ changes }) => changes))])}`;
}

/** A value that both sides share is said once. */
function fact(name: string, values: (string | undefined)[]): Markup | false {
  if (!values.some(Boolean)) return false;
  const each = values.map(
    (value, index) => markup`<div><span class="side">${SIDES[index].toUpperCase()}</span> ${value ?? "none"}</div>`,
  );
  return markup`<tr><th>${name}</th><td>${new Set(values).size === 1 ? values[0] : each}</td></tr>`;
}
