// The SVG paths of wires and of the lines that join partners.
import { groupBy } from "../group-by";
import type { Frame, Layout } from "./layout";
import type { Scene } from "./scene";

export interface WirePath {
  path: string;
  /** A point on it, just before its target, for a mark. */
  mark: { x: number; y: number };
}

const ARROW_LENGTH = 5;
const MOST_PORT_GAP = 14;
const JOIN = { inset: 10, drop: 5, depth: 11, radius: 4 };

export function wirePaths({ wires }: Scene, { boxes, lanes }: Layout): WirePath[] {
  const routes = wires.map(({ source, target }, wire) => {
    const upwards = boxes[source].top > boxes[target].top;
    const [upper, lower] = upwards ? [boxes[target], boxes[source]] : [boxes[source], boxes[target]];
    return { upper, lower, upwards, lane: lanes[wire], start: 0, end: 0 };
  });
  for (const [frame, leaving] of groupBy(routes, (route) => route.upper)) {
    const ports = portsOf(
      frame,
      leaving.map(({ lane, lower }) => (lane[0] ?? lower).x),
    );
    leaving.forEach((route, index) => (route.start = ports[index]));
  }
  for (const [frame, arriving] of groupBy(routes, (route) => route.lower)) {
    const ports = portsOf(
      frame,
      arriving.map(({ lane, start }) => lane.at(-1)?.x ?? start),
    );
    arriving.forEach((route, index) => (route.end = ports[index]));
  }
  return routes.map(({ upper, lower, upwards, lane, start, end }) => {
    const passed = lane.flatMap(({ x, top, bottom }) => [
      { x, y: top },
      { x, y: bottom },
    ]);
    const points = [{ x: start, y: upper.bottom }, ...passed, { x: end, y: lower.top }];
    if (upwards) points.reverse();
    const [before, last] = points.slice(-2);
    last.y += upwards ? ARROW_LENGTH : -ARROW_LENGTH;
    const pieces = points.map(({ x, y }, index) => {
      if (index === 0) return `M${x} ${y}`;
      const from = points[index - 1];
      const middle = (from.y + y) / 2;
      return from.x === x ? `V${y}` : `C${from.x} ${middle} ${x} ${middle} ${x} ${y}`;
    });
    return { path: pieces.join(""), mark: { x: (before.x + last.x) / 2, y: (before.y + last.y) / 2 } };
  });
}

/** By the box of A. Partners on one line are joined beneath it, each pair at a depth of its own. */
export function joinPaths(scene: Scene, { boxes, holes }: Layout): Map<number, string> {
  const lines = groupBy([...boxes, ...holes], (frame) => frame.top);
  const pairs = scene.boxes.flatMap(({ side, partner }, box) =>
    side === "a" && partner !== undefined ? { box, a: boxes[box], b: boxes[partner] } : [],
  );
  const paths = new Map<number, string>();
  for (const [top, onLine] of groupBy(pairs, ({ a }) => a.top)) {
    onLine.sort((left, right) => right.a.x - left.a.x);
    onLine.forEach(({ box, a, b }, index) => {
      const [from, to] = [a.x + a.width / 2, b.x - b.width / 2];
      const direct = b.top !== top || !lines.get(top)?.some(({ x }) => x > a.x && x < b.x);
      const depth = JOIN.drop + (JOIN.depth * index) / Math.max(2, onLine.length - 1);
      paths.set(box, direct ? across(from, middleOf(a), to, middleOf(b)) : beneath(from, to, a.bottom, depth));
    });
  }
  return paths;
}

const middleOf = ({ top, bottom }: Frame): number => (top + bottom) / 2;

function across(fromX: number, fromY: number, toX: number, toY: number): string {
  const middle = (fromX + toX) / 2;
  return `M${fromX} ${fromY}C${middle} ${fromY} ${middle} ${toY} ${toX} ${toY}`;
}

function beneath(from: number, to: number, y: number, depth: number): string {
  const { inset, radius } = JOIN;
  const down = `M${from - inset} ${y}v${depth - radius}q0 ${radius} ${radius} ${radius}`;
  return `${down}H${to + inset - radius}q${radius} 0 ${radius} ${-radius}V${y}`;
}

/** Wires meet a box's edge in the order in which they come, and those of one lane at one point. */
function portsOf({ x, width }: Frame, headings: number[]): number[] {
  const distinct = [...new Set(headings)].sort((left, right) => left - right);
  const gap = Math.min(MOST_PORT_GAP, (width * 0.6) / distinct.length);
  return headings.map((heading) => x + gap * (distinct.indexOf(heading) - (distinct.length - 1) / 2));
}
