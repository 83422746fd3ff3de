// The boxes and rows of the picture. The page's script gives them their places and draws the wires.
import type { ChangeKind, Comparison } from "../../diff/model";
import type { AlignedRow } from "../../similarity/measure";
import { shownName } from "../names";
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

/** A shorter common start is no more than a word or two. */
const LEAST_REPEATED_TITLE = 12;

export function graphs(comparison: Comparison, { steps, picture }: Drawing): Markup {
  const changedRows = new Set(steps.filter(({ changed }) => changed).map(({ row }) => row));
  const bands = comparison.explanation.alignment.rows.map((row, index) => band(row, changedRows.has(index)));
  const boxes = steps.map((step, index) => box(step, index, comparison[step.side].title));
  return markup`<div class="canvas" data-picture="${JSON.stringify(picture)}">${bands}${boxes}</div>`;
}

export function legend({ explanation }: Comparison, { steps }: Drawing): Markup {
  const present = new Set(steps.map(stateOf));
  const states = (Object.keys(STATES) as State[]).filter((state) => state !== "same" && present.has(state));
  return markup`<ul class="legend of-changes">
      <li><span class="sample"></span>same step</li>${states.map((state) => markup`<li>${sign(state)}${STATES[state].name}</li>`)}
    </ul>
    <ul class="legend of-score">
      <li><span class="sample"></span>${explanation.mapping ? "mapped" : "matched"}</li><li><span class="sample weak"></span>under 50% alike</li>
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

function band({ a, b, score }: AlignedRow, changed: boolean): Markup {
  const number = (side: string, layer: number | null): Markup =>
    layer === null
      ? markup`<span class="gap ${side}">no matching layer</span>`
      : markup`<span class="number ${side}" title="Layer ${layer + 1}">${layer + 1}</span>`;
  // Scores overlook versions, parameters and inputs, and among marks of change 100% would deny them.
  const text =
    changed && percentage(score) === "100%"
      ? markup`<span class="of-score">100%</span><span class="of-changes">differs</span>`
      : percentage(score);
  const middle =
    a !== null && b !== null && markup`<span class="row-score" title="How alike the two layers are">${text}</span>`;
  return markup`<div class="band" hidden>${number("a", a)}${middle}${number("b", b)}</div>`;
}

function box(step: DrawnStep, index: number, title: string): Markup {
  const { node, side, row, score } = step;
  const state = stateOf(step);
  const plain = whatItIs(step);
  const notes = {
    changes: changesIn(step) || plain,
    score: score === undefined ? plain : `${percentage(score)} alike`,
  };
  const name = shownName(node);
  const spoken = [name, `in ${side.toUpperCase()}`, STATES[state].name, notes.changes].filter(Boolean).join(", ");
  const shape = node.kind === "task" && row === undefined ? "plumbing" : node.kind;
  const label = node.kind === "subworkflow" ? withoutTitle(name, title) : name;
  return markup`<button class="box ${shape} ${state}${score !== undefined && " scored"}" data-node="${index}" tabindex="-1"
    title="${[...new Set([name, notes.changes, notes.score])].filter(Boolean).join("\n")}" aria-label="${spoken}" hidden>
    ${state !== "same" && sign(state)}<span class="label">${wrappable(label)}</span>
    ${Object.entries(notes).map(([view, note]) => note && markup`<span class="note of-${view}">${note}</span>`)}</button>`;
}

function whatItIs({ node, inside }: DrawnStep): string {
  if (node.kind === "subworkflow") return counted(inside.tasks, "step");
  return node.kind === "task" && node.operation !== shownName(node) ? node.operation : "";
}

function changesIn({ node, partner, changes, moved, inside }: DrawnStep): string {
  if (partner !== undefined && inside.changed > 0) return `${inside.changed} of ${inside.tasks} changed`;
  const notes = changes.map(({ kind }) => (kind === "version" ? (node.version ?? "no version") : NOTES[kind]));
  return [...new Set([...notes, moved && "moved"])].filter(Boolean).join(", ");
}

/** Subworkflows are often named after their workflow, which would fill every box with the same words. */
function withoutTitle(label: string, title: string): string {
  const rest = title.length >= LEAST_REPEATED_TITLE && label.startsWith(title) ? label.slice(title.length) : "";
  return /^[\s\p{P}]+[\p{L}\d]/u.test(rest) ? rest.replace(/^[\s\p{P}]+/u, "… ") : label;
}
