import type { Work } from "../workflow/work";
import { groupBy, type Partners } from "./graph";
import { ownLikeness, type Likeness } from "./likeness";
import type { Profile } from "./profiles";

export interface Candidate extends Likeness {
  a: Profile;
  b: Profile;
  own: Likeness;
}

export type Sides = [a: Profile[], b: Profile[]];
export type Key = (profile: Profile) => string | number | undefined;

export const byUuid: Key = ({ step }) => step.node.uuid && `${step.kind} ${step.node.uuid}`;
export const byOperation: Key = ({ step }) => `${step.kind} ${step.node.operation}`;
export const byKind: Key = ({ step }) => step.kind;

/** 100 steps a side, which few real workflows reach. A larger group is split by `FINER_KEYS`. */
const MAX_GROUP_PAIRS = 10_000;
const FINER_KEYS: Key[] = [
  ({ world }) => world,
  ({ content, surroundings }) => `${content} ${surroundings.at(-1)?.[0]}`,
  ({ step }) => step.node.label,
];

/** The pairs of unmatched steps that are worth weighing. */
export class Candidates {
  open: Candidate[] = [];
  private readonly known = new Set<number>();
  /** Twins, too many to weigh each against each. The likest come first. */
  private readonly crowds: Sides[] = [];
  private incomplete = false;

  /** `marks`: whether uuids and positions count. */
  constructor(
    private readonly sides: Sides,
    private readonly partners: Partners,
    private readonly marks: boolean,
  ) {}

  /** Adds the pairs that agree in the key. */
  *addBy(key: Key): Work<void> {
    for (const whole of groupsOf(this.sides, key)) {
      const sole = key === byOperation && whole.every((side) => side.length === 1);
      const group = this.unmatched(whole);
      this.incomplete ||= !isSmall(group);
      for (const part of isSmall(group) ? [group] : FINER_KEYS.flatMap((finer) => groupsOf(group, finer))) {
        if (isSmall(part)) yield* this.addAll(part, sole);
        else this.crowds.push(part);
      }
    }
  }

  /** Adds the neighbours of a new match, which splitting a group may have kept apart. */
  *addAround({ a, b }: Candidate): Work<void> {
    if (!this.incomplete) return;
    const around = [a, b].map(({ ties }, side) => ties.map(({ other }) => this.sides[side][other.index])) as Sides;
    for (const group of groupsOf(this.unmatched(around), byOperation))
      if (isSmall(group)) yield* this.addAll(group, false);
  }

  /** Any two of a crowd, to go on from when nothing else is left. */
  seed(): Candidate[] {
    for (; this.crowds.length > 0; this.crowds.shift()) {
      const [a, b] = this.crowds[0].map((side) => {
        while (side.length > 0 && this.partners.has(side[side.length - 1].step)) side.pop();
        return side.at(-1);
      });
      if (a && b) return [this.candidate(a, b, false)];
    }
    return [];
  }

  private *addAll([as, bs]: Sides, sole: boolean): Work<void> {
    for (const a of as) {
      for (const b of bs) {
        const pair = a.step.index * this.sides[1].length + b.step.index;
        if (this.known.has(pair)) continue;
        this.known.add(pair);
        if (this.open.push(this.candidate(a, b, sole)) % 256 === 0) yield;
      }
    }
  }

  private candidate(a: Profile, b: Profile, sole: boolean): Candidate {
    const own = ownLikeness(a, b, sole, this.marks);
    return { a, b, own, score: own.score, enough: own.enough };
  }

  private unmatched(group: Sides): Sides {
    return group.map((side) => side.filter(({ step }) => !this.partners.has(step))) as Sides;
  }
}

function groupsOf([as, bs]: Sides, key: Key): Sides[] {
  const others = groupBy(bs, key);
  return [...groupBy(as, key)].map(([value, group]) => [group, others.get(value) ?? []]);
}

function isSmall([as, bs]: Sides): boolean {
  return as.length * bs.length <= MAX_GROUP_PAIRS;
}
