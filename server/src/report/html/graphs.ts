// The boxes and rows of the picture. The page's script gives them their places and draws the wires.
import type { ChangeKind, Comparison } from "../../diff/model";
import type { AlignedRow } from "../../similarity/measure";
import { percentage } from "../score";
import { counted } from "../wording";
import type { Drawing, DrawnStep } from "./drawing";
import { markup, wrappable, type Markup } from "./markup";

/** Every state has a sign and a name besides its colour. */
export const STATES = {
  lost: { sign: "!", name: "lost a connection" },
  removed: { sign: "−", name: "removed" },
  added: { sign: "+", name: "added" },
  rewired: { sign: "⇄", name: "rewired" },
  changed: { sign: "~", name: "changed" },
  moved: { sign: "↕", name: "moved" },
  same: { sign: "", name: "unchanged" },
};
export type State = keyof typeof STATES;

/** A box has room for a word about each kind of change. */
const NOTES: Partial<Record<ChangeKind, string>> = {
  "lost-connection": "lost input",
  "added-connection": "new input",
  "rewired-connection": "rewired",
  "reordered-connections": "inputs reordered",
  "replaced-step": "replaced",
  parameter: "parameters",
  setting: "settings",
  script: "script",
  "parameter-key": "keys",
  label: "label",
  annotation: "annotation",
};

export function graphs({ explanation }: Comparison, { steps, picture }: Drawing): Markup {
  const boxes = steps.map((step, index) => box(step, index, explanation.mapping !== undefined));
  return markup`<div class="canvas" data-picture="${JSON.stringify(picture)}">${explanation.alignment.rows.map(band)}${boxes}</div>`;
}

export function legend({ steps }: Drawing): Markup {
  const present = new Set(steps.map(stateOf));
  const states = (Object.keys(STATES) as State[]).filter((state) => state !== "same" && present.has(state));
  return markup`<ul class="legend">
    ${states.map((state) => markup`<li>${sign(state)}${STATES[state].name}</li>`)}
    ${steps.some((step) => step.partner !== undefined && !step.merelyAlike) && markup`<li><span class="sample"></span>same step</li>`}
    ${steps.some((step) => step.merelyAlike) && markup`<li><span class="sample alike"></span>alike</li>`}
  </ul>`;
}

export function stateOf({ status, moved, changes, changed, inside }: DrawnStep): State {
  if (status === "removed" || status === "added") return status;
  if (inside.lost || changes.some(({ kind }) => kind === "lost-connection")) return "lost";
  if (changes.some(({ connections }) => connections)) return "rewired";
  if (status === "same" && moved) return "moved";
  return changed ? "changed" : "same";
}

export function sign(state: State): Markup {
  return markup`<span class="sign ${state}" aria-hidden="true">${STATES[state].sign}</span>`;
}

function band({ a, b, score }: AlignedRow, row: number): Markup {
  const number = (side: string, layer: number | null): Markup =>
    layer === null
      ? markup`<span class="gap ${side}">no matching layer</span>`
      : markup`<span class="number ${side}" title="Layer ${layer + 1}">${layer + 1}</span>`;
  const middle =
    a !== null &&
    b !== null &&
    markup`<span class="row-score" title="How alike the two layers are">${percentage(score)}</span>`;
  return markup`<div class="band" data-row="${row}" hidden>${number("a", a)}${middle}${number("b", b)}</div>`;
}

function box(step: DrawnStep, index: number, mapped: boolean): Markup {
  const { node, side, row } = step;
  const state = stateOf(step);
  const note = noteOf(step, mapped);
  const spoken = [node.label, `in ${side.toUpperCase()}`, STATES[state].name, note].filter(Boolean).join(", ");
  const shape = node.kind === "task" && row === undefined ? "plumbing" : node.kind;
  return markup`<button class="box ${shape} ${state}" data-node="${index}" tabindex="-1" title="${[node.label, note].join("\n").trim()}" aria-label="${spoken}" hidden>
    ${state !== "same" && sign(state)}<span class="label">${wrappable(node.label)}</span>${note && markup`<span class="note">${note}</span>`}</button>`;
}

function noteOf({ node, changes, moved, score, merelyAlike, inside }: DrawnStep, mapped: boolean): string {
  if (node.kind === "subworkflow") {
    return `${counted(inside.tasks, "step")}${inside.changed > 0 ? `, ${inside.changed} changed` : ""}`;
  }
  if (score !== undefined && (mapped || merelyAlike)) return `${percentage(score)} alike`;
  const notes = changes.map(({ kind }) => (kind === "version" ? (node.version ?? "no version") : NOTES[kind]));
  const said = [...new Set([...notes, moved && "moved"])].filter(Boolean).join(", ");
  return said || (node.kind === "task" && node.operation !== node.label ? node.operation : "");
}
