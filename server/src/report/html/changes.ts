import type { Change, ChangeKind, Comparison, DiffLine } from "../../diff/model";
import { noiseOf, sectionsOf, type Item } from "../sections";
import { counted, describeChange, stepPhrase, type Phrase } from "../wording";
import type { Drawing } from "./drawing";
import { sign, type State } from "./graphs";
import { markup, type Markup } from "./markup";

const STATE_OF_KIND: Partial<Record<ChangeKind, State>> = {
  "lost-connection": "lost",
  "added-connection": "rewired",
  "rewired-connection": "rewired",
  "reordered-connections": "rewired",
  "removed-step": "removed",
  "added-step": "added",
};

/** Longer sections start closed, but for the first, so that every heading can be seen. */
const MOST_OPEN_ITEMS = 12;

/** The changes in the words and order of the text and Markdown reports. */
export function changeList(comparison: Comparison, drawing: Drawing): Markup {
  const total = comparison.changes.length;
  let passed = 0;
  const listed = (item: Item): Markup => {
    const changes = item.changes.map((index) => comparison.changes[index]);
    const position = changes.length > 1 ? `${passed + 1}–${passed + changes.length}` : passed + 1;
    passed += changes.length;
    return markup`<li class="change" tabindex="0" data-position="${position} of ${total}" data-nodes="${nodesOf(changes[0], drawing).join(" ")}">
      ${described(changes[0].kind, item, stepsOfGroup(comparison, drawing, changes))}</li>`;
  };
  const sections = sectionsOf(comparison).map(
    ({ kind, heading, folded, items }, rank) =>
      markup`<details class="section" data-name="${kind}" ${!folded && (rank === 0 || items.length <= MOST_OPEN_ITEMS) && markup`open`}><summary>${heading}</summary><ol>${items.map(listed)}</ol></details>`,
  );
  const steppers = markup`<span class="position faint" aria-live="polite"></span>
    <button class="tool" data-action="previous" title="Previous change (P)" aria-label="Previous change">↑</button>
    <button class="tool" data-action="next" title="Next change (N)" aria-label="Next change">↓</button>`;
  return markup`<section class="changes" aria-label="Changes">
    <header class="tools"><h2>${total > 0 ? counted(total, "change") : "No changes"}</h2>${total > 0 && steppers}</header>
    ${sections}<p class="faint">${noiseOf(comparison)}</p>
  </section>`;
}

/** For the details of one step. */
export function changesOfStep(comparison: Comparison, changes: Change[]): Markup {
  const items = changes.map((change) => {
    const { phrase, details } = describeChange(comparison, change);
    // The step is named above the list.
    const own = change.field === undefined ? phrase : phrase.slice(stepPhrase(comparison, change).length + 1);
    return markup`<li class="change">${described(change.kind, { phrase: own, details, lines: change.lines })}</li>`;
  });
  return markup`<ol>${items}</ol>`;
}

function described(kind: ChangeKind, { phrase, details, lines }: Omit<Item, "changes">, more?: Markup | false): Markup {
  return markup`${sign(STATE_OF_KIND[kind] ?? "changed")}<div>
    <p>${words(phrase)}</p>${details.map((detail) => markup`<p class="faint">${words(detail)}</p>`)}
    ${lines && lines.length > 0 && markup`<div class="lines">${lines.map(line)}</div>`}${more}</div>`;
}

/** One version change can stand for many steps, each of which can be gone to. */
function stepsOfGroup(comparison: Comparison, { find }: Drawing, changes: Change[]): Markup | false {
  if (changes[0].kind !== "version" || changes.length < 2) return false;
  const links = changes.map(
    (change) =>
      markup`<li><button class="link" data-action="choose" data-node="${find("b", change.b)}">${words(stepPhrase(comparison, change))}</button></li>`,
  );
  return markup`<ul class="members">${links}</ul>`;
}

/** The step that the change is about comes first, and then the other ends of its connections. */
function nodesOf(change: Change, { find }: Drawing): number[] {
  const sides = change.kind === "lost-connection" ? (["a", "b"] as const) : (["b", "a"] as const);
  const ids = (side: "a" | "b"): (string | null)[] => [
    change[side],
    ...(change.connections?.[side] ?? []).flatMap(({ source, target }) => [source, target]),
  ];
  return [...new Set(sides.flatMap((side) => ids(side).flatMap((id) => find(side, id) ?? [])))];
}

function words(phrase: Phrase): Markup[] {
  return phrase.map((part) => (typeof part === "string" ? markup`${part}` : markup`<bdi>${part.quoted}</bdi>`));
}

function line({ sign: mark, text }: DiffLine): Markup {
  if (mark === "+") return markup`<ins class="added">+ ${text}</ins>`;
  if (mark === "-") return markup`<del class="removed">− ${text}</del>`;
  return mark === "@" ? markup`<span class="faint">${text}</span>` : markup`<span>${`  ${text}`}</span>`;
}
