import { element, setChildren, shape } from "../dom";
import { onDrag } from "../drag";
import type { MapContent } from "../messages";
import { labelsThatFit, placesAround, shortened, type Area } from "./labels";

/** Which part of the map is in the middle of the window, and how much it is enlarged. */
export interface Viewpoint {
  x: number;
  y: number;
  zoom: number;
}

export const WHOLE_MAP: Viewpoint = { x: 0.5, y: 0.5, zoom: 1 };
export const colourOf = (cluster: number): string => `colour-${cluster % COLOURS}`;

const COLOURS = 6;
const MOST_ZOOM = 40;
const MARGIN = 30;
const DOT = { least: 2, most: 7 };
/** Titles appear once the points are this many pixels across, and so have room between them. */
const TITLED_DOT = 14;
const TITLE_LENGTH = 28;
const LABEL_HEIGHT = 14;
/** How far a cluster's name may reach beyond its circle. */
const OVERHANG = 14;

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
  private featured: number[] | undefined;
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
    const circles = clusters.map(({ x, y, radius, name }, cluster) => {
      const circle = { class: `cluster ${colourOf(cluster)}`, cx: x, cy: y, r: radius, "data-cluster": cluster };
      return shape("circle", circle, shape("title", {}, name));
    });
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

  /** Dims all but the `featured` points, and names only those. */
  feature(featured: number[] | undefined, chosen: number | undefined): void {
    this.featured = featured;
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

  private draw(map: MapContent): void {
    const { scale, area } = this;
    const left = area.clientWidth / 2 - this.viewpoint.x * scale;
    const top = area.clientHeight / 2 - this.viewpoint.y * scale;
    const dot = Math.max(DOT.least, Math.min(DOT.most, map.pointRadius * scale * 0.85));
    this.world.setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
    this.world.style.setProperty("--dot", `${dot / scale}px`);
    const labels = this.labels(map, ({ x, y }) => ({
      x: left + x * scale,
      y: top + y * scale,
      width: 2 * dot,
      height: 2 * dot,
    }));
    setChildren(
      this.names,
      labels.map(({ style, text, x, y }) => shape("text", { class: style, x, y }, text)),
    );
  }

  private labels(
    { points, clusters, pointRadius }: MapContent,
    dotAt: (place: { x: number; y: number }) => Area,
  ): (Area & { style: string; text: string })[] {
    const { scale, area } = this;
    const view = { width: area.clientWidth, height: area.clientHeight };
    this.ruler.font = `11px ${getComputedStyle(area).fontFamily}`;
    const measured = (style: string, whole: string): { style: string; text: string; width: number; height: number } => {
      const text = shortened(whole, TITLE_LENGTH);
      return { style, text, width: this.ruler.measureText(text).width, height: LABEL_HEIGHT };
    };

    const wantedNames = clusters.map(({ name, x, y, radius }, cluster) => {
      const terms = name.split(", ");
      const lengths = terms.map((_, dropped) =>
        measured(`name ${colourOf(cluster)}`, terms.slice(0, terms.length - dropped).join(", ")),
      );
      const fitting =
        lengths.find(({ width }) => width <= 2 * (radius * scale + OVERHANG)) ?? lengths[terms.length - 1];
      return [y - radius, y + radius].map((rim) => ({ ...dotAt({ x, y: rim }), ...fitting }));
    });
    const names = labelsThatFit(wantedNames, [], view);

    const roomy = 2 * pointRadius * scale >= TITLED_DOT;
    const titled = (this.featured ?? (roomy ? [...points.keys()] : []))
      .map((point) => ({ dot: dotAt(points[point]), title: points[point].title }))
      .filter(({ dot }) => dot.x > 0 && dot.x < view.width && dot.y > 0 && dot.y < view.height);
    const wantedTitles = titled.map(({ dot, title }) => placesAround(dot, measured("title", title)));
    return [...names, ...labelsThatFit(wantedTitles, [...names, ...titled.map(({ dot }) => dot)], view)];
  }
}
