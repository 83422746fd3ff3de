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
}

/** Cells visited: a fraction of a second. The largest real workflows need a few million. */
const MAX_ASSIGNMENT_STEPS = 200_000_000;

let capacity = 0;
let shortDuals = new Float64Array(0);
let longDuals = new Float64Array(0);
let slack = new Float64Array(0);
let partnerOfShort = new Int32Array(0);
let partnerOfLong = new Int32Array(0);
let cameFrom = new Int32Array(0);
let unvisited = new Int32Array(0);

/**
 * Maximum-weight matching of a row-major matrix of non-negative weights, by shortest augmenting paths.
 * It is ours because graph matching needs the duals, which no package gives.
 */
export function maximumAssignment(weights: Float64Array, rows: number, columns: number): Assignment {
  // Every item of the shorter side gets a partner, so the search starts from that side.
  const transposed = rows > columns;
  const short = transposed ? columns : rows;
  const long = transposed ? rows : columns;
  const shortStride = transposed ? 1 : columns;
  const longStride = transposed ? columns : 1;
  reserve(long);
  for (let j = 0; j < long; j++) {
    longDuals[j] = 0;
    partnerOfLong[j] = -1;
  }

  for (let i = 0; i < short; i++) takeBest(weights, i, i * shortStride, longStride, long, false);
  let steps = 0;
  let proven = true;
  for (let i = 0; i < short; i++) {
    if (partnerOfShort[i] >= 0) continue;
    proven &&= steps < MAX_ASSIGNMENT_STEPS;
    if (proven) steps += augment(weights, i, shortStride, longStride, long);
    else takeBest(weights, i, i * shortStride, longStride, long, true);
  }

  let total = 0;
  for (let i = 0; i < short; i++) total += weights[i * shortStride + partnerOfShort[i] * longStride];
  return transposed
    ? { total, columnOfRow: partnerOfLong, rowDuals: longDuals, columnDuals: shortDuals, proven }
    : { total, columnOfRow: partnerOfShort, rowDuals: shortDuals, columnDuals: longDuals, proven };
}

/** Gives item `i` its best partner if that one is free. With `freeOnly`, the best of the free ones. */
function takeBest(
  weights: Float64Array,
  i: number,
  start: number,
  stride: number,
  long: number,
  freeOnly: boolean,
): void {
  let best = -1;
  let partner = -1;
  for (let j = 0; j < long; j++) {
    const free = partnerOfLong[j] < 0;
    const weight = weights[start + j * stride];
    if ((weight > best && (free || !freeOnly)) || (weight === best && partner < 0 && free)) {
      best = weight;
      partner = free ? j : -1;
    }
  }
  shortDuals[i] = best;
  partnerOfShort[i] = partner;
  if (partner >= 0) partnerOfLong[partner] = i;
}

/** Dijkstra's search over reduced costs, from `root` to the nearest free partner. Returns the cells it visited. */
function augment(weights: Float64Array, root: number, shortStride: number, longStride: number, long: number): number {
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
  return (long - remaining) * long;
}

function reserve(size: number): void {
  if (size <= capacity) return;
  capacity = Math.max(64, size * 2);
  shortDuals = new Float64Array(capacity);
  longDuals = new Float64Array(capacity);
  slack = new Float64Array(capacity);
  partnerOfShort = new Int32Array(capacity);
  partnerOfLong = new Int32Array(capacity);
  cameFrom = new Int32Array(capacity);
  unvisited = new Int32Array(capacity);
}
