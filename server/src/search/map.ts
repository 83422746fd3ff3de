import { hash } from "node:crypto";
import { Collection } from "../similarity/collection";
import type { MeasureOptions } from "../similarity/options";
import type { Entry } from "../workflow/entry";
import { inChunks, type Work } from "../workflow/work";
import { bestEntries } from "./best";
import { clustersOf } from "./map-clusters";
import { placedCircles, POINT_ROOM, type Circle, type MapLink } from "./map-layout";
import { searchOptions } from "./options";
import { candidatesOf, prepareSearch } from "./search";
import { namedWorkflow, type NamedWorkflow } from "./steps";

export type { MapLink };

/** A picture of a collection, on which similar workflows lie close together. Lengths and positions are from 0 to 1. */
export interface SimilarityMap {
  points: MapPoint[];
  /** Largest first, but those without a link last. Their circles do not overlap. */
  clusters: MapCluster[];
  /** From each point to its nearest few, by position in `points`. */
  links: MapLink[];
  /** Points of this radius do not overlap. */
  pointRadius: number;
  /** How many workflows there are. If the points and their copies are fewer, the map shows a sample. */
  workflows: number;
}

export interface MapPoint extends NamedWorkflow {
  x: number;
  y: number;
  /** A position in `clusters`. */
  cluster: number;
  /** How many more files the point stands for, which have the same title, steps and wiring. */
  copies: number;
}

export interface MapCluster extends Circle {
  /** The words or tools that set it apart. */
  name: string;
  /** How many points it has. */
  size: number;
}

/** More points cannot be told apart on a screen, and each costs a search. */
export const MAX_MAP_POINTS = 1000;
const NEIGHBOURS = 4;
/** Below this score, workflows have next to nothing in common. */
const WEAKEST_LINK = 0.15;
/** The share of its room that a point fills. */
const POINT_FILL = 0.7;

export function* similarityMap(collection: Collection, options: MeasureOptions): Work<SimilarityMap> {
  const shown = yield* shownWorkflows(collection);
  const entries = shown.map(({ entry }) => entry);
  const links = yield* nearestLinks(new Collection(entries, collection), options);
  const clusters = yield* clustersOf(entries, links);

  const places = new Array<{ cluster: number; member: number }>(entries.length);
  clusters.forEach(({ members }, cluster) => members.forEach((point, member) => (places[point] = { cluster, member })));
  const insides: Circle[][] = [];
  for (const [cluster, { members }] of clusters.entries()) {
    const within = links
      .filter(({ a, b }) => places[a].cluster === cluster && places[b].cluster === cluster)
      .map(({ a, b, score }) => ({ a: places[a].member, b: places[b].member, score }));
    insides.push(
      yield* placedCircles(
        members.map(() => POINT_ROOM),
        within,
      ),
    );
  }
  const between = links
    .map(({ a, b, score }) => ({ a: places[a].cluster, b: places[b].cluster, score }))
    .filter(({ a, b }) => a !== b);
  const radii = insides.map((inside) => Math.max(...inside.map(({ x, y }) => Math.hypot(x, y))) + 2 * POINT_ROOM);
  // The room around each circle is for its name.
  const outsides = yield* placedCircles(
    radii.map((radius) => radius + 2 * POINT_ROOM),
    between,
  );

  const width = 2 * Math.max(1, ...outsides.map(({ x, y, radius }) => Math.max(Math.abs(x), Math.abs(y)) + radius));
  const scaled = (x: number, y: number): { x: number; y: number } => ({ x: x / width + 0.5, y: y / width + 0.5 });
  return {
    points: shown.map(({ entry, copies }, point) => {
      const { cluster, member } = places[point];
      const [centre, offset] = [outsides[cluster], insides[cluster][member]];
      return { ...namedWorkflow(entry), ...scaled(centre.x + offset.x, centre.y + offset.y), cluster, copies };
    }),
    clusters: clusters.map(({ name, members }, cluster) => ({
      name,
      size: members.length,
      ...scaled(outsides[cluster].x, outsides[cluster].y),
      radius: radii[cluster] / width,
    })),
    links,
    pointRadius: (POINT_FILL * POINT_ROOM) / width,
    workflows: (yield* candidatesOf(collection)).files.length,
  };
}

/** The first file of each set of copies. Their digests draw the sample, so that it stays as files come and go. */
function* shownWorkflows(collection: Collection): Work<{ entry: Entry; copies: number }[]> {
  const { entries } = collection;
  const { files } = yield* candidatesOf(collection);
  const forms = new Map<number, { first: number; copies: number }>();
  const lots = new Float64Array(entries.length);
  yield* inChunks(files.length, 256, (from, to) => {
    for (const file of files.subarray(from, to)) {
      const { title, labels, operations, links, path } = entries[file];
      const digest = hash("sha1", JSON.stringify([title, labels, operations, links]), "buffer");
      const lot = (1 + digest.readUIntBE(0, 6)) / 2 ** 48;
      const form = forms.get(lot) ?? { first: file, copies: -1 };
      lots[form.first] = 0;
      if (path < entries[form.first].path) form.first = file;
      lots[form.first] = lot;
      form.copies++;
      forms.set(lot, form);
    }
  });
  const drawn = yield* bestEntries(collection, lots, MAX_MAP_POINTS);
  return drawn.map(({ entry, candidate }) => ({ entry, copies: forms.get(lots[candidate])?.copies ?? 0 }));
}

/** A pair is linked once, by the higher of its two scores, since a measure need not be symmetric. */
function* nearestLinks(shown: Collection, options: MeasureOptions): Work<MapLink[]> {
  const nearestTo = yield* prepareSearch(shown, { ...searchOptions(options), top: NEIGHBOURS, filter: undefined });
  const links = new Map<string, MapLink>();
  for (const [point, entry] of shown.entries.entries()) {
    for (const { candidate, score } of (yield* nearestTo(entry)).ranked) {
      const [a, b] = [Math.min(point, candidate), Math.max(point, candidate)];
      if (score >= (links.get(`${a} ${b}`)?.score ?? WEAKEST_LINK)) links.set(`${a} ${b}`, { a, b, score });
    }
    yield;
  }
  return [...links.values()];
}
