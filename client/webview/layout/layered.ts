// Layered graph drawing after Sugiyama, for boxes whose lines are given. Layout libraries choose the lines themselves,
// which would tear the aligned layers apart.
import type { Item } from "./item";
import { spread } from "./spread";
import { straighten } from "./straighten";

interface LayeredGraph {
  /** Each line's boxes, by number, in a first order. */
  lines: number[][];
  boxWidth: number;
  /** Each leads to a later line. One that is `apart` shares its lane with no other. */
  links: { upper: number; lower: number; apart: boolean }[];
}

export interface LayeredDrawing {
  width: number;
  /** The centre of each box. */
  centres: Map<number, number>;
  /** For each link, where it crosses the lines between its ends. */
  lanes: number[][];
}

export const BOX_GAP = 16;
const LANE_GAP = 5;
const ORDERING_SWEEPS = 8;
const PLACING_SWEEPS = 12;
/** A lane follows its own next piece this much more than anything else does, which keeps long links straight. */
const LANE_STIFFNESS = 6;
/** Ordering more pieces of lanes than this takes seconds. Further links are drawn straight, behind the boxes. */
const MAX_LANE_PIECES = 60_000;

export function drawLayered(graph: LayeredGraph, leastWidth: number): LayeredDrawing {
  const { lines, routes } = withLanes(graph);
  const distance = (left: Item, right: Item): number => {
    const boxes = Number(left.box !== undefined) + Number(right.box !== undefined);
    return [LANE_GAP, (graph.boxWidth + BOX_GAP) / 2, graph.boxWidth + BOX_GAP][boxes];
  };
  const margin = (item: Item): number => (item.box === undefined ? LANE_GAP : graph.boxWidth / 2);
  const offsetsOf = (line: Item[]): number[] => {
    let offset = 0;
    return line.map((item, index) => (offset += index > 0 ? distance(line[index - 1], item) : margin(item)));
  };
  const widthOf = (line: Item[]): number => (offsetsOf(line).at(-1) ?? 0) + margin(line[line.length - 1]);
  const filled = lines.filter((line) => line.length > 0);
  const place = (line: Item[], width: number, wishes: { at: number; weight: number }[]): void => {
    spread(wishes, offsetsOf(line), width - widthOf(line)).forEach((x, index) => (line[index].x = x));
  };

  reduceCrossings(filled, (line) => {
    const half = widthOf(line) / 2;
    offsetsOf(line).forEach((offset, index) => (line[index].x = offset - half));
  });
  const width = filled.reduce((widest, line) => Math.max(widest, widthOf(line)), leastWidth);
  for (const item of filled.flat()) item.x += width / 2;
  for (let sweep = 0; sweep < PLACING_SWEEPS; sweep++) {
    for (const line of sweep % 2 === 0 ? filled : filled.toReversed()) place(line, width, line.map(wishOf));
  }
  straighten(filled, (line, index) => {
    const [left, item, right] = [line[index - 1], line[index], line[index + 1]];
    return [
      left ? left.x + distance(left, item) : margin(item),
      right ? right.x - distance(item, right) : width - margin(item),
    ];
  });

  const boxes = filled.flat().flatMap(({ box, x }) => (box === undefined ? [] : [[box, x] as const]));
  return { width, centres: new Map(boxes), lanes: routes.map((route) => route.map((item) => item.x)) };
}

/** Links that fan out of one box, or into one, share a lane: forty reports that feed one summary need only one. */
function withLanes(graph: LayeredGraph): { lines: Item[][]; routes: Item[][] } {
  const boxes = new Map<number, { item: Item; line: number; fanIn: number; fanOut: number }>();
  const lines = graph.lines.map((numbers, line) =>
    numbers.map((box) => {
      const item: Item = { box, x: 0, above: [], below: [] };
      boxes.set(box, { item, line, fanIn: 0, fanOut: 0 });
      return item;
    }),
  );
  const links = graph.links.map((link) => {
    const [upper, lower] = [boxes.get(link.upper), boxes.get(link.lower)];
    if (!upper || !lower) throw new RangeError("A link ends in no line.");
    upper.fanOut++;
    lower.fanIn++;
    return { link, upper, lower };
  });

  const pieces = new Map<string, Item>();
  const routes = links.map(({ link, upper, lower }) => {
    if (pieces.size > MAX_LANE_PIECES) return [];
    const shared = upper.fanOut >= lower.fanIn ? `from ${link.upper}` : `to ${link.lower}`;
    const lane = link.apart ? `${link.upper} to ${link.lower}` : shared;
    const route: Item[] = [];
    for (let line = upper.line + 1; line < lower.line; line++) {
      let piece = pieces.get(`${lane} at ${line}`);
      if (!piece) {
        piece = { x: 0, above: [], below: [] };
        pieces.set(`${lane} at ${line}`, piece);
        lines[line].push(piece);
      }
      route.push(piece);
    }
    [...route, lower.item].reduce(connect, upper.item);
    return route;
  });
  return { lines, routes };
}

function connect(upper: Item, lower: Item): Item {
  if (!upper.below.includes(lower)) {
    upper.below.push(lower);
    lower.above.push(upper);
  }
  return lower;
}

/** Sorts each line by where its neighbours are, downwards and upwards in turn, and keeps the best order seen. */
function reduceCrossings(lines: Item[][], pack: (line: Item[]) => void): void {
  lines.forEach(pack);
  let best = { crossings: Infinity, lines };
  for (let sweep = 0; sweep < ORDERING_SWEEPS && best.crossings > 0; sweep++) {
    const downwards = sweep % 2 === 0;
    for (const line of downwards ? lines : lines.toReversed()) {
      for (const item of line) {
        const neighbours = downwards ? item.above : item.below;
        if (neighbours.length > 0) item.x = neighbours.reduce((sum, { x }) => sum + x, 0) / neighbours.length;
      }
      pack(line.sort((left, right) => left.x - right.x));
    }
    const crossings = lines.reduce((sum, line) => sum + crossingsBelow(line), 0);
    if (crossings < best.crossings) best = { crossings, lines: lines.map((line) => [...line]) };
  }
  best.lines.forEach((line, index) => pack((lines[index] = line)));
}

/** Counts the swaps of an insertion sort, which is quick since the ends are nearly in order. */
function crossingsBelow(line: Item[]): number {
  const ends = line.flatMap((item) => item.below.map(({ x }) => x).sort((left, right) => left - right));
  let crossings = 0;
  for (let next = 1; next < ends.length; next++) {
    for (let at = next; at > 0 && ends[at - 1] > ends[at]; at--, crossings++) {
      [ends[at - 1], ends[at]] = [ends[at], ends[at - 1]];
    }
  }
  return crossings;
}

function wishOf(item: Item): { at: number; weight: number } {
  // Its own place counts a little, so that a box without links stays where it is.
  let weight = 0.01;
  let sum = item.x * weight;
  for (const neighbour of [...item.above, ...item.below]) {
    const pull = item.box === undefined && neighbour.box === undefined ? LANE_STIFFNESS : 1;
    weight += pull;
    sum += pull * neighbour.x;
  }
  return { at: sum / weight, weight };
}
