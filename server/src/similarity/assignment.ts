import type { Work } from "../workflow/work";

/**
 * The answer lives in shared scratch space, of which only the first `rows` or `columns` values count.
 * Read it before the next call.
 */
export interface Assignment {
  total: number;
  /** -1 for a row without a partner. */
  columnOfRow: Int32Array;
  /** Optimal duals: never negative, `row + column >= weight` for every pair, and equal for those assigned. */
  rowDuals: Float64Array;
  columnDuals: Float64Array;
  /** False if the work limit was reached, and the remaining rows were assigned greedily. The duals are void then. */
  proven: boolean;
  /** Cells visited. */
  steps: number;
}

/** Cells visited: a fraction of a second. The tasks of the largest real workflows need a few million. */
const MAX_ASSIGNMENT_STEPS = 200_000_000;
const STEPS_PER_PAUSE = 500_000;

let shared = spaceFor(64);

/**
 * Maximum-weight matching of a row-major matrix of non-negative weights, by shortest augmenting paths.
 * It is ours because graph matching needs the duals, which no package gives.
 */
export function maximumAssignment(weights: Float64Array, rows: number, columns: number): Assignment {
  if (shared.slack.length < Math.max(rows, columns)) shared = spaceFor(2 * Math.max(rows, columns));
  const space = begin(shared, rows, columns);
  for (let i = 0; i < space.short; i++) takeBest(space, weights, i, false);
  for (let i = 0; i < space.short; i++) settle(space, weights, i, MAX_ASSIGNMENT_STEPS);
  return answer(space, weights);
}

/** Whether even the worst case is over too soon to need a pause. */
export function isQuickToAssign(rows: number, columns: number): boolean {
  return rows * columns * Math.min(rows, columns) <= 2 * STEPS_PER_PAUSE;
}

/** `maximumAssignment` for a matrix so large that it needs pauses. The answer has space of its own. */
export function* pausingAssignment(
  weights: Float64Array,
  rows: number,
  columns: number,
  maxSteps = MAX_ASSIGNMENT_STEPS,
): Work<Assignment> {
  const space = begin(spaceFor(Math.max(rows, columns)), rows, columns);
  for (let turn = 0, pause = STEPS_PER_PAUSE; turn < 2 * space.short; turn++) {
    if (turn < space.short) takeBest(space, weights, turn, false);
    else settle(space, weights, turn - space.short, maxSteps);
    if (space.steps < pause) continue;
    pause = space.steps + STEPS_PER_PAUSE;
    yield;
  }
  return answer(space, weights);
}

/** Every item of the shorter side gets a partner, so the search starts from that side. */
interface Space {
  transposed: boolean;
  short: number;
  long: number;
  shortStride: number;
  longStride: number;
  steps: number;
  proven: boolean;
  shortDuals: Float64Array;
  longDuals: Float64Array;
  slack: Float64Array;
  partnerOfShort: Int32Array;
  partnerOfLong: Int32Array;
  cameFrom: Int32Array;
  unvisited: Int32Array;
}

function begin(space: Space, rows: number, columns: number): Space {
  const transposed = (space.transposed = rows > columns);
  space.short = transposed ? columns : rows;
  space.long = transposed ? rows : columns;
  space.shortStride = transposed ? 1 : columns;
  space.longStride = transposed ? columns : 1;
  space.steps = 0;
  space.proven = true;
  for (let j = 0; j < space.long; j++) {
    space.longDuals[j] = 0;
    space.partnerOfLong[j] = -1;
  }
  return space;
}

function settle(space: Space, weights: Float64Array, i: number, maxSteps: number): void {
  if (space.partnerOfShort[i] >= 0) return;
  space.proven &&= space.steps < maxSteps;
  if (space.proven) augment(space, weights, i);
  else takeBest(space, weights, i, true);
}

function answer(space: Space, weights: Float64Array): Assignment {
  const { partnerOfShort, partnerOfLong, shortDuals, longDuals, proven, steps } = space;
  let total = 0;
  for (let i = 0; i < space.short; i++) total += weights[i * space.shortStride + partnerOfShort[i] * space.longStride];
  return space.transposed
    ? { total, columnOfRow: partnerOfLong, rowDuals: longDuals, columnDuals: shortDuals, proven, steps }
    : { total, columnOfRow: partnerOfShort, rowDuals: shortDuals, columnDuals: longDuals, proven, steps };
}

/** Gives item `i` its best partner if that one is free. With `freeOnly`, the best of the free ones. */
function takeBest(space: Space, weights: Float64Array, i: number, freeOnly: boolean): void {
  const { long, longStride, partnerOfLong } = space;
  const start = i * space.shortStride;
  let best = -1;
  let partner = -1;
  for (let j = 0; j < long; j++) {
    const weight = weights[start + j * longStride];
    if (weight < best) continue;
    const free = partnerOfLong[j] < 0;
    if (weight > best ? free || !freeOnly : free && partner < 0) {
      best = weight;
      partner = free ? j : -1;
    }
  }
  space.shortDuals[i] = best;
  space.partnerOfShort[i] = partner;
  if (partner >= 0) partnerOfLong[partner] = i;
  space.steps += long;
}

/** Dijkstra's search over reduced costs, from `root` to the nearest free partner. */
function augment(space: Space, weights: Float64Array, root: number): void {
  const { long, shortStride, longStride, shortDuals, longDuals, slack } = space;
  const { partnerOfShort, partnerOfLong, cameFrom, unvisited } = space;
  for (let j = 0; j < long; j++) {
    slack[j] = Infinity;
    unvisited[j] = j;
  }
  let remaining = long;
  let distance = 0;
  let reached = -1;
  for (let i = root; i >= 0; i = partnerOfLong[reached]) {
    const base = distance + shortDuals[i];
    const start = i * shortStride;
    let nearest = 0;
    distance = Infinity;
    for (let place = 0; place < remaining; place++) {
      const j = unvisited[place];
      const cost = base + longDuals[j] - weights[start + j * longStride];
      if (cost < slack[j]) {
        slack[j] = cost;
        cameFrom[j] = i;
      }
      if (slack[j] < distance || (slack[j] === distance && partnerOfLong[j] < 0)) {
        distance = slack[j];
        nearest = place;
      }
    }
    reached = unvisited[nearest];
    unvisited[nearest] = unvisited[--remaining];
    unvisited[remaining] = reached;
  }

  shortDuals[root] -= distance;
  for (let place = remaining + 1; place < long; place++) {
    const j = unvisited[place];
    longDuals[j] += distance - slack[j];
    shortDuals[partnerOfLong[j]] -= distance - slack[j];
  }
  for (let j = reached; j >= 0;) {
    const i = cameFrom[j];
    const previous = partnerOfShort[i];
    partnerOfLong[j] = i;
    partnerOfShort[i] = j;
    j = previous;
  }
  space.steps += (long - remaining) * long;
}

function spaceFor(size: number): Space {
  return {
    transposed: false,
    short: 0,
    long: 0,
    shortStride: 0,
    longStride: 0,
    steps: 0,
    proven: true,
    shortDuals: new Float64Array(size),
    longDuals: new Float64Array(size),
    slack: new Float64Array(size),
    partnerOfShort: new Int32Array(size),
    partnerOfLong: new Int32Array(size),
    cameFrom: new Int32Array(size),
    unvisited: new Int32Array(size),
  };
}
