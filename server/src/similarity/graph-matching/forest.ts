import { sourceOf, targetOf } from "../../workflow/links";
import type { Work } from "../../workflow/work";
import { pairCount, type Problem } from "./problem";
import {
  degree,
  kindOfNode,
  kindStart,
  lowestSlot,
  nodeCountOf,
  shapeOf,
  slotOf,
  SLOTS,
  type Graph,
  type Shape,
} from "./shape";
import { larger, roundedUp, SCALE } from "./whole-numbers";

// These only affect speed. Most candidates fall in three rounds, and few of the rest would in twenty.
const MAX_ROUNDS = 8;
const STRIDE = 1.5;
/** The steps aim a little below the floor, so as to cross it. */
const AIM = 0.99;
/** Keeps sums within 31 bits. */
const MAX_PRICE = 2 ** 24;
const CELLS_WITHOUT_PAUSE = 4096;

/**
 * A quick bound that disposes of most candidates. If several query nodes may share an image, at a price, the best
 * mapping of a spanning forest of the query follows by dynamic programming. Any prices give a bound, and those of
 * crowded images are raised round by round. The edges outside the forest count as kept wherever there is room.
 */
export class ForestBound {
  private readonly forest: Forest;
  private readonly kinds: Int32Array;
  /** By query node: the most that it earns with its subtree, and its image in the relaxed mapping, or -1. */
  private readonly most: Int32Array;
  private readonly images: Int32Array;

  // By cell, which for `a` and `b` is `rowStarts[a] + b`: the pair's own worth, its share in an edge, and what it
  // earns with its subtree.
  private readonly rowStarts: Int32Array;
  private worths = new Int32Array(0);
  private shares = new Int32Array(0);
  private earnings = new Int32Array(0);

  // The candidate's ends, in groups by `kind * SLOTS + slot` of their near node.
  private readonly groupStarts = new Int32Array(3 * SLOTS + 1);
  private nears = new Int32Array(0);
  private fars = new Int32Array(0);
  private groups = new Int32Array(0);
  // By candidate node.
  private prices = new Int32Array(0);
  private tally = new Int32Array(0);

  constructor(query: Shape) {
    this.forest = spanningForest(query);
    [this.kinds, this.most, this.images, this.rowStarts] = [0, 1, 2, 3].map(() => new Int32Array(query.nodeCount));
    this.kinds.forEach((_, node) => (this.kinds[node] = kindOfNode(query, node)));
  }

  /** A bound on the problem, whose query is this one's. It stops lowering it once it is below `floor`. */
  *below(problem: Problem<Graph>, floor: number): Work<{ bound: number; steps: number }> {
    const { query, candidate } = problem;
    const cells = pairCount(problem);
    this.groupEnds(candidate);
    this.tabulate(problem, cells);
    let lowest = Infinity;
    let steps = cells;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const bound = this.earn(candidate, cells) / SCALE;
      steps += 2 * cells + (query.nodeCount * candidate.links.length) / 2;
      lowest = Math.min(lowest, bound);
      if (bound < floor || !this.reprice(candidate, STRIDE * (bound - floor * AIM) * SCALE)) break;
      if (cells > CELLS_WITHOUT_PAUSE) yield;
    }
    return { bound: lowest, steps };
  }

  private groupEnds(candidate: Graph): void {
    const { links } = candidate;
    const ends = 2 * links.length;
    if (this.nears.length < ends) [this.nears, this.fars, this.groups] = [0, 1, 2].map(() => new Int32Array(2 * ends));
    const { groupStarts, nears, fars, groups } = this;
    groupStarts.fill(0);
    for (let end = 0; end < ends; end++) {
      const edge = links[end >> 1];
      const kind = kindOfNode(candidate, end & 1 ? targetOf(edge) : sourceOf(edge));
      groupStarts[(groups[end] = kind * SLOTS + slotOf(candidate, edge, end & 1))]++;
    }
    for (let group = 1; group < groupStarts.length; group++) groupStarts[group] += groupStarts[group - 1];
    for (let end = 0; end < ends; end++) {
      const edge = links[end >> 1];
      const place = --groupStarts[groups[end]];
      nears[place] = end & 1 ? targetOf(edge) : sourceOf(edge);
      fars[place] = end & 1 ? sourceOf(edge) : targetOf(edge);
    }
  }

  private tabulate({ candidate, rows, names, weights }: Problem<Graph>, cells: number): void {
    const nodes = nodeCountOf(candidate);
    if (this.worths.length < cells)
      [this.worths, this.shares, this.earnings] = [0, 1, 2].map(() => new Int32Array(2 * cells));
    if (this.prices.length < nodes) [this.prices, this.tally] = [0, 1].map(() => new Int32Array(2 * nodes));
    const { worths, shares, tally, groupStarts, nears } = this;
    const { rest } = this.forest;
    const { node, end, endBase } = weights;
    this.prices.fill(0, 0, nodes);
    for (let a = 0, cell = 0; a < rows.length; a++) {
      const row = rows[a];
      const first = kindStart(candidate, this.kinds[a]);
      const last = candidate.kindEnds[this.kinds[a]];
      const start = (this.rowStarts[a] = cell - first);
      for (let b = first; b < last; b++, cell++) {
        const similarity = row[names[b]];
        shares[cell] = roundedUp(end * similarity + endBase);
        worths[cell] = roundedUp(node * similarity);
      }
      for (let slots = rest.usedSlots[a]; slots !== 0; slots &= slots - 1) {
        const group = this.kinds[a] * SLOTS + lowestSlot(slots);
        const room = degree(rest, a, lowestSlot(slots));
        for (let b = first; b < last; b++) tally[b] = room;
        for (let place = groupStarts[group]; place < groupStarts[group + 1]; place++) {
          if (tally[nears[place]]-- > 0) worths[start + nears[place]] += shares[start + nears[place]];
        }
      }
    }
  }

  /** From the leaves up. Returns the bound at the present prices. */
  private earn(candidate: Graph, cells: number): number {
    const { worths, shares, earnings, rowStarts, kinds, prices, groupStarts, nears, fars } = this;
    const { order, parents, slots } = this.forest;
    for (let cell = 0; cell < cells; cell++) earnings[cell] = worths[cell];
    let bound = 0;
    for (let b = nodeCountOf(candidate) - 1; b >= 0; b--) bound += prices[b];
    for (let turn = order.length - 1; turn >= 0; turn--) {
      const a = order[turn];
      const start = rowStarts[a];
      let most = 0;
      for (let b = kindStart(candidate, kinds[a]), last = candidate.kindEnds[kinds[a]]; b < last; b++) {
        most = larger(most, (earnings[start + b] = (earnings[start + b] - prices[b]) | 0));
      }
      bound += this.most[a] = most;
      if (parents[a] < 0) continue;

      // Each image of the parent earns what the child gains, if anything, by keeping the edge to it.
      const above = rowStarts[parents[a]];
      const group = kinds[parents[a]] * SLOTS + slots[a];
      const gains = this.tally;
      const first = groupStarts[group];
      const last = groupStarts[group + 1];
      for (let place = first; place < last; place++) gains[nears[place]] = 0;
      for (let place = first; place < last; place++) {
        const b = nears[place];
        const far = start + fars[place];
        const more = larger(0, (earnings[far] + shares[far] + shares[above + b] - most - gains[b]) | 0);
        gains[b] += more;
        earnings[above + b] += more;
      }
    }
    return bound;
  }

  /** From the roots down, finds who takes which image, and takes a subgradient step. False if no price can move. */
  private reprice(candidate: Graph, drop: number): boolean {
    const { prices, images, tally: excess } = this;
    const nodes = nodeCountOf(candidate);
    excess.fill(-1, 0, nodes);
    for (const a of this.forest.order) if ((images[a] = this.imageOf(candidate, a)) >= 0) excess[images[a]]++;
    let norm = 0;
    for (let b = 0; b < nodes; b++) if (excess[b] > 0 || prices[b] > 0) norm += excess[b] * excess[b];
    if (norm === 0) return false;
    for (let b = 0; b < nodes; b++) prices[b] = Math.max(0, Math.min(MAX_PRICE, prices[b] + (drop * excess[b]) / norm));
    return true;
  }

  /** Once its parent has one. */
  private imageOf(candidate: Graph, a: number): number {
    const { shares, earnings, rowStarts, kinds, groupStarts, nears, fars } = this;
    const parent = this.forest.parents[a];
    const start = rowStarts[a];
    let image = -1;
    if (parent >= 0 && this.images[parent] >= 0) {
      const near = this.images[parent];
      const group = kinds[parent] * SLOTS + this.forest.slots[a];
      let best = this.most[a] - shares[rowStarts[parent] + near];
      for (let place = groupStarts[group], last = groupStarts[group + 1]; place < last; place++) {
        if (nears[place] !== near || earnings[start + fars[place]] + shares[start + fars[place]] <= best) continue;
        image = fars[place];
        best = earnings[start + image] + shares[start + image];
      }
    }
    if (image >= 0 || this.most[a] === 0) return image;
    image = kindStart(candidate, kinds[a]);
    while (earnings[start + image] !== this.most[a]) image++;
    return image;
  }
}

interface Forest {
  /** Parents come before their children. */
  order: number[];
  /** By node: -1 for a root. */
  parents: number[];
  /** By node: the slot in which its parent has the edge to it. */
  slots: number[];
  /** The graph without the forest's edges. */
  rest: Shape;
}

function spanningForest({ nodeCount, kindEnds, links, slotStarts, farNodes, edges }: Shape): Forest {
  const [parents, slots] = [0, 1].map(() => new Array<number>(nodeCount).fill(-1));
  const order: number[] = [];
  const seen = new Set<number>();
  const used = new Set<number>();
  for (let root = 0; root < nodeCount; root++) {
    if (seen.has(root)) continue;
    seen.add(root);
    for (let next = order.push(root) - 1; next < order.length; next++) {
      for (let slot = 0, place = order[next] * SLOTS; slot < SLOTS; slot++, place++) {
        for (let end = slotStarts[place]; end < slotStarts[place + 1]; end++) {
          const child = farNodes[end];
          if (seen.has(child)) continue;
          seen.add(child);
          used.add(edges[end]);
          order.push(child);
          parents[child] = order[next];
          slots[child] = slot;
        }
      }
    }
  }
  return { order, parents, slots, rest: shapeOf({ kindEnds, links: links.filter((_, edge) => !used.has(edge)) }) };
}
