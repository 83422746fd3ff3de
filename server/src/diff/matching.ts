import type { Work } from "../workflow/work";
import { byKind, byOperation, byUuid, Candidates, type Candidate, type Sides } from "./candidates";
import type { Partners, Step, StepGraph } from "./graph";
import { neighbourLikeness, sharedCount } from "./likeness";
import { profilesOf, type Profile } from "./profiles";
import { wiringChanges } from "./wiring";

/** A lead of this much over every rival is safe. Under the smaller one, twins might be split, so pairs go one by one. */
const SAFE_LEAD = 1.5;
const SLIGHT_LEAD = 0.25;
/** About a second, and far more than real workflows need. After that, the best pairs are simply taken. */
const MAX_VISITS = 10_000_000;

/**
 * Which step became which. Uuids and positions are trusted unless they mislead: where they have passed to other
 * steps, a matching that ignores them needs far fewer changes.
 */
export function* matchSteps(a: StepGraph, b: StepGraph): Work<Partners> {
  const sides: Sides = [yield* profilesOf(a), yield* profilesOf(b)];
  const marked = yield* matched(sides, true);
  const cost = costOf(sides, marked);
  const hasMarks = (graph: StepGraph): boolean => graph.steps.some(({ node }) => node.uuid ?? node.noise?.position);
  if (cost <= 1 || 2 * leastCost(sides) > cost || !hasMarks(a) || !hasMarks(b)) return marked;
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
    settled = partners.size;
    for (const keys of [[byOperation, byUuid], [byKind]]) {
      const candidates = new Candidates(sides, partners, marks);
      for (const key of keys) yield* candidates.addBy(key);
      yield* settle(candidates, partners, budget);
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

/** No matching costs less, since a step without an equal on the other side differs under each. */
function leastCost(sides: Sides): number {
  const [as, bs] = sides.map((side) => Int32Array.from(side, ({ content }) => content).sort());
  return Math.max(as.length, bs.length) - sharedCount(as, bs);
}

function* settle(candidates: Candidates, partners: Partners, budget: { visits: number }): Work<void> {
  const isOpen = ({ a, b }: Candidate): boolean => !partners.has(a.step) && !partners.has(b.step);
  // The steps next to those that were just matched. At first, that may be any.
  let touched: Set<Step> | undefined;
  for (;;) {
    let count = 0;
    for (const candidate of candidates.open) {
      if (touched && !(touched.has(candidate.a.step) && touched.has(candidate.b.step))) continue;
      const { score, enough } = neighbourLikeness(candidate.a, candidate.b, partners);
      candidate.score = candidate.own.score + score;
      candidate.enough = candidate.own.enough || enough;
      if (++count % 2048 === 0) yield;
    }
    budget.visits -= candidates.open.length;
    const eligible = candidates.open.filter(({ enough }) => enough);
    if (budget.visits <= 0) candidates.open = [];
    const chosen =
      eligible.length === 0 ? candidates.seed() : budget.visits > 0 ? clearest(eligible) : eligible.sort(byScore);
    if (chosen.length === 0) return;
    touched = new Set();
    for (const candidate of chosen) {
      if (!isOpen(candidate)) continue;
      const { a, b } = candidate;
      partners.set(a.step, b.step).set(b.step, a.step);
      for (const { other } of [...a.ties, ...b.ties]) touched.add(other);
      yield* candidates.addAround(candidate);
    }
    candidates.open = candidates.open.filter(isOpen);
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
  leaders.sort((x, y) => y.lead - x.lead || byScore(x.candidate, y.candidate));
  const needed = Math.max(SLIGHT_LEAD, Math.min(SAFE_LEAD, leaders[0].lead / 2));
  return leaders.filter(({ lead }, place) => place === 0 || lead >= needed).map(({ candidate }) => candidate);
}

function byScore(x: Candidate, y: Candidate): number {
  return y.score - x.score;
}
