import type { Work } from "../../workflow/work";
import { TOLERANCE } from "../measure";
import { livingPartners, mostDoubtful, settleUncontested } from "./branching";
import { ForestBound } from "./forest";
import { greedyMapping, grownMapping, improveBySwaps } from "./heuristics";
import { mappingValue, pairCount, type Mapping, type Problem } from "./problem";
import { Relaxation } from "./relaxation";
import { shapeOf, type Graph, type Shape } from "./shape";
import { alikeEdges, twinsOf, type Classes } from "./symmetry";

export interface Solution {
  mapping: Mapping;
  value: number;
  /** No mapping is worth more. It equals `value` once that is proven best. */
  bound: number;
  steps: number;
}

/** Node pairs and edge pairs that the bound may tabulate: 64 MB. The largest real files need 5.7 million. */
const MAX_TABULATED_PAIRS = 8_000_000;
/** A millisecond or two. */
const STEPS_PER_PAUSE = 300_000;

// These only affect speed, and were tuned on recipes and Galaxy workflows.
const ROUNDS_AT_ROOT = 60;
const ROUNDS_PER_BRANCH = 30;
const FIRST_STRIDE = 1.5;
const ROUNDS_BEFORE_HALVING = 5;
const ROUNDS_PER_KILL = 3;
const ROUND_OF_GUESS = 15;
const SHARE_OF_GUESSES = 0.25;

/** One query's working space, which successive problems share. */
export interface Solver {
  forest: ForestBound;
  relaxation: Relaxation;
}

export const solverFor = (query: Shape): Solver => ({ forest: new ForestBound(query), relaxation: new Relaxation() });

/** The best mapping, by branch and bound. It stops early once no mapping can reach `floor`, or after `maxSteps`. */
export function* solve(given: Problem<Graph>, floor: number, maxSteps: number, solver: Solver): Work<Solution> {
  const { forest, relaxation } = solver;
  const pairs = pairCount(given) + given.query.links.length * given.candidate.links.length;
  const fits = pairs <= MAX_TABULATED_PAIRS;
  const quick = fits && floor > 0 ? yield* forest.below(given, floor) : { bound: Infinity, steps: 0 };
  if (quick.bound < floor) return { mapping: [], value: 0, bound: quick.bound, steps: quick.steps };

  const problem = { ...given, candidate: shapeOf(given.candidate) };
  if (!fits) {
    const mapping = yield* greedyMapping(problem);
    return { mapping, value: mappingValue(problem, mapping), bound: Infinity, steps: pairs };
  }
  relaxation.load(problem);
  relaxation.steps += quick.steps;
  const search: Search = {
    relaxation,
    floor,
    maxSteps,
    mapping: [],
    value: -1,
    pause: 0,
    guesses: 0,
    guessSteps: 0,
    assignments: [],
  };
  const bound = Math.min(yield* depthFirst(search), quick.bound);
  const { mapping, value } = search;
  return { mapping, value, bound: Math.max(value, bound), steps: relaxation.steps };
}

interface Search {
  relaxation: Relaxation;
  floor: number;
  maxSteps: number;
  /** The best so far. */
  mapping: Mapping;
  value: number;
  /** The step count at which to yield next. */
  pause: number;
  guesses: number;
  guessSteps: number;
  /** The assignments of the last call of `tighten`. */
  assignments: Mapping[];
  twins?: Classes;
  alike?: Classes;
}

/** The mappings in which `a` does not map to `b`, still to be searched. */
interface Branch {
  a: number;
  b: number;
  /** Brings back the relaxation as it was before the split. */
  restore(): void;
  bound: number;
}

/** What a mapping must be worth to matter. */
function bar(search: Search): number {
  return Math.max(search.value + TOLERANCE, search.floor);
}

/** Returns a bound on the mappings that are better than the one found. */
function* depthFirst(search: Search): Work<number> {
  const open: Branch[] = [];
  for (let bound = yield* tighten(search, Infinity, ROUNDS_AT_ROOT); ;) {
    if (bound >= bar(search) && search.relaxation.steps >= search.maxSteps) {
      return open.reduce((highest, branch) => Math.max(highest, branch.bound), bound);
    }
    const other = bound >= bar(search) ? split(search, bound) : undefined;
    if (other) open.push(other);
    else {
      let next = open.pop();
      while (next && next.bound < bar(search)) next = open.pop();
      // All that was cut off lay below the bar.
      if (!next) return search.value + TOLERANCE >= search.floor ? search.value : search.floor - TOLERANCE / 2;
      enter(search, next);
      bound = next.bound;
    }
    settleUncontested(search.relaxation);
    bound = yield* tighten(search, bound, ROUNDS_PER_BRANCH);
  }
}

/** Lowers the bound on the living cells, which is `known` so far, until it is below the bar or the rounds are over. */
function* tighten(search: Search, known: number, rounds: number): Work<number> {
  const { relaxation } = search;
  let lowest = Infinity;
  let stride = FIRST_STRIDE;
  search.assignments = [];
  for (let round = 0, stalled = 0; round < rounds; round++) {
    while (!relaxation.refresh(search.pause) || relaxation.steps >= search.pause) {
      search.pause = relaxation.steps + STEPS_PER_PAUSE;
      yield;
    }
    const bound = yield* relaxation.assign();
    const mapping = relaxation.mapping.slice();
    offer(search, mapping);
    search.assignments.push(mapping);
    if (bound < lowest) lowest = bound;
    else if (++stalled % ROUNDS_BEFORE_HALVING === 0) stride /= 2;
    if (Math.min(lowest, known) < bar(search)) break;

    if (bound === Infinity) search.maxSteps = 0;
    const spent = relaxation.steps >= search.maxSteps;
    const due = round === ROUND_OF_GUESS && search.guessSteps <= SHARE_OF_GUESSES * relaxation.steps;
    if (due || (search.guesses === 0 && (spent || relaxation.steps > STEPS_PER_PAUSE))) yield* guess(search);
    if (spent || lowest < bar(search)) break;

    const target = Math.max(search.value, (search.value + search.floor) / 2);
    relaxation.shift(stride * (bound - target), (search.alike ??= alikeEdges(relaxation.problem)));
    if (round % ROUNDS_PER_KILL === 0) relaxation.killBeyond(bound - bar(search));
  }
  return Math.min(lowest, known);
}

function offer(search: Search, mapping: Mapping): void {
  const value = mappingValue(search.relaxation.problem, mapping);
  search.relaxation.steps += 8 * search.relaxation.problem.query.edges.length;
  if (value <= search.value) return;
  search.value = value;
  search.mapping = mapping;
}

/** Looks for a better mapping than the assignments give. */
function* guess(search: Search): Work<void> {
  const { relaxation } = search;
  search.guessSteps -= relaxation.steps;
  // A prime stride starts each walk somewhere else.
  const grown = yield* grownMapping(relaxation, search.guesses++ * 7919);
  for (const mapping of [grown, relaxation.mapping.slice()]) {
    yield* improveBySwaps(relaxation, mapping, SHARE_OF_GUESSES * search.maxSteps);
    offer(search, mapping);
  }
  search.guessSteps += relaxation.steps;
}

/** Enters the branch in which one doubtful pair has no rivals, and returns the other. */
function split(search: Search, bound: number): Branch | undefined {
  const { relaxation } = search;
  const partners = livingPartners(relaxation);
  const cell = mostDoubtful(relaxation, partners, search.assignments);
  if (!cell) {
    offer(
      search,
      partners.query.map((images) => images[0] ?? -1),
    );
    return undefined;
  }
  const [a, b] = cell;
  const restore = relaxation.save();
  for (const other of partners.query[a]) if (other !== b) relaxation.kill(a, other);
  for (const other of partners.candidate[b]) if (other !== a) relaxation.kill(other, b);
  return { a, b, restore, bound };
}

/** A mapping with twins of the pair is worth what one with the pair itself is, and those have been searched. */
function enter(search: Search, branch: Branch): void {
  const { relaxation } = search;
  const twins = (search.twins ??= twinsOf(relaxation.problem));
  branch.restore();
  for (const a of twins.query[branch.a]) {
    for (const b of twins.candidate[branch.b]) if (relaxation.isAlive(a, b)) relaxation.kill(a, b);
  }
}
