// Puts the boxes and rows that came as markup in their places, and draws the lines between them.
import type { Picture, PictureWire } from "../../../server/src/lsp/protocol";
import { element, findAll, setChildren, shape } from "../dom";
import { layOut, type Frame, type Layout } from "./layout";
import { joinPaths, wirePaths, type WirePath } from "./paths";
import { isRow, levelOfRow, type Box, type Scene } from "./scene";

const BAND_PADDING = { top: 11, bottom: 19 };
/** The legend names it. */
const WEAK_SCORE = 0.5;
/** With more wires, the unchanged ones are drawn faintly. */
const CROWDED = 200;
const WIRE_STATUSES: PictureWire["status"][] = ["same", "unmatched", "rewired", "added", "lost"];
const WIRE_SIGNS: Partial<Record<PictureWire["status"], string>> = { lost: "✕", added: "+", rewired: "⇄" };

export class Canvas {
  readonly picture: Picture;
  scene: Scene = { boxes: [], wires: [] };
  layout: Layout = layOut(this.scene, 0);
  /** By position in the scene. */
  boxes: HTMLElement[] = [];

  private readonly nodes: HTMLElement[];
  private readonly bands: Map<number, HTMLElement>;
  /** The wires and joins, each with the boxes at its ends. */
  private lines: { line: Element; ends: number[] }[] = [];

  constructor(readonly surface: HTMLElement) {
    this.picture = JSON.parse(surface.dataset.picture ?? "");
    this.nodes = findAll(".box", surface);
    this.bands = new Map(findAll(".band", surface).map((band, row) => [levelOfRow(row), band]));
  }

  draw(scene: Scene, roomAcross: number): void {
    const layout = layOut(scene, roomAcross);
    Object.assign(this, { scene, layout });
    this.boxes = scene.boxes.map((box, index) => {
      const made = box.node === undefined ? this.fold(box) : this.nodes[box.node];
      made.dataset.box = String(index);
      made.dataset.side = box.side;
      made.classList.toggle("small", !isRow(box.level));
      return placed(made, layout.boxes[index]);
    });
    const wires = wirePaths(scene, layout).map((path, index) => {
      const { source, target, status } = scene.wires[index];
      return { line: wire(scene.wires[index], path, scene.boxes[source].side), ends: [source, target], status };
    });
    wires.sort((left, right) => WIRE_STATUSES.indexOf(left.status) - WIRE_STATUSES.indexOf(right.status));
    const joins = [...joinPaths(scene, layout)].map(([box, d]) => {
      const { node = -1, partner = -1 } = scene.boxes[box];
      const line = shape("path", {
        class: (this.picture.nodes[node]?.score ?? 1) < WEAK_SCORE ? "join weak" : "join",
        d,
      });
      return { line, ends: [box, partner] };
    });
    this.lines = [...joins, ...wires];

    const drawing = shape("svg", { width: layout.width, height: layout.height, "aria-hidden": "true" });
    drawing.classList.toggle("crowded", wires.length > CROWDED);
    setChildren(drawing, [arrowheads(), ...this.lines.map(({ line }) => line)]);
    const holes = layout.holes.map((hole) => placed(element("div", { class: "hole" }), hole));
    const byPlace = [...this.boxes.keys()].sort(
      (a, b) => layout.boxes[a].top - layout.boxes[b].top || layout.boxes[a].x - layout.boxes[b].x,
    );
    setChildren(this.surface, [...this.placedBands(), ...holes, drawing, ...byPlace.map((box) => this.boxes[box])]);
    Object.assign(this.surface.style, { width: `${layout.width}px`, height: `${layout.height}px` });
  }

  /** The boxes that show these nodes, or that they are folded into. */
  boxesOf(nodes: number[]): number[] {
    const wanted = new Set(nodes);
    return this.scene.boxes.flatMap(({ node = -1, hidden }, box) =>
      wanted.has(node) || hidden.some((inner) => wanted.has(inner)) ? box : [],
    );
  }

  /** Gives the class to these boxes, their partners and their lines, and takes it from all others. */
  highlight(name: "chosen" | "pointed", boxes: number[]): void {
    const marked = new Set(boxes.flatMap((box) => [box, this.scene.boxes[box].partner ?? box]));
    this.boxes.forEach((made, box) => made.classList.toggle(name, marked.has(box)));
    for (const { line, ends } of this.lines)
      line.classList.toggle(
        name,
        ends.some((end) => marked.has(end)),
      );
  }

  private fold({ hidden }: Box): HTMLElement {
    const nodes = hidden.map((node) => this.picture.nodes[node]).filter(({ role }) => role === "step");
    const steps = nodes.filter(({ row }) => row !== undefined).length;
    const label = steps > 0 ? `${steps} unchanged step${steps === 1 ? "" : "s"}` : `${nodes.length} unchanged`;
    return element(
      "button",
      { class: "box fold", tabindex: -1, title: "Unfold" },
      element("span", { class: "label" }, label),
    );
  }

  /** The band of a folded run, which names its first and last layer on each side. */
  private run(first: number, last: number): HTMLElement {
    const bands = [...this.bands].filter(([level]) => level >= first && level <= last);
    const ranges = ["a", "b"].map((side) => {
      const numbers = bands.flatMap(([, band]) => band.querySelector(`.number.${side}`)?.textContent ?? []);
      return element("span", { class: `number ${side}` }, [...new Set([numbers[0], numbers.at(-1)])].join("–"));
    });
    return element("div", { class: "band run" }, ...ranges);
  }

  private placedBands(): HTMLElement[] {
    const runs = new Map(
      this.scene.boxes.flatMap(({ level, lastLevel = level }) => (lastLevel > level + 1 ? [[level, lastLevel]] : [])),
    );
    return this.layout.levels.flatMap(({ level, top, bottom }) => {
      const band = runs.has(level) ? this.run(level, runs.get(level) ?? level) : this.bands.get(level);
      if (!band) return [];
      const frame = { top: top - BAND_PADDING.top, bottom: bottom + BAND_PADDING.bottom };
      return placed(band, { x: this.layout.width / 2, width: this.layout.width, ...frame });
    });
  }
}

function placed(made: HTMLElement, { x, width, top, bottom }: Frame): HTMLElement {
  const left = Math.round(x - width / 2);
  Object.assign(made.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${bottom - top}px` });
  made.hidden = false;
  return made;
}

function wire({ status, control }: PictureWire, { path, mark }: WirePath, side: string): Element {
  const group = shape("g", { class: `wire ${status} ${side}${control ? " control" : ""}` });
  group.append(shape("path", { d: path, "marker-end": `url(#arrow-${status})` }));
  const sign = WIRE_SIGNS[status];
  if (sign) group.append(shape("circle", { cx: mark.x, cy: mark.y, r: 8 }), shape("text", mark, sign));
  return group;
}

function arrowheads(): Element {
  const size = { markerUnits: "userSpaceOnUse", markerWidth: 7, markerHeight: 8, refX: 1, refY: 4, orient: "auto" };
  const heads = WIRE_STATUSES.map((status) =>
    shape("marker", { id: `arrow-${status}`, class: status, ...size }, shape("path", { d: "M0 .5 6.5 4 0 7.5z" })),
  );
  return shape("defs", {}, ...heads);
}
