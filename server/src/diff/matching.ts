import type { Work } from "../workflow/work";
import { groupBy, type Partners, type Step, type StepGraph } from "./graph";
import { neighbourLikeness, ownLikeness, type Likeness } from "./likeness";
import { profilesOf, type Profile } from "./profiles";
import { wiringChanges } from "./wiring";

interface Candidate extends Likeness {
  a: Profile;
  b: Profile;
  own: Likeness;
}

type Sides = [a: Profile[], b: Profile[]];
type Key = (profile: Profile) => string | number | undefined;

/** A lead of this much over every rival is safe. Under the smaller one, twins might be split, so pairs go one by one. */
const SAFE_LEAD = 1.5;
const SLIGHT_LEAD = 0.25;
/** 200 steps a side that run one tool. In a larger group, only steps that share one of `FINER_KEYS` are compared. */
const MAX_GROUP_PAIRS = 40_000;
/** About a second. The largest real workflows need a thousandth of it. After that, the best pairs are simply taken. */
const MAX_VISITS = 50_000_000;

const byUuid: Key = ({ step }) => step.node.uuid && `${step.kind} ${step.node.uuid}`;
const byOperation: Key = ({ step }) => `${step.kind} ${step.node.operation}`;
const byKind: Key = ({ step }) => step.kind;
const FINER_KEYS: Key[] = [
  ({ world }) => world,
  ({ content, surroundings }) => `${content} ${surroundings.at(-1)?.[0]}`,
  ({ step }) => step.node.label,
  ({ step }) => step.node.id,
];

/**
 * Which step became which. Uuids and positions are trusted unless they mislead: where they have passed to other
 * steps, a matching that ignores them needs far fewer changes.
 */
export function* matchSteps(a: StepGraph, b: StepGraph): Work<Partners> {
  const sides: Sides = [yield* profilesOf(a), yield* profilesOf(b)];
  const marked = yield* matched(sides, true);
  const cost = costOf(sides, marked);
  const hasMarks = (graph: StepGraph): boolean => graph.steps.some(({ node }) => node.uuid ?? node.noise?.position);
  if (cost <= 1 || !hasMarks(a) || !hasMarks(b)) return marked;
  const plain = yield* matched(sides, false);
  return 2 * costOf(sides, plain) <= cost ? plain : marked;
}

/**
 * The clearest pairs are settled first, and each then speaks for its neighbours, which is how five steps that run one
 * tool are told apart. Steps that run different things get their turn after that.
 */
function* matched(sides: Sides, marks: boolean): Work<Partners> {
  const partners: Partners = new Map();
  const budget = { visits: MAX_VISITS };
  for (let settled = -1; settled < partners.size && budget.visits > 0;) {
    const first = settled < 0;
    settled = partners.size;
    for (const keys of [[byOperation, byUuid], [byKind]]) {
      yield* settle(yield* candidatesOf(sides, keys, first && keys.includes(byOperation), marks), partners, budget);
      sides = sides.map((side) => side.filter(({ step }) => !partners.has(step))) as Sides;
    }
  }
  return partners;
}

/** How many steps and connections differ under a matching. */
function costOf([as, bs]: Sides, partners: Partners): number {
  let cost = as.length + bs.length - partners.size;
  for (const { step, content } of as) {
    const partner = partners.get(step);
    if (partner) cost += Number(content !== bs[partner.index].content) + wiringChanges(step, partner, partners).length;
  }
  return cost;
}

function* candidatesOf(sides: Sides, keys: Key[], whole: boolean, marks: boolean): Work<Candidate[]> {
  const candidates = new Map<number, Candidate>();
  const width = (sides[1].at(-1)?.step.index ?? 0) + 1;
  const add = (a: Profile, b: Profile, sole: boolean): void => {
    const pair = a.step.index * width + b.step.index;
    if (candidates.has(pair)) return;
    const own = ownLikeness(a, b, sole, marks);
    candidates.set(pair, { a, b, own, score: own.score, enough: own.enough });
  };
  const isSmall = ([as, bs]: Sides): boolean => as.length * bs.length <= MAX_GROUP_PAIRS;
  for (const group of keys.flatMap((key) => groupsOf(sides, key))) {
    const sole = whole && group.every((side) => side.length === 1);
    const parts = isSmall(group) ? [group] : FINER_KEYS.flatMap((key) => groupsOf(group, key));
    for (const [as, bs] of parts) {
      for (const [place, a] of as.entries()) {
        for (const b of isSmall([as, bs]) ? bs : bs.slice(place, place + 1)) add(a, b, sole);
        if (place % 8 === 0) yield;
      }
    }
  }
  return [...candidates.values()];
}

function groupsOf([as, bs]: Sides, key: Key): Sides[] {
  const others = groupBy(bs, key);
  return [...groupBy(as, key)].map(([value, group]) => [group, others.get(value) ?? []]);
}

function* settle(candidates: Candidate[], partners: Partners, budget: { visits: number }): Work<void> {
  const isOpen = ({ a, b }: Candidate): boolean => !partners.has(a.step) && !partners.has(b.step);
  // The steps next to those that were just matched. At first, that may be any.
  let touched: Set<Step> | undefined;
  for (let open = candidates; open.length > 0; open = open.filter(isOpen)) {
    let count = 0;
    for (const candidate of open) {
      if (touched && !(touched.has(candidate.a.step) && touched.has(candidate.b.step))) continue;
      const { score, enough } = neighbourLikeness(candidate.a, candidate.b, partners);
      candidate.score = candidate.own.score + score;
      candidate.enough = candidate.own.enough || enough;
      if (++count % 2048 === 0) yield;
    }
    budget.visits -= open.length;
    const eligible = open.filter(({ enough }) => enough);
    if (eligible.length === 0) return;
    touched = new Set();
    for (const candidate of budget.visits > 0 ? clearest(eligible) : eligible.sort((x, y) => y.score - x.score)) {
      if (!isOpen(candidate)) continue;
      const { a, b } = candidate;
      partners.set(a.step, b.step).set(b.step, a.step);
      for (const { other } of [...a.ties, ...b.ties]) touched.add(other);
    }
    yield;
  }
}

/** The pairs that lead their rivals by most. */
function clearest(candidates: Candidate[]): Candidate[] {
  const ranks = new Map<Profile, { best: Candidate; second: number }>();
  const rank = (profile: Profile, candidate: Candidate): void => {
    const known = ranks.get(profile);
    if (!known) ranks.set(profile, { best: candidate, second: 0 });
    else {
      known.second = Math.max(known.second, Math.min(candidate.score, known.best.score));
      if (candidate.score > known.best.score) known.best = candidate;
    }
  };
  for (const candidate of candidates) {
    rank(candidate.a, candidate);
    rank(candidate.b, candidate);
  }
  const leaders: { candidate: Candidate; lead: number }[] = [];
  for (const [profile, { best, second }] of ranks) {
    const other = ranks.get(best.b);
    if (profile !== best.a || other?.best !== best) continue;
    leaders.push({ candidate: best, lead: best.score - Math.max(second, other.second) });
  }
  leaders.sort((x, y) => y.lead - x.lead || y.candidate.score - x.candidate.score);
  const needed = Math.max(SLIGHT_LEAD, Math.min(SAFE_LEAD, leaders[0].lead / 2));
  return leaders.filter(({ lead }, place) => place === 0 || lead >= needed).map(({ candidate }) => candidate);
}
