// The mouse and the keyboard.
import { onDrag } from "../drag";
import { editor } from "../editor";
import type { ComparisonAction } from "../messages";
import type { Frame } from "./layout";
import type { Review } from "./review";

const ZOOM_STEP = 1.25;

/** By the `data-action` of their buttons. */
const ACTIONS: Record<string, (review: Review, button?: DOMStringMap) => void> = {
  next: (review) => review.chooseChange((review.state.change ?? -1) + 1),
  previous: (review) => review.chooseChange((review.state.change ?? 0) - 1),
  markChanges: (review) => review.toggle("markChanges"),
  foldUnchanged: (review) => review.toggle("foldUnchanged"),
  foldSubworkflows: (review) => review.toggle("foldSubworkflows"),
  zoomIn: (review) => review.zoomTo(review.zoom * ZOOM_STEP),
  zoomOut: (review) => review.zoomTo(review.zoom / ZOOM_STEP),
  actualSize: (review) => review.zoomTo(1),
  fit: (review) => review.fit(),
  close: (review) => review.chooseNode(undefined),
  choose: (review, button) => review.chooseNode(Number(button?.node)),
  fold: (review, button) => review.foldSubworkflow(Number(button?.node)),
  reveal: (review, button) => reveal(review, Number(button?.node), false),
  open: (_, button) =>
    editor?.postMessage({
      action: "reveal",
      side: button?.side === "a" ? "a" : "b",
      stay: false,
    } satisfies ComparisonAction),
};

const KEYS: Record<string, string> = {
  n: "next",
  p: "previous",
  c: "markChanges",
  u: "foldUnchanged",
  s: "foldSubworkflows",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  "0": "actualSize",
  f: "fit",
  Escape: "close",
};

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function listen(review: Review): void {
  const { root, viewport, canvas } = review;
  root.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-action]");
    const change = review.changes.findIndex((item) => item.contains(target as Node));
    const box = boxAt(target);
    if (button) ACTIONS[button.dataset.action ?? ""](review, button.dataset);
    else if (change >= 0) review.chooseChange(change);
    else if (box !== undefined) press(review, box);
  });
  viewport.addEventListener("pointerover", ({ target }) => canvas.highlight("pointed", [boxAt(target) ?? []].flat()));
  viewport.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    review.zoomTo(review.zoom * 2 ** (-event.deltaY / 400));
  });
  onDrag(canvas.surface, (right, down) => viewport.scrollBy(-right, -down));
}

export function onKey(review: Review, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const box = boxAt(event.target);
  const change = review.changes.indexOf(event.target as HTMLElement);
  if (Object.hasOwn(KEYS, event.key)) ACTIONS[KEYS[event.key]](review);
  else if (box !== undefined && event.key in DIRECTIONS) move(review, box, DIRECTIONS[event.key]);
  else if (change >= 0 && (event.key === "Enter" || event.key === " ")) review.chooseChange(change);
  else return;
  event.preventDefault();
}

function boxAt(target: EventTarget | null): number | undefined {
  const box = (target as Element).closest?.<HTMLElement>(".box")?.dataset.box;
  return box === undefined ? undefined : Number(box);
}

function press(review: Review, box: number): void {
  const { node, hidden } = review.canvas.scene.boxes[box];
  if (node === undefined || hidden.length > 0) {
    review.unfold(box);
    review.canvas.boxes[review.canvas.boxesOf(hidden)[0]]?.focus();
  } else {
    review.chooseNode(node);
    reveal(review, node, true);
  }
}

function reveal(review: Review, node: number, stay: boolean): void {
  const { side, id } = review.canvas.picture.nodes[node];
  editor?.postMessage({ action: "reveal", side, step: id, stay } satisfies ComparisonAction);
}

/** Left and right keep to the line; up and down go to the nearest box of the next line on the same side. */
function move(review: Review, from: number, [right, down]: [number, number]): void {
  const { layout, scene, boxes } = review.canvas;
  const start = layout.boxes[from];
  const distance = ({ x, top }: Frame): number => Math.abs(top - start.top) * layout.width + Math.abs(x - start.x);
  const [next] = [...layout.boxes.keys()]
    .filter((box) => Math.sign(layout.boxes[box].top - start.top) === down)
    .filter((box) =>
      down ? scene.boxes[box].side === scene.boxes[from].side : Math.sign(layout.boxes[box].x - start.x) === right,
    )
    .sort((left, other) => distance(layout.boxes[left]) - distance(layout.boxes[other]));
  if (next === undefined) return;
  boxes[next].focus();
  review.chooseNode(scene.boxes[next].node);
}
