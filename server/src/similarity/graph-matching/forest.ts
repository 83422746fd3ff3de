import type { Work } from "../../workflow/work";
import { pairCount, type Problem } from "./problem";
import { kindOfNode, kindStart, shapeOf, sharedEnds, SLOTS, type Shape } from "./shape";

// These only affect speed. Most candidates fall in three rounds, and few of the rest would in twenty.
const MAX_ROUNDS = 6;
const STRIDE = 1.5;
/** The steps aim a little below the floor, so as to cross it. */
const AIM = 0.99;
const CELLS_WITHOUT_PAUSE = 4096;

/**
 * A quick bound that disposes of most candidates. If several query nodes may share an image, at a price, the best
 * mapping of a spanning forest of the query follows by dynamic programming. Any prices give a bound, and those of
 * crowded images are raised round by round. The edges outside the forest count as kept wherever there is room.
 */
export class ForestBound {
  /** Parents come before their children. */
  private readonly order: number[] = [];
  /** By node: -1 for a root. */
  private readonly parents: number[];
  /** By node: the slot in which its parent has the edge to it. */
  private readonly slots: number[];
  private readonly kinds: number[];
  /** The query without the forest's edges. */
  private readonly rest: Shape;

  // By cell, which for `a` and `b` is `rowStarts[a] + b`: the pair's own worth, its share in an edge, and what it
  // earns with its subtree.
  private readonly rowStarts: number[];
  private worths = new Float64Array(0);
  private shares = new Float64Array(0);
  private earnings = new Float64Array(0);
  /** By query node: the most that it earns, and at which image, or -1 if it is best left out. */
  private readonly most: Float64Array;
  private readonly images: Int32Array;

  constructor(query: Shape) {
    const filled = (value: number): number[] => new Array<number>(query.nodeCount).fill(value);
    [this.parents, this.slots, this.rowStarts] = [filled(-1), filled(-1), filled(0)];
    this.kinds = filled(0).map((_, node) => kindOfNode(query, node));
    this.most = new Float64Array(query.nodeCount);
    this.images = new Int32Array(query.nodeCount);
    const seen = new Set<number>();
    const inForest = new Set<number>();
    for (let root = 0; root < query.nodeCount; root++) {
      if (seen.has(root)) continue;
      seen.add(root);
      for (let next = this.order.push(root) - 1; next < this.order.length; next++) {
        const node = this.order[next];
        for (let slot = 0, place = node * SLOTS; slot < SLOTS; slot++, place++) {
          for (let end = query.slotStarts[place]; end < query.slotStarts[place + 1]; end++) {
            const child = query.farNodes[end];
            if (seen.has(child)) continue;
            seen.add(child);
            inForest.add(query.edges[end]);
            this.order.push(child);
            this.parents[child] = node;
            this.slots[child] = slot;
          }
        }
      }
    }
    this.rest = shapeOf({ kindEnds: query.kindEnds, links: query.links.filter((_, edge) => !inForest.has(edge)) });
  }

  /** A bound on the problem, whose query is this one's. It stops lowering it once it is below `floor`. */
  *below(problem: Problem, floor: number): Work<{ bound: number; steps: number }> {
    const cells = this.load(problem);
    const prices = new Array<number>(problem.candidate.nodeCount).fill(0);
    let lowest = Infinity;
    let steps = 2 * cells;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const bound = this.earn(problem, prices);
      steps += 3 * cells + problem.query.nodeCount * problem.candidate.links.length;
      lowest = Math.min(lowest, bound);
      if (bound < floor || !this.reprice(problem, prices, STRIDE * (bound - floor * AIM))) break;
      if (cells > CELLS_WITHOUT_PAUSE) yield;
    }
    return { bound: lowest, steps };
  }

  private load(problem: Problem): number {
    const { candidate, rows, names, weights } = problem;
    const cells = pairCount(problem);
    if (this.worths.length < cells) {
      [this.worths, this.shares, this.earnings] = [0, 1, 2].map(() => new Float64Array(2 * cells));
    }
    const { worths, shares, rest } = this;
    for (let a = 0, cell = 0; a < rows.length; a++) {
      const row = rows[a];
      const first = kindStart(candidate, this.kinds[a]);
      const hasRest = rest.usedSlots[a] !== 0;
      this.rowStarts[a] = cell - first;
      for (let b = first, end = candidate.kindEnds[this.kinds[a]]; b < end; b++, cell++) {
        const similarity = row[names[b]];
        shares[cell] = weights.end * similarity + weights.endBase;
        worths[cell] = weights.node * similarity + (hasRest ? shares[cell] * sharedEnds(rest, a, candidate, b) : 0);
      }
    }
    return cells;
  }

  /** From the leaves up. Returns the bound at these prices. */
  private earn({ candidate }: Problem, prices: number[]): number {
    const { worths, shares, earnings, rowStarts, kinds } = this;
    const { slotStarts, farNodes, kindEnds } = candidate;
    earnings.set(worths.subarray(0, rowStarts[kinds.length - 1] + kindEnds[kinds[kinds.length - 1]]));
    let bound = 0;
    for (let b = 0; b < prices.length; b++) bound += prices[b];
    for (let place = this.order.length - 1; place >= 0; place--) {
      const a = this.order[place];
      const start = rowStarts[a];
      let most = 0;
      let image = -1;
      for (let b = kindStart(candidate, kinds[a]), end = kindEnds[kinds[a]]; b < end; b++) {
        if ((earnings[start + b] -= prices[b]) <= most) continue;
        most = earnings[start + b];
        image = b;
      }
      bound += this.most[a] = most;
      this.images[a] = image;

      const parent = this.parents[a];
      if (parent < 0) continue;
      const above = rowStarts[parent];
      const slot = this.slots[a];
      for (let b = kindStart(candidate, kinds[parent]), last = kindEnds[kinds[parent]]; b < last; b++) {
        // What the child gains, if anything, by keeping its edge rather than going where it earns most.
        let gain = 0;
        for (let end = slotStarts[b * SLOTS + slot], stop = slotStarts[b * SLOTS + slot + 1]; end < stop; end++) {
          const kept = earnings[start + farNodes[end]] + shares[start + farNodes[end]] + shares[above + b] - most;
          if (kept > gain) gain = kept;
        }
        earnings[above + b] += gain;
      }
    }
    return bound;
  }

  /** From the roots down, finds who takes which image, and takes a subgradient step. False if no price can move. */
  private reprice({ candidate }: Problem, prices: number[], drop: number): boolean {
    const { shares, earnings, rowStarts, images } = this;
    const { slotStarts, farNodes } = candidate;
    const excess = prices.map((): number => -1);
    for (const a of this.order) {
      const parent = this.parents[a];
      const b = parent < 0 ? -1 : images[parent];
      if (b >= 0) {
        const place = b * SLOTS + this.slots[a];
        for (let end = slotStarts[place], best = this.most[a]; end < slotStarts[place + 1]; end++) {
          const cell = rowStarts[a] + farNodes[end];
          const kept = earnings[cell] + shares[cell] + shares[rowStarts[parent] + b];
          if (kept <= best) continue;
          best = kept;
          images[a] = farNodes[end];
        }
      }
      if (images[a] >= 0) excess[images[a]]++;
    }
    let norm = 0;
    for (let b = 0; b < prices.length; b++) if (excess[b] > 0 || prices[b] > 0) norm += excess[b] * excess[b];
    if (norm === 0) return false;
    for (let b = 0; b < prices.length; b++) prices[b] = Math.max(0, prices[b] + (drop * excess[b]) / norm);
    return true;
  }
}
