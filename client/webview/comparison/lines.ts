// Deals a scene's boxes into lines. A level takes several if it is too wide, or if wires run within it.
import { groupBy } from "../group-by";
import type { Scene } from "./scene";

export interface Line {
  level: number;
  slots: Slot[];
}

/** A box, with its partner if that is on the same level. */
export interface Slot {
  a?: number;
  b?: number;
}

interface Placed extends Slot {
  level: number;
  /** The longest chain of wires that leads to it within its level. */
  depth: number;
  /** From 0 on the left to 1 on the right. */
  place: number;
  sources: Placed[];
  targets: Placed[];
}

const SWEEPS = 5;

/** With `mirrored`, a box without a partner also takes a place on the other side. */
export function linesOf(scene: Scene, columns: number, mirrored: boolean): Line[] {
  const slots = slotsOf(scene);
  findDepths(slots);
  const ordered = slots.toSorted((left, right) => left.level - right.level || left.depth - right.depth);
  const tiers = [...groupBy(ordered, ({ level, depth }) => `${level} ${depth}`).values()];
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    const downwards = sweep % 2 === 1;
    for (const tier of downwards ? tiers : tiers.toReversed()) {
      for (const slot of tier) {
        const neighbours = downwards ? slot.sources : slot.targets;
        if (sweep === 0 || neighbours.length === 0) continue;
        slot.place = neighbours.reduce((sum, { place }) => sum + place, 0) / neighbours.length;
      }
      tier.sort((left, right) => left.place - right.place);
      tier.forEach((slot, index) => (slot.place = (index + 0.5) / tier.length));
    }
  }
  return tiers.flatMap((tier) => wrap(tier, columns, mirrored).map((line) => ({ level: tier[0].level, slots: line })));
}

function slotsOf({ boxes, wires }: Scene): Placed[] {
  const slotOf: Placed[] = [];
  boxes.forEach(({ side, level, partner = Infinity }, box) => {
    const shared = partner < box && boxes[partner].level === level;
    slotOf[box] = shared ? slotOf[partner] : { level, depth: 0, place: 0, sources: [], targets: [] };
    slotOf[box][side] = box;
  });
  for (const { source, target } of wires) {
    slotOf[source].targets.push(slotOf[target]);
    slotOf[target].sources.push(slotOf[source]);
  }
  return [...new Set(slotOf)];
}

/** Takes the slots in the order of their wires. A loop is cut where it is first met. */
function findDepths(slots: Placed[]): void {
  const within = (slot: Placed, others: Placed[]): Placed[] => others.filter(({ level }) => level === slot.level);
  const waiting = new Map(slots.map((slot) => [slot, within(slot, slot.sources).length]));
  for (const start of [...slots.filter((slot) => waiting.get(slot) === 0), ...slots]) {
    const ready = waiting.delete(start) ? [start] : [];
    for (const slot of ready) {
      for (const target of within(slot, slot.targets)) {
        const count = waiting.get(target);
        if (count === undefined) continue;
        target.depth = Math.max(target.depth, slot.depth + 1);
        if (count > 1) waiting.set(target, count - 1);
        else if (waiting.delete(target)) ready.push(target);
      }
    }
  }
}

/** Deals like cards, so that every line reaches from left to right and a chain of steps keeps its column. */
function wrap(tier: Placed[], columns: number, mirrored: boolean): Slot[][] {
  const sidesOf = (slot: Slot): ("a" | "b")[] => (["a", "b"] as const).filter((side) => mirrored || side in slot);
  const widest = Math.max(
    ...(["a", "b"] as const).map((side) => tier.filter((slot) => sidesOf(slot).includes(side)).length),
  );
  const lines = Array.from({ length: Math.ceil(widest / columns) }, () => ({ a: 0, b: 0, slots: [] as Placed[] }));
  for (const slot of tier.toSorted((left, right) => sidesOf(right).length - sidesOf(left).length)) {
    const [side] = sidesOf(slot);
    const emptiest = lines.reduce((best, line) => (line[side] < best[side] ? line : best));
    emptiest.slots.push(slot);
    for (const taken of sidesOf(slot)) emptiest[taken]++;
  }
  return lines.map(({ slots }) => slots.sort((left, right) => left.place - right.place));
}
