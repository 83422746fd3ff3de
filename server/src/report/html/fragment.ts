import type { ComparedWorkflow, Comparison } from "../../diff/model";
import { counted } from "../wording";
import { changeList } from "./changes";
import { detailTemplates } from "./details";
import { drawingOf, SIDES, type Drawing } from "./drawing";
import { graphs, legend } from "./graphs";
import { markup, type Markup } from "./markup";
import type { SideName } from "./picture";
import { scoreSection } from "./score";

/** The comparison as the webview and the saved page show it. It has no script or style of its own. */
export function comparisonAsHtml(comparison: Comparison): string {
  const drawing = drawingOf(comparison);
  return markup`<div class="comparison">
    <section class="picture" aria-label="Aligned layers">
      <header class="sides">${SIDES.map((side) => heading(side, comparison))}</header>
      <div class="viewport">${graphs(comparison, drawing)}</div>
      <footer>${legend(comparison, drawing)}${pictureTools(drawing)}</footer>
    </section>
    <aside>
      <div class="summary">${scoreSection(comparison, drawing)}${changeList(comparison, drawing)}</div>
      <section class="details" aria-label="The chosen step" hidden></section>
    </aside>
    ${detailTemplates(comparison, drawing)}
  </div>`.html;
}

function heading(side: SideName, comparison: Comparison): Markup {
  const { title, format, nodes } = comparison[side];
  const name = distinctName(comparison[side], comparison[side === "a" ? "b" : "a"]);
  const tasks = nodes.filter(({ kind }) => kind === "task").length;
  return markup`<div>
    <h1><span class="side">${side.toUpperCase()}</span><button data-action="open" data-side="${side}" title="${name}"><bdi dir="ltr">${name}</bdi></button></h1>
    <p class="faint" title="${title}">${counted(tasks, "step")} · ${format}${title && ` · ${title}`}</p>
  </div>`;
}

/** Two files of one name are told apart by the innermost folder in which their paths differ. */
function distinctName(workflow: ComparedWorkflow, other: ComparedWorkflow): string {
  if (workflow.name !== other.name) return workflow.name;
  const [own, others] = [workflow, other].map(({ path }) => path.split(/[\\/]/).slice(0, -1).reverse());
  const depth = own.findIndex((folder, index) => folder !== others[index]);
  return depth < 0 ? workflow.name : `${own[depth]}/${depth > 0 ? "…/" : ""}${workflow.name}`;
}

function pictureTools({ steps }: Drawing): Markup {
  const hasSubworkflows = steps.some(({ role }) => role === "subworkflow");
  return markup`<div class="tools" role="toolbar" aria-label="Picture">
    <button class="tool" data-action="markChanges" title="Mark the changes, or show how the score arises (C)">Mark changes</button>
    <button class="tool" data-action="foldUnchanged" title="Fold unchanged steps (U)">Fold unchanged</button>
    ${hasSubworkflows && markup`<button class="tool" data-action="foldSubworkflows" title="Fold subworkflows (S)">Fold subworkflows</button>`}
    <button class="tool" data-action="zoomOut" title="Zoom out (-)" aria-label="Zoom out">−</button>
    <button class="tool zoom" data-action="actualSize" title="Actual size (0)">100%</button>
    <button class="tool" data-action="zoomIn" title="Zoom in (+)" aria-label="Zoom in">+</button>
    <button class="tool" data-action="fit" title="Fit to the window (F)">Fit</button>
  </div>`;
}
