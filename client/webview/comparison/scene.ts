// What is on show: the picture's nodes and wires after folding, each box on its level.
import type { Picture, PictureWire, SideName } from "../../../server/src/lsp/protocol";
import { groupBy } from "../group-by";

export interface Scene {
  boxes: Box[];
  /** Between positions in `boxes`. */
  wires: PictureWire[];
}

export interface Box {
  side: SideName;
  /** The node that it shows. A box without one stands for unchanged nodes. */
  node?: number;
  /** The nodes that are folded into it. */
  hidden: number[];
  /** Row `r` of the alignment is level `2r + 1`. Nodes that are in no layer take the levels in between. */
  level: number;
  /** Set if it stands for all the levels up to this one. */
  lastLevel?: number;
  partner?: number;
}

export interface Folding {
  subworkflows: ReadonlySet<number>;
  unchanged: boolean;
  /** Nodes that stay on show although they are unchanged. */
  opened: ReadonlySet<number>;
}

/** A fold takes the room of a box, so it saves nothing for fewer. */
const LEAST_FOLDED = 3;
const UNPLACED = -1;

export function sceneOf(picture: Picture, folding: Folding): Scene {
  const scene = foldSubworkflows(picture, folding);
  placeBetweenRows(scene);
  return folding.unchanged ? foldUnchanged(picture, scene, folding.opened) : scene;
}

/** The picture as the measure sees it: joined by what was scored against what, with nothing marked as a change. */
export function asScored(picture: Picture): Picture {
  const nodes = picture.nodes.map((node) => ({
    ...node,
    partner: node.role === "subworkflow" ? node.partner : node.counterpart,
    changed: node.role !== "port" && (node.changed || (node.score ?? 1) < 1),
  }));
  return { ...picture, nodes, wires: picture.wires.map((wire) => ({ ...wire, status: "same" })) };
}

export const levelOfRow = (row: number): number => 2 * row + 1;
export const isRow = (level: number): boolean => level % 2 === 1;

/** The subworkflows around a node, innermost first. */
export function ancestorsOf({ nodes }: Picture, node: number): number[] {
  const ancestors = [];
  for (let at = nodes[node].parent; at !== undefined; at = nodes[at].parent) ancestors.push(at);
  return ancestors;
}

function foldSubworkflows(picture: Picture, folding: Folding): Scene {
  const { nodes } = picture;
  const boxes: Box[] = [];
  const boxOf = new Map<number, number>();
  const marked = picture.wires.filter(({ status }) => status !== "same" && status !== "unmatched");
  const ends = marked.flatMap(({ source, target }) => [source, target]);
  const wanted = new Set([...folding.opened, ...ends, ...ends.flatMap((node) => nodes[node].partner ?? [])]);
  nodes.forEach(({ side, role, changed }, node) => {
    const shown = ancestorsOf(picture, node).findLast((outer) => folding.subworkflows.has(outer)) ?? node;
    const passedOver = role === "port" ? !changed && !wanted.has(node) : role === "subworkflow";
    if (shown === node && passedOver) return;
    if (!boxOf.has(shown)) boxOf.set(shown, boxes.push({ side, node: shown, hidden: [], level: UNPLACED }) - 1);
    const box = boxOf.get(shown) as number;
    boxOf.set(node, box);
    if (shown !== node) boxes[box].hidden.push(node);
    const row = nodes[node].row;
    if (row === undefined) return;
    boxes[box].level = Math.min(boxes[box].level === UNPLACED ? Infinity : boxes[box].level, levelOfRow(row));
  });
  for (const box of boxes) {
    const partner = nodes[box.node as number].partner;
    const other = partner === undefined ? undefined : boxOf.get(partner);
    if (other !== undefined && boxes[other].node === partner) box.partner = other;
  }
  const scene = { boxes, wires: redirected(throughPorts(picture.wires, boxOf), (node) => boxOf.get(node)) };
  lowerSubworkflows(picture, scene);
  return scene;
}

/** A subworkflow's ports only pass data on, so wires are drawn straight through those that have no box. */
function throughPorts(wires: PictureWire[], shown: Map<number, number>): PictureWire[] {
  const leaving = groupBy(wires, (wire) => wire.source);
  return wires.flatMap((first) => {
    if (!shown.has(first.source)) return [];
    const ends = new Set([first]);
    for (const { target } of ends) if (!shown.has(target)) leaving.get(target)?.forEach((next) => ends.add(next));
    return [...ends].map(({ target }) => ({ ...first, target }));
  });
}

/** A folded subworkflow goes below what feeds it, as far as its own rows reach, so that few wires lead upwards. */
function lowerSubworkflows({ nodes }: Picture, { boxes, wires }: Scene): void {
  const arriving = groupBy(wires, (wire) => wire.target);
  const folded = [...boxes.entries()].filter(([, box]) => box.hidden.length > 0 && box.level !== UNPLACED);
  for (const [index, box] of folded.sort(([, left], [, right]) => left.level - right.level)) {
    const last = box.hidden.reduce((level, node) => Math.max(level, levelOfRow(nodes[node].row ?? 0)), box.level);
    for (const { source } of arriving.get(index) ?? []) {
      box.level = Math.max(box.level, Math.min(last, boxes[source].level + 2));
    }
  }
}

/** An input goes just above the first step that it feeds, and an output just below the last one that feeds it. */
function placeBetweenRows({ boxes, wires }: Scene): void {
  const floating = new Set([...boxes.keys()].filter((box) => boxes[box].level === UNPLACED));
  const byLevel = [...boxes.keys()].filter((box) => !floating.has(box)).sort((a, b) => boxes[a].level - boxes[b].level);
  const flood = (starts: number[], from: "source" | "target", to: "source" | "target", step: number): void => {
    const next = groupBy(wires, (wire) => wire[from]);
    for (const start of starts) {
      const reached = [start];
      for (const box of reached) {
        for (const wire of next.get(box) ?? []) {
          if (boxes[wire[to]].level !== UNPLACED) continue;
          boxes[wire[to]].level = boxes[start].level + (isRow(boxes[start].level) ? step : 0);
          reached.push(wire[to]);
        }
      }
    }
  };
  flood(byLevel.toReversed(), "source", "target", 1);
  const placed = [...boxes.keys()].filter((box) => boxes[box].level !== UNPLACED);
  const fed = new Set(placed);
  flood(
    placed.sort((a, b) => boxes[a].level - boxes[b].level),
    "target",
    "source",
    -1,
  );
  for (const box of boxes) {
    if (box.level === UNPLACED) box.level = Math.max(0, boxes[box.partner ?? -1]?.level ?? 0);
  }
  for (const index of floating) {
    const box = boxes[index];
    if (box.partner === undefined || !floating.has(box.partner) || fed.has(index) !== fed.has(box.partner)) continue;
    box.level = (fed.has(index) ? Math.max : Math.min)(box.level, boxes[box.partner].level);
  }
}

/** Each run of levels without a change becomes one box a side, as do the unchanged boxes of any other level. */
function foldUnchanged({ nodes }: Picture, { boxes, wires }: Scene, opened: ReadonlySet<number>): Scene {
  const rewired = new Set(wires.filter((wire) => wire.status !== "same").flatMap((wire) => [wire.source, wire.target]));
  const isCalm = (box: number, node = boxes[box].node as number): boolean =>
    !rewired.has(box) && !nodes[node].changed && !opened.has(node);
  const isQuiet = (box: number, { partner, level } = boxes[box]): boolean =>
    partner !== undefined && boxes[partner].level === level && isCalm(box) && isCalm(partner);

  const groups: { members: number[]; whole: boolean }[] = [];
  for (const [, members] of [...groupBy([...boxes.keys()], (box) => boxes[box].level)].sort(([a], [b]) => a - b)) {
    const quiet = members.filter((box) => isQuiet(box));
    const whole = quiet.length === members.length;
    const last = groups.at(-1);
    if (whole && last?.whole) last.members.push(...quiet);
    else groups.push({ members: quiet, whole });
  }

  const folded: Box[] = [];
  const boxOf = new Map<number, number>();
  for (const { members, whole } of groups.filter((group) => group.members.length >= 2 * LEAST_FOLDED)) {
    const first = folded.length;
    const levels = {
      level: boxes[members[0]].level,
      lastLevel: whole ? boxes[members[members.length - 1]].level : undefined,
    };
    folded.push(
      { side: "a", hidden: [], partner: first + 1, ...levels },
      { side: "b", hidden: [], partner: first, ...levels },
    );
    for (const member of members) {
      const fold = first + Number(boxes[member].side === "b");
      boxOf.set(member, fold);
      folded[fold].hidden.push(boxes[member].node as number, ...boxes[member].hidden);
    }
  }
  const kept = [...boxes.keys()].filter((box) => !boxOf.has(box));
  kept.forEach((box, index) => boxOf.set(box, folded.length + index));
  for (const { partner, ...box } of kept.map((index) => boxes[index])) {
    folded.push({ ...box, partner: partner === undefined ? undefined : boxOf.get(partner) });
  }
  return { boxes: folded, wires: redirected(wires, (box) => boxOf.get(box)) };
}

/** Wires that come to have the same ends and status are drawn once, and those within one box not at all. */
function redirected(wires: PictureWire[], boxOf: (end: number) => number | undefined): PictureWire[] {
  const distinct = new Map<string, PictureWire>();
  for (const wire of wires) {
    const [source, target] = [boxOf(wire.source), boxOf(wire.target)];
    if (source === undefined || target === undefined || source === target) continue;
    distinct.set(`${source} ${target} ${wire.status}`, { ...wire, source, target });
  }
  return [...distinct.values()];
}
