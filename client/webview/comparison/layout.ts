// Where everything in a scene goes, in pixels at 100%.
import type { SideName } from "../../../server/src/lsp/protocol";
import { BOX_GAP, drawLayered, type LayeredDrawing } from "../layout/layered";
import { linesOf, type Line, type Slot } from "./lines";
import { isRow, type Scene } from "./scene";

export interface Layout {
  width: number;
  height: number;
  /** By position in the scene. */
  boxes: Frame[];
  /** Where a step without a partner would be on the other side. */
  holes: Frame[];
  levels: { level: number; top: number; bottom: number }[];
  /** For each wire, the lines that it passes between its ends, from the top. */
  lanes: Passage[][];
}

interface Passage {
  x: number;
  top: number;
  bottom: number;
}

/** `x` is the centre. */
export interface Frame extends Passage {
  width: number;
}

/** Between the two graphs, for the rows' scores. */
const MIDDLE = 62;
const MARGIN = 20;
const BOX = { leastWidth: 118, mostWidth: 176, height: 48, smallHeight: 32 };
const LINE_GAP = 30;
const LEVEL_GAP = 38;
/** Lines are wrapped to fit the window, but with fewer boxes in each a graph no longer looks like one. */
const LEAST_COLUMNS = 2;
/** A picture that is shrunk a little reads better than one with a column less. */
const OVERFILL = 1.12;
/** With this share of the boxes in pairs, both sides get one layout, so that only the differences look different. */
const MIRRORED_SHARE = 0.7;
const SIDES = ["a", "b"] as const;

export function layOut(scene: Scene, roomAcross: number): Layout {
  const room = (roomAcross - MIDDLE) / 2 - MARGIN;
  const paired = scene.boxes.filter(
    ({ partner, level }) => partner !== undefined && scene.boxes[partner].level === level,
  );
  const mirrored = paired.length >= MIRRORED_SHARE * scene.boxes.length;
  const columns = Math.max(LEAST_COLUMNS, Math.floor((room * OVERFILL) / (BOX.leastWidth + BOX_GAP)));
  const lines = linesOf(scene, columns, mirrored);
  const slotsOn = ({ slots }: Line, side: SideName): Slot[] => slots.filter((slot) => mirrored || side in slot);
  const fullest = lines.reduce((most, line) => Math.max(most, ...SIDES.map((side) => slotsOn(line, side).length)), 1);
  const boxWidth = Math.round(Math.max(BOX.leastWidth, Math.min(BOX.mostWidth, room / (fullest + 0.3) - BOX_GAP)));

  const places = new Map(
    lines.flatMap(({ slots }, line) =>
      slots.flatMap((slot) => boxesIn(slot).map((box) => [box, { line, slot }] as const)),
    ),
  );
  const placeOf = (box: number): { line: number; slot: Slot } => places.get(box) as { line: number; slot: Slot };
  const links = scene.wires.map(({ source, target, status }, wire) => {
    const [upper, lower] = [placeOf(source), placeOf(target)].sort((left, right) => left.line - right.line);
    const apart = status === "lost" || status === "added" || placeOf(source) !== upper;
    return {
      wire,
      side: scene.boxes[source].side,
      upper: nameOf(upper.slot),
      lower: nameOf(lower.slot),
      apart,
      line: upper.line,
    };
  });
  const linksOn = (side: SideName): typeof links => links.filter((link) => mirrored || link.side === side);
  const draw = (side: SideName): LayeredDrawing =>
    drawLayered({ lines: lines.map((line) => slotsOn(line, side).map(nameOf)), boxWidth, links: linksOn(side) }, room);
  const a = draw("a");
  const drawings = { a, b: mirrored ? a : draw("b") };

  const sideWidth = Math.max(drawings.a.width, drawings.b.width);
  const leftOf = (side: SideName): number =>
    MARGIN + (side === "b" ? sideWidth + MIDDLE : 0) + (sideWidth - drawings[side].width) / 2;
  const { spans, levels, height } = stack(lines);
  const layout: Layout = { width: 2 * (sideWidth + MARGIN) + MIDDLE, height, boxes: [], holes: [], levels, lanes: [] };
  for (const side of SIDES) {
    lines.forEach((line, index) => {
      for (const slot of slotsOn(line, side)) {
        const x = leftOf(side) + (drawings[side].centres.get(nameOf(slot)) as number);
        const frame = { x, width: boxWidth, ...spans[index] };
        if (slot[side] !== undefined) layout.boxes[slot[side]] = frame;
        else if (isRow(line.level)) layout.holes.push(frame);
      }
    });
    linksOn(side).forEach((link, index) => {
      if (link.side !== side) return;
      const lane = drawings[side].lanes[index];
      layout.lanes[link.wire] = lane.map((x, step) => ({ x: leftOf(side) + x, ...spans[link.line + 1 + step] }));
    });
  }
  return layout;
}

const boxesIn = (slot: Slot): number[] => SIDES.flatMap((side) => slot[side] ?? []);
const nameOf = (slot: Slot): number => boxesIn(slot)[0];

function stack(lines: Line[]): Pick<Layout, "levels" | "height"> & { spans: { top: number; bottom: number }[] } {
  const levels: Layout["levels"] = [];
  let bottom = -LEVEL_GAP / 2;
  const spans = lines.map(({ level }) => {
    const continued = levels.at(-1)?.level === level;
    const top = bottom + (continued ? LINE_GAP : LEVEL_GAP);
    bottom = top + (isRow(level) ? BOX.height : BOX.smallHeight);
    if (continued) levels[levels.length - 1].bottom = bottom;
    else levels.push({ level, top, bottom });
    return { top, bottom };
  });
  return { spans, levels, height: bottom + LEVEL_GAP };
}
