import { button, element, find } from "../dom";
import { editor, keep, keptView, onContent } from "../editor";
import type { MapAction, MapContent } from "../messages";
import { Chart, WHOLE_MAP, type Viewpoint } from "./chart";
import { neighboursOf, overview, pointDetails, pointList, type Handlers } from "./lists";

/** Outlasts a new edition of the map, and a reload of the page. */
interface State {
  viewpoint: Viewpoint;
  words: string;
  /** The address of the chosen workflow. */
  chosen?: string;
  /** The name of the chosen cluster. */
  cluster?: string;
}

const ZOOM_STEP = 1.5;
const state: State = keptView<State>() ?? { viewpoint: WHOLE_MAP, words: "" };
const chart = new Chart(() => keep({ view: { ...state, viewpoint: chart.viewpoint } }));
const search = element("input", {
  type: "search",
  placeholder: "Find by title or file",
  "aria-label": "Find by title or file",
});
const list = element("div", { class: "list", tabindex: -1 });
let map: MapContent;

const addressOf = ({ uri, subworkflow }: MapContent["points"][number]): string => JSON.stringify([uri, subworkflow]);

const handlers: Handlers = {
  choosePoint(point) {
    const { x, y, cluster } = map.points[point];
    chart.look({ x, y, zoom: Math.max(chart.viewpoint.zoom, zoomFor(cluster) / 2) });
    choose({ chosen: addressOf(map.points[point]) });
  },
  chooseCluster(cluster) {
    chart.look({ ...map.clusters[cluster], zoom: zoomFor(cluster) });
    choose({ chosen: undefined, words: "", cluster: map.clusters[cluster].name });
  },
  act: (action, ...points) => editor?.postMessage({ action, points, edition: map.edition } satisfies MapAction),
};

/** So that the cluster fills most of the window. */
function zoomFor(cluster: number): number {
  return 0.42 / Math.max(map.clusters[cluster].radius, 12 * map.pointRadius);
}

function choose(change: Partial<State>): void {
  const hadFocus = list.contains(document.activeElement);
  Object.assign(state, change);
  const words = state.words.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = map.points.findIndex((point) => addressOf(point) === state.chosen);
  const cluster = map.clusters.findIndex(({ name }) => name === state.cluster);
  const where = (test: (point: MapContent["points"][number]) => boolean): number[] =>
    [...map.points.keys()].filter((point) => test(map.points[point]));
  const back = button({ class: "tool" }, goBack, "← Back");
  if (chosen >= 0) {
    list.replaceChildren(back, ...pointDetails(chosen, map, handlers));
    chart.feature([chosen, ...neighboursOf(chosen, map).map(({ other }) => other)], chosen);
  } else if (words.length > 0) {
    const found = where(({ title, file }) => words.every((word) => `${title} ${file}`.toLowerCase().includes(word)));
    list.replaceChildren(back, ...pointList(`${found.length} found on the map`, found, map, handlers));
    chart.feature(found, undefined);
  } else if (cluster >= 0) {
    const members = where((point) => point.cluster === cluster);
    list.replaceChildren(back, ...pointList(map.clusters[cluster].name, members, map, handlers));
    chart.feature(members, undefined);
  } else {
    list.replaceChildren(...overview(map, handlers));
    chart.feature(undefined, undefined);
  }
  search.value = state.words;
  if (hadFocus) list.focus();
}

function goBack(): void {
  if (state.chosen !== undefined) return choose({ chosen: undefined });
  chart.look(WHOLE_MAP);
  choose({ words: "", cluster: undefined });
}

function start(): void {
  const tools = element(
    "div",
    { class: "tools floating" },
    button({ class: "tool", "aria-label": "Zoom out" }, () => chart.zoomBy(1 / ZOOM_STEP), "−"),
    button({ class: "tool", "aria-label": "Zoom in" }, () => chart.zoomBy(ZOOM_STEP), "+"),
    button({ class: "tool" }, () => chart.look(WHOLE_MAP), "Fit"),
  );
  find("#content").append(element("div", { class: "map" }, chart.area, tools, element("aside", {}, search, list)));
  chart.viewpoint = state.viewpoint;
  search.addEventListener("input", () => choose({ words: search.value, chosen: undefined }));
  chart.area.addEventListener("click", ({ target }) => {
    const { point, cluster } = (target as SVGElement).dataset;
    if (point !== undefined) choose({ chosen: addressOf(map.points[Number(point)]) });
    else if (cluster !== undefined) handlers.chooseCluster(Number(cluster));
    else if (target !== chart.area) choose({ chosen: undefined, cluster: undefined });
  });
  chart.area.addEventListener("dblclick", ({ target }) => {
    const { point } = (target as SVGElement).dataset;
    if (point !== undefined) handlers.act("open", Number(point));
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") goBack();
  });
}

onContent<MapContent>((content) => {
  map = content;
  if (!chart.area.isConnected) start();
  chart.show(map);
  choose({});
});
