// Runs in the editor's webview, which is sent the markup, and in a saved page, which has it from the start.
import { find, findAll } from "../dom";
import { editor, keep, keptView, onContent } from "../editor";
import { listen, onKey } from "./controls";
import { Review, type ReviewState } from "./review";

interface Saved {
  state: ReviewState;
  /** Of the picture and of the list. */
  scrolls: [left: number, top: number][];
  /** Which folds of the list are open, by their `data-name`. */
  open: Record<string, boolean>;
}

const SCROLLING = ".viewport, .summary";
const content = find("#content");
const resizing = new ResizeObserver(() => review?.followWindow());
let review: Review | undefined;

function start(saved?: Saved): void {
  for (const fold of content.querySelectorAll<HTMLDetailsElement>("details[data-name]")) {
    fold.open = saved?.open[fold.dataset.name ?? ""] ?? fold.open;
  }
  review = new Review(find(".comparison"), saved?.state);
  if (saved) findAll(SCROLLING).forEach((area, index) => area.scrollTo(...saved.scrolls[index]));
  listen(review);
  resizing.disconnect();
  resizing.observe(review.viewport);
}

function save(): void {
  if (!review) return;
  const folds = [...content.querySelectorAll<HTMLDetailsElement>("details[data-name]")];
  const view: Saved = {
    state: review.state,
    scrolls: findAll(SCROLLING).map((area) => [area.scrollLeft, area.scrollTop]),
    open: Object.fromEntries(folds.map((fold) => [fold.dataset.name, fold.open])),
  };
  keep({ view });
}

document.addEventListener("keydown", (event) => review && onKey(review, event));
if (editor) {
  document.body.classList.add("in-editor");
  for (const event of ["click", "keyup"]) document.addEventListener(event, save);
  for (const event of ["scrollend", "toggle"]) document.addEventListener(event, save, { capture: true });
  onContent<string>((html) => {
    const hadFocus = review?.hasFocus;
    save();
    // The server has escaped every text in it, and the page's policy would run no script in it anyway.
    content.innerHTML = html;
    start(keptView<Saved>());
    if (hadFocus) review?.focus();
  });
} else {
  start();
}
