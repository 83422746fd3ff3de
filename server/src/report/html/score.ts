import type { Comparison } from "../../diff/model";
import type { NodePair, Part } from "../../similarity/measure";
import { shownName } from "../names";
import { percentage, scoreText } from "../score";
import type { Drawing } from "./drawing";
import { markup, wrappable, type Markup } from "./markup";
import type { SideName } from "./picture";

/** The score, and on demand how it arises. */
export function scoreSection({ explanation, changes }: Comparison, drawing: Drawing): Markup {
  const { measure, score, parts, mapping, proven, alignment } = explanation;
  const text = scoreText({ score, proven: true, relation: changes.length === 0 ? "identical" : undefined });
  const matched = alignment.rows.filter(({ a, b }) => a !== null && b !== null).length;
  return markup`<details class="score" data-name="score" ${mapping !== undefined && markup`open`}>
    <summary><strong>${text}</strong> similar <span class="faint">by ${measure}</span>${!proven && " (unproven)"}</summary>
    ${!proven && markup`<p>A work limit was reached, so the true score may differ.</p>`}
    ${parts.length > 1 && partsTable(parts)}
    <p class="faint">Layers: ${alignment.layers.a.length} in A, ${alignment.layers.b.length} in B, ${matched} aligned.</p>
    ${mapping && mappingTable(mapping, drawing)}
  </details>`;
}

function partsTable(parts: Part[]): Markup {
  const rows = parts.map(
    ({ name, score, weight }) =>
      markup`<tr><td>${name}</td><td><meter value="${score}"></meter></td><td class="figure">${percentage(score)}</td><td class="figure">${percentage(weight)}</td></tr>`,
  );
  return markup`<table><tr><th>Part</th><th></th><th class="figure">Score</th><th class="figure">Weight</th></tr>${rows}</table>`;
}

function mappingTable(mapping: NodePair[], { steps, find }: Drawing): Markup {
  const cell = (side: SideName, id: string): Markup => {
    const step = find(side, id);
    if (step === undefined) return markup`<td class="faint">the workflow</td>`;
    return markup`<td><button class="link" data-action="choose" data-node="${step}">${wrappable(shownName(steps[step].node))}</button></td>`;
  };
  const rows = mapping.map(
    ({ a, b, score }) => markup`<tr>${cell("a", a)}${cell("b", b)}<td class="figure">${percentage(score)}</td></tr>`,
  );
  const mapped = new Set(mapping.map(({ a }) => a));
  const left = steps.filter(({ side, id, role }) => side === "a" && role !== "subworkflow" && !mapped.has(id));
  return markup`<h2>Node mapping</h2>
    <table class="mapping"><tr><th>A</th><th>B</th><th class="figure">Score</th></tr>${rows}
    ${left.map(({ id }) => markup`<tr>${cell("a", id)}<td class="faint">not mapped</td><td></td></tr>`)}</table>`;
}
