import { element, setChildren, shape } from "../dom";
import { onDrag } from "../drag";
import type { MapContent } from "../messages";
import { LABEL_HEIGHT, labelsThatFit, shortened, type Label } from "./labels";

/** Which part of the map is in the middle of the window, and how much it is enlarged. */
export interface Viewpoint {
  x: number;
  y: number;
  zoom: number;
}

export const WHOLE_MAP: Viewpoint = { x: 0.5, y: 0.5, zoom: 1 };
export const COLOURS = 6;
const MOST_ZOOM = 40;
const MARGIN = 30;
const DOT = { least: 2, most: 11 };
/** Titles appear once the points are this many pixels across, and so have room between them. */
const TITLED_DOT = 14;
const TITLE_LENGTH = 30;

/** The map itself: clusters, links, points and as many names as fit. */
export class Chart {
  readonly area = element("div", { class: "chart" });
  viewpoint = WHOLE_MAP;

  private readonly world = shape("g");
  private readonly names = shape("g", { class: "names" });
  private readonly ruler = element("canvas").getContext("2d") as CanvasRenderingContext2D;
  private dots: SVGCircleElement[] = [];
  private links: SVGLineElement[] = [];
  private map: MapContent | undefined;
  private featured: number[] = [];
  private frame = 0;

  constructor(private readonly onMove: () => void) {
    this.area.append(shape("svg", { role: "img", "aria-label": "Map of similar workflows" }, this.world, this.names));
    onDrag(this.area, (right, down) => {
      const { x, y, zoom } = this.viewpoint;
      this.look({ x: x - right / this.scale, y: y - down / this.scale, zoom });
    });
    this.area.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { left, top, width, height } = this.area.getBoundingClientRect();
      this.zoomBy(2 ** (-event.deltaY / 300), event.x - left - width / 2, event.y - top - height / 2);
    });
    new ResizeObserver(() => this.look(this.viewpoint)).observe(this.area);
  }

  show(map: MapContent): void {
    this.map = map;
    const { points, clusters, links } = map;
    const colourOf = (cluster: number): string =>
      clusters[cluster].size > 1 ? `colour-${cluster % COLOURS}` : "alone";
    const circles = clusters.flatMap(({ x, y, radius, size, name }, cluster) =>
      size < 2
        ? []
        : shape(
            "circle",
            { class: `cluster ${colourOf(cluster)}`, cx: x, cy: y, r: radius, "data-cluster": cluster },
            shape("title", {}, name),
          ),
    );
    this.links = links.map(({ a, b }) => {
      const ends = { x1: points[a].x, y1: points[a].y, x2: points[b].x, y2: points[b].y };
      return shape("line", { class: points[a].cluster === points[b].cluster ? "link" : "link far", ...ends });
    });
    this.dots = points.map(({ x, y, cluster, title, file }, point) =>
      shape(
        "circle",
        { class: `point ${colourOf(cluster)}`, cx: x, cy: y, "data-point": point },
        shape("title", {}, `${title}\n${file}`),
      ),
    );
    setChildren(this.world, [...circles, ...this.links, ...this.dots]);
  }

  /** Dims all but the `featured` points, which are named first. */
  feature(featured: number[] | undefined, chosen: number | undefined): void {
    this.featured = featured ?? [];
    const bright = new Set(featured);
    this.area.classList.toggle("dimmed", featured !== undefined);
    this.dots.forEach((dot, point) => {
      dot.classList.toggle("featured", bright.has(point));
      dot.classList.toggle("chosen", point === chosen);
    });
    this.map?.links.forEach(({ a, b }, link) =>
      this.links[link].classList.toggle("featured", a === chosen || b === chosen),
    );
    this.look(this.viewpoint);
  }

  /** Keeps in place what is at the given distance from the middle of the window. */
  zoomBy(factor: number, right = 0, down = 0): void {
    const { x, y, zoom } = this.viewpoint;
    const next = Math.max(1, Math.min(MOST_ZOOM, zoom * factor));
    const shift = (1 - zoom / next) / this.scale;
    this.look({ x: x + right * shift, y: y + down * shift, zoom: next });
  }

  look({ x, y, zoom }: Viewpoint): void {
    const within = (value: number): number => Math.max(0, Math.min(1, value));
    this.viewpoint = { x: within(x), y: within(y), zoom: Math.max(1, Math.min(MOST_ZOOM, zoom)) };
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      if (this.map) this.draw(this.map);
      this.onMove();
    });
  }

  private get scale(): number {
    return Math.max(1, Math.min(this.area.clientWidth, this.area.clientHeight) - 2 * MARGIN) * this.viewpoint.zoom;
  }

  private draw({ points, clusters, pointRadius }: MapContent): void {
    const { scale, area } = this;
    const left = area.clientWidth / 2 - this.viewpoint.x * scale;
    const top = area.clientHeight / 2 - this.viewpoint.y * scale;
    const dot = Math.max(DOT.least, Math.min(DOT.most, pointRadius * scale * 0.85));
    this.world.setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
    this.world.style.setProperty("--dot", `${dot / scale}px`);

    const { fontFamily } = getComputedStyle(area);
    const label = (kind: string, whole: string, x: number, y: number): Label & { kind: string } => {
      const text = shortened(whole, TITLE_LENGTH);
      this.ruler.font = `${kind === "name" ? "600 13px" : "12px"} ${fontFamily}`;
      return { kind, text, x, y, width: this.ruler.measureText(text).width };
    };
    const titleOf = (point: number): Label & { kind: string } => {
      const { title, x, y } = points[point];
      return label("title", title, left + x * scale, top + y * scale + dot + 2);
    };
    const names = clusters
      .filter(({ size }) => size > 1)
      .map(({ name, x, y, radius }) =>
        label("name", name, left + x * scale, top + (y - radius) * scale - LABEL_HEIGHT * 0.7),
      );
    const roomy = 2 * pointRadius * scale >= TITLED_DOT && !area.classList.contains("dimmed");
    const wanted = [...this.featured.map(titleOf), ...names, ...(roomy ? [...points.keys()].map(titleOf) : [])];
    const fitting = labelsThatFit(wanted, area.clientWidth, area.clientHeight);
    setChildren(
      this.names,
      fitting.map(({ kind, text, x, y }) => shape("text", { class: kind, x, y: y + 12 }, text)),
    );
  }
}
