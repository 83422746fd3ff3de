// The lists beside the map. All that can be done on the map can be done here, and so by keyboard.
import { counted } from "../../text";
import { button, element } from "../dom";
import type { MapAction, MapContent } from "../messages";
import { colourOf } from "./chart";

export interface Handlers {
  choosePoint(point: number): void;
  chooseCluster(cluster: number): void;
  act(action: MapAction["action"], ...points: number[]): void;
}

export function overview(map: MapContent, handlers: Handlers): HTMLElement[] {
  if (map.points.length === 0)
    return [element("p", {}, "No workflows were found. Open a folder that has some, or add a library.")];
  const shown = map.points.reduce((sum, { copies }) => sum + 1 + copies, 0);
  const sample = shown < map.workflows ? ` A sample of ${shown.toLocaleString("en")} is shown.` : "";
  const rows = map.clusters.map(({ name, size }, cluster) => {
    const swatch = element("span", { class: `swatch ${colourOf(cluster)}` });
    const parts = [
      swatch,
      element("span", { class: "title" }, name),
      element("span", { class: "faint" }, String(size)),
    ];
    return element(
      "li",
      {},
      button({ class: "entry", title: name }, () => handlers.chooseCluster(cluster), ...parts),
    );
  });
  return [
    element(
      "p",
      { class: "faint" },
      `${counted(map.workflows, "workflow")}.${sample} Similar ones lie close together.`,
    ),
    element("h2", {}, counted(rows.length, "group")),
    element("ul", {}, ...rows),
  ];
}

export function pointList(heading: string, points: number[], map: MapContent, handlers: Handlers): HTMLElement[] {
  return [
    element("h2", {}, heading),
    element("ul", {}, ...points.map((point) => element("li", {}, entry(point, map, handlers)))),
  ];
}

export function pointDetails(point: number, map: MapContent, handlers: Handlers): HTMLElement[] {
  const { title, file, format, copies } = map.points[point];
  const rows = neighboursOf(point, map).map(({ other, scoreText }) =>
    element(
      "li",
      {},
      element("span", { class: "score" }, scoreText),
      entry(other, map, handlers),
      button(
        { class: "tool", "aria-label": `Compare with ${map.points[other].title}` },
        () => handlers.act("compare", point, other),
        "Compare",
      ),
    ),
  );
  const more = copies > 0 ? ` · and ${counted(copies, "more file")} with the same title, steps and wiring` : "";
  return [
    element("h1", {}, title),
    element("p", { class: "faint" }, `${file} · ${format}${more}`),
    element(
      "p",
      { class: "tools" },
      button({ class: "tool" }, () => handlers.act("open", point), "Open"),
      button({ class: "tool" }, () => handlers.act("findSimilar", point), "Find similar"),
    ),
    element("h2", {}, rows.length > 0 ? "Nearest on the map" : "Nothing on the map is near it"),
    element("ul", {}, ...rows),
  ];
}

export function neighboursOf(point: number, { links }: MapContent): { other: number; scoreText: string }[] {
  return links
    .filter(({ a, b }) => a === point || b === point)
    .sort((left, right) => right.score - left.score)
    .map(({ a, b, scoreText }) => ({ other: a === point ? b : a, scoreText }));
}

function entry(point: number, { points }: MapContent, handlers: Handlers): HTMLElement {
  const { title, file } = points[point];
  const lines = element(
    "span",
    { class: "title" },
    title,
    element("span", { class: "faint" }, file.replace(/^.*\/(?=[^/]*\/)/, "…/")),
  );
  return button({ class: "entry", title: `${title}\n${file}` }, () => handlers.choosePoint(point), lines);
}
