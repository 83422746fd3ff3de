// One comparison on the page: what is folded, chosen and in view, and the ways to change that.
import { find, findAll } from "../dom";
import { Canvas } from "./canvas";
import { foldingOf, nameOf, setFolded, uncover, type Folds } from "./folds";
import { ancestorsOf, asScored, sceneOf } from "./scene";

export interface ReviewState extends Folds {
  /** Otherwise the picture shows how the score arises. */
  markChanges: boolean;
  /** A node's name. */
  chosen?: string;
  /** A position in the list of changes. */
  change?: number;
  /** Without it, the picture follows the window's width. */
  zoom?: number;
}

/** With more nodes on its two sides, a picture starts folded and at its first change. */
const LARGE = 60;
const TOGGLES = ["markChanges", "foldUnchanged", "foldSubworkflows"] as const;
const ZOOM = { least: 0.1, most: 3, leastReadable: 0.7, leastForWhole: 0.4 };

export class Review {
  readonly canvas: Canvas;
  readonly viewport: HTMLElement;
  readonly state: ReviewState;
  readonly changes: HTMLElement[];
  private readonly positions: Map<string, number>;
  private room = 0;

  constructor(
    readonly root: HTMLElement,
    earlier: ReviewState | undefined,
  ) {
    this.canvas = new Canvas(find(".canvas", root));
    this.viewport = find(".viewport", root);
    this.changes = findAll(".changes .change", root);
    const { nodes, versions } = this.canvas.picture;
    this.positions = new Map(nodes.map((_, node) => [nameOf(this.canvas.picture, node), node]));
    const large = nodes.length > LARGE && this.changes.length > 0;
    this.state = earlier ?? {
      markChanges: versions,
      foldUnchanged: large,
      foldSubworkflows: large,
      exceptions: [],
      opened: [],
    };
    this.draw();
    if (earlier) return;
    if (versions && (large || !this.startsWithChange())) this.chooseChange(0);
    if (this.chosen === undefined) this.scrollToBothSides();
  }

  get zoom(): number {
    return this.state.zoom ?? Math.max(ZOOM.leastReadable, Math.min(1, this.room / this.canvas.layout.width));
  }

  get chosen(): number | undefined {
    return this.positions.get(this.state.chosen ?? "");
  }

  /** Drawing anew takes the focus away from the boxes, so it has to be given back. */
  get hasFocus(): boolean {
    return this.viewport.contains(document.activeElement);
  }

  focus(): void {
    this.canvas.boxes.find((box) => box.tabIndex === 0)?.focus({ preventScroll: true });
  }

  followWindow(): void {
    if (this.viewport.clientWidth === this.room) return;
    this.draw();
    this.scrollToChosen();
  }

  chooseNode(node: number | undefined): void {
    this.state.chosen = node === undefined ? undefined : nameOf(this.canvas.picture, node);
    if (node !== undefined && this.uncover([node])) this.draw();
    else this.showChoice();
    this.scrollToChosen();
  }

  chooseChange(change: number): void {
    if (this.changes.length === 0) return;
    this.state.change = (change + this.changes.length) % this.changes.length;
    const item = this.changes[this.state.change];
    const nodes = item.dataset.nodes ? item.dataset.nodes.split(" ").map(Number) : [];
    if (!this.state.markChanges) this.toggle("markChanges");
    if (this.uncover(nodes)) this.draw();
    this.chooseNode(nodes[0]);
    item.closest("details")?.setAttribute("open", "");
    item.scrollIntoView({ block: "nearest" });
  }

  /** Opens a fold of unchanged steps, or a subworkflow. */
  unfold(box: number): void {
    const { picture, scene } = this.canvas;
    const { node, hidden } = scene.boxes[box];
    if (node !== undefined) setFolded(picture, this.state, node, false);
    else
      this.state.opened.push(
        ...hidden.flatMap((inner) => (picture.nodes[inner].role === "port" ? [] : nameOf(picture, inner))),
      );
    this.draw();
  }

  foldSubworkflow(node: number): void {
    setFolded(this.canvas.picture, this.state, node, true);
    this.state.chosen = nameOf(this.canvas.picture, node);
    this.draw();
    this.scrollToChosen();
  }

  toggle(name: (typeof TOGGLES)[number]): void {
    this.state[name] = !this.state[name];
    if (name === "foldUnchanged") this.state.opened = [];
    if (name === "foldSubworkflows") this.state.exceptions = [];
    this.draw();
    this.scrollToChosen();
  }

  /** Keeps the middle of the window in place. */
  zoomTo(zoom: number): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.viewport;
    const before = this.zoom;
    this.state.zoom = Math.max(ZOOM.least, Math.min(ZOOM.most, zoom));
    this.showZoom();
    const factor = this.zoom / before;
    this.viewport.scrollTo(
      (scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
      (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
    );
  }

  /** The whole picture, or its width if it is too tall for that. */
  fit(): void {
    const { width, height } = this.canvas.layout;
    const whole = this.viewport.clientHeight / height;
    this.zoomTo(Math.min(1, this.viewport.clientWidth / width, whole < ZOOM.leastForWhole ? 1 : whole));
  }

  /** Takes the nodes out of whatever hides them. Returns whether anything did. */
  private uncover(nodes: number[]): boolean {
    const { picture, scene } = this.canvas;
    const shown = new Set(scene.boxes.map(({ node }) => node));
    const hidden = nodes.filter((node) => !shown.has(node));
    for (const node of hidden) uncover(picture, this.state, node);
    return hidden.length > 0;
  }

  private draw(): void {
    const { picture } = this.canvas;
    const folding = foldingOf(picture, this.state);
    const { hasFocus } = this;
    this.room = this.viewport.clientWidth;
    this.root.classList.toggle("marking", this.state.markChanges);
    this.canvas.draw(sceneOf(this.state.markChanges ? picture : asScored(picture), folding), this.room);
    for (const toggle of TOGGLES) {
      this.root.querySelector(`[data-action="${toggle}"]`)?.setAttribute("aria-pressed", String(this.state[toggle]));
    }
    this.showZoom();
    this.showChoice();
    if (hasFocus) this.focus();
  }

  private showZoom(): void {
    this.canvas.surface.style.zoom = String(this.zoom);
    find(".zoom", this.root).textContent = `${Math.round(this.zoom * 100)}%`;
  }

  private chosenBoxes(): number[] {
    const { chosen } = this;
    if (chosen === undefined) return [];
    const { picture } = this.canvas;
    const inside =
      picture.nodes[chosen].role === "subworkflow"
        ? [...picture.nodes.keys()].filter((node) => ancestorsOf(picture, node).includes(chosen))
        : [];
    return this.canvas.boxesOf([chosen, ...inside]);
  }

  private showChoice(): void {
    const { canvas, changes, chosen, state } = this;
    const boxes = this.chosenBoxes();
    canvas.highlight("chosen", boxes);
    canvas.boxes.forEach((made, box) => (made.tabIndex = box === (boxes[0] ?? 0) ? 0 : -1));
    if (state.change !== undefined && state.change >= changes.length) state.change = undefined;
    changes.forEach((item, change) => item.setAttribute("aria-current", String(change === state.change)));
    this.root.querySelector(".position")?.replaceChildren(changes[state.change ?? -1]?.dataset.position ?? "");
    const template = this.root.querySelector<HTMLTemplateElement>(`template[data-nodes~="${chosen}"]`);
    const details = find(".details", this.root);
    details.replaceChildren(template?.content.cloneNode(true) ?? "");
    details.hidden = !template;
  }

  private startsWithChange(): boolean {
    const { layout, picture, scene } = this.canvas;
    const inSight = (box: number): boolean => layout.boxes[box].bottom * this.zoom < this.viewport.clientHeight;
    return scene.boxes.some(({ node = -1 }, box) => picture.nodes[node]?.changed && inSight(box));
  }

  /** A short workflow can be aligned with the end of a long one, and half of the picture would seem empty. */
  private scrollToBothSides(): void {
    const { layout, scene } = this.canvas;
    const topOf = (side: string): number =>
      Math.min(...layout.boxes.filter((_, box) => scene.boxes[box].side === side).map(({ top }) => top));
    const top = Math.max(topOf("a"), topOf("b")) * this.zoom;
    const { clientHeight } = this.viewport;
    if (top > 0.75 * clientHeight) this.viewport.scrollTop = top - 0.25 * clientHeight;
  }

  /** Scrolls only if the chosen box is out of view, and then so that its partner is seen too where there is room. */
  private scrollToChosen(): void {
    const [box] = this.chosenBoxes();
    if (box === undefined) return;
    const { viewport, zoom } = this;
    const { layout, scene } = this.canvas;
    const frame = layout.boxes[box];
    const outside = (from: number, to: number, start: number, length: number): boolean =>
      from * zoom < start || to * zoom > start + length;
    if (outside(frame.top, frame.bottom, viewport.scrollTop, viewport.clientHeight)) {
      viewport.scrollTop = frame.top * zoom - viewport.clientHeight / 2;
    }
    if (outside(frame.x - frame.width / 2, frame.x + frame.width / 2, viewport.scrollLeft, viewport.clientWidth)) {
      const other = layout.boxes[scene.boxes[box].partner ?? box];
      const bothFit = (Math.abs(other.x - frame.x) + frame.width) * zoom < viewport.clientWidth;
      viewport.scrollLeft = (bothFit ? (frame.x + other.x) / 2 : frame.x) * zoom - viewport.clientWidth / 2;
    }
  }
}
