import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Work } from "../workflow/work";

export interface Circle {
  x: number;
  y: number;
  radius: number;
}

/** Between two positions in a list. */
export interface MapLink {
  a: number;
  b: number;
  score: number;
}

/** The room that a point takes, in the units that d3's forces are tuned to. */
export const POINT_ROOM = 6;
const TICKS = 120;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Places circles around the origin without overlap, linked ones close together. The same input gives the same places. */
export function* placedCircles(radii: number[], links: MapLink[]): Work<Circle[]> {
  let area = 0;
  const circles = radii.map((radius, index) => {
    const distance = index === 0 ? 0 : 1.2 * Math.sqrt(area);
    area += radius ** 2;
    return { radius, x: distance * Math.cos(index * GOLDEN_ANGLE), y: distance * Math.sin(index * GOLDEN_ANGLE) };
  });
  const springs = links.map(({ a, b, score }) => ({
    source: a,
    target: b,
    length: radii[a] + radii[b] + 4 * POINT_ROOM * (1 - score),
  }));
  const simulation = forceSimulation(circles)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .force(
      "links",
      forceLink(springs).distance(({ length }) => length),
    )
    .force("charge", forceManyBody().strength(-2 * POINT_ROOM))
    .force("x", forceX().strength(0.15))
    .force("y", forceY().strength(0.15))
    .force("collide", forceCollide<Circle>(({ radius }) => 1.05 * radius).iterations(2));
  for (let tick = 0; tick < TICKS; tick++) {
    simulation.tick();
    yield;
  }
  return centred(circles, stretchWithoutOverlap(circles));
}

/** Collisions are only forces, which can leave a slight overlap. */
function stretchWithoutOverlap(circles: Circle[]): number {
  let stretch = 1;
  for (const [index, a] of circles.entries()) {
    for (const b of circles.slice(0, index)) {
      stretch = Math.max(stretch, (a.radius + b.radius) / Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2));
    }
  }
  return stretch;
}

function centred(circles: Circle[], stretch: number): Circle[] {
  const middle = (axis: "x" | "y"): number =>
    (Math.min(...circles.map((circle) => stretch * circle[axis] - circle.radius)) +
      Math.max(...circles.map((circle) => stretch * circle[axis] + circle.radius))) /
    2;
  const [middleX, middleY] = [middle("x"), middle("y")];
  return circles.map(({ x, y, radius }) => ({ x: stretch * x - middleX, y: stretch * y - middleY, radius }));
}
