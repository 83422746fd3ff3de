import { sourceOf, targetOf } from "../../workflow/links";
import { maximumAssignment } from "../assignment";
import { pairCount, type Mapping, type Problem } from "./problem";
import { kindStart, lowestSlot, sharedEnds, SLOTS } from "./shape";

const ALIVE = 1;
const STALE = 2;
const SETTLED = 4;
/** Settles ties between an end's partners in favour of the edge that the mapping keeps. */
export const NUDGE = 1e-12;
/** What a call costs beside its loops, in steps. One step is about one cell of an assignment. */
export const CALL_STEPS = 16;

/**
 * The worth of mapping edge `e` to edge `f` is split between the pair of their sources and the pair of their targets.
 * Each node pair, or *cell*, then has a *profit*: its own worth, and the best matching of its ends on those shares,
 * whatever becomes of the far nodes. Dead cells, which no better mapping uses, earn nothing and keep no edge.
 */
export class Profits {
  steps = 0;
  problem!: Problem;
  /** The last assignment on these profits. */
  mapping: Mapping = [];
  /** The cell of `a` and `b` is `rowStarts[a] + b`. */
  rowStarts: number[] = [];
  profits = new Float64Array(0);

  /** By kind: its matrix within `profits`. */
  protected blocks: Float64Array[] = [];
  /** At `2e` and `2e + 1`: the edge that the source and the target of `e` would each have it map to, or -1. */
  protected choices = new Int32Array(0);
  private states = new Uint8Array(0);
  /** The cells whose profit is out of date, as `a, b`. */
  private stale: number[] = [];
  /** By edge pair: how much of its worth has moved from the targets to the sources. */
  private shifts = new Float64Array(0);
  private shares = new Float64Array(0);

  /** Buffers are kept from one problem to the next: a search solves thousands, most in microseconds. */
  load(problem: Problem): void {
    const { query, candidate } = (this.problem = problem);
    const cells = pairCount(problem);
    const edgePairs = query.links.length * candidate.links.length;
    if (this.profits.length < cells) {
      this.profits = new Float64Array(2 * cells);
      this.states = new Uint8Array(2 * cells);
    }
    if (this.shifts.length < edgePairs) this.shifts = new Float64Array(edgePairs);
    if (this.choices.length < query.edges.length) this.choices = new Int32Array(query.edges.length);
    this.states.fill(ALIVE, 0, cells);
    this.shifts.fill(0, 0, edgePairs);
    this.mapping = new Array<number>(query.nodeCount).fill(-1);
    this.stale.length = 0;
    this.steps = 4 * cells + (edgePairs >> 2) + CALL_STEPS * candidate.nodeCount;

    const { rows, names, weights } = problem;
    let cell = 0;
    this.blocks = query.kindEnds.map((end, kind) => {
      const block = this.profits.subarray(cell);
      for (let a = kindStart(query, kind); a < end; a++) {
        const row = rows[a];
        this.rowStarts[a] = cell - kindStart(candidate, kind);
        for (let b = kindStart(candidate, kind); b < candidate.kindEnds[kind]; b++) {
          const similarity = row[names[b]];
          const share = weights.end * similarity + weights.endBase;
          this.profits[cell++] = weights.node * similarity + share * sharedEnds(query, a, candidate, b);
        }
      }
      return block;
    });
  }

  isAlive(a: number, b: number): boolean {
    return (this.states[this.rowStarts[a] + b] & ALIVE) !== 0;
  }

  kill(a: number, b: number): void {
    this.states[this.rowStarts[a] + b] &= ~ALIVE;
    this.profits[this.rowStarts[a] + b] = 0;
    this.touchNeighbours(a, b);
  }

  /**
   * For a living cell without rivals, which every assignment takes. Its edges' whole worth goes to their far ends,
   * which makes the bound exact for them, and stays there.
   */
  settle(a: number, b: number): void {
    const { query, candidate } = this.problem;
    if (this.states[this.rowStarts[a] + b] & SETTLED) return;
    for (let slots = query.usedSlots[a] & candidate.usedSlots[b]; slots !== 0; slots &= slots - 1) {
      const slot = lowestSlot(slots);
      for (let endA = query.slotStarts[a * SLOTS + slot]; endA < query.slotStarts[a * SLOTS + slot + 1]; endA++) {
        for (
          let endB = candidate.slotStarts[b * SLOTS + slot];
          endB < candidate.slotStarts[b * SLOTS + slot + 1];
          endB++
        ) {
          this.moveShare(query.edges[endA], candidate.edges[endB], slot & 1 ? Infinity : -Infinity);
        }
      }
    }
    this.states[this.rowStarts[a] + b] |= SETTLED;
  }

  /** Returns a function that brings back the present state. */
  save(): () => void {
    const { query, candidate } = this.problem;
    const states = this.states.slice(0, pairCount(this.problem));
    const profits = this.profits.slice(0, states.length);
    const shifts = this.shifts.slice(0, query.links.length * candidate.links.length);
    const stale = this.stale.slice();
    // A step for each byte, so that the work limit bounds the memory too.
    this.steps += profits.byteLength + shifts.byteLength;
    return () => {
      this.states.set(states);
      this.profits.set(profits);
      this.shifts.set(shifts);
      this.stale = stale;
    };
  }

  /** Recomputes stale profits until none is left (true) or `steps` reaches `pause`. */
  refresh(pause: number): boolean {
    const { stale, states } = this;
    while (stale.length > 0) {
      if (this.steps >= pause) return false;
      const b = stale.pop() as number;
      const a = stale.pop() as number;
      const cell = this.rowStarts[a] + b;
      states[cell] &= ~STALE;
      if (states[cell] & ALIVE) this.profits[cell] = this.profit(a, b, false);
    }
    return true;
  }

  protected moveShare(edgeA: number, edgeB: number, amount: number): void {
    const { query, candidate, rows, names, weights } = this.problem;
    const sourceA = sourceOf(query.links[edgeA]);
    const targetA = targetOf(query.links[edgeA]);
    const sourceB = sourceOf(candidate.links[edgeB]);
    const targetB = targetOf(candidate.links[edgeB]);
    if (this.isSettled(edgeA, edgeB)) return;
    const pair = edgeA * candidate.links.length + edgeB;
    // A share below zero earns no less than zero, and only raises the other.
    const least = -(weights.end * rows[sourceA][names[sourceB]] + weights.endBase);
    const most = weights.end * rows[targetA][names[targetB]] + weights.endBase;
    this.shifts[pair] = Math.max(least, Math.min(most, this.shifts[pair] + amount));
    this.touch(sourceA, sourceB);
    this.touch(targetA, targetB);
    this.steps += CALL_STEPS;
  }

  protected isSettled(edgeA: number, edgeB: number): boolean {
    const linkA = this.problem.query.links[edgeA];
    const linkB = this.problem.candidate.links[edgeB];
    const { states, rowStarts } = this;
    const ends =
      states[rowStarts[sourceOf(linkA)] + sourceOf(linkB)] | states[rowStarts[targetOf(linkA)] + targetOf(linkB)];
    return (ends & SETTLED) !== 0;
  }

  /** With `choosing`, notes the matching of the ends in `choices`. */
  protected profit(a: number, b: number, choosing: boolean): number {
    const { query, candidate, rows, names, weights } = this.problem;
    const { states, shifts, mapping } = this;
    const similarity = rows[a][names[b]];
    const evenShare = weights.end * similarity + weights.endBase;
    let profit = weights.node * similarity;
    for (let slots = query.usedSlots[a] & candidate.usedSlots[b]; slots !== 0; slots &= slots - 1) {
      const slot = lowestSlot(slots);
      const sign = slot & 1 ? -1 : 1;
      const firstA = query.slotStarts[a * SLOTS + slot];
      const firstB = candidate.slotStarts[b * SLOTS + slot];
      const countA = query.slotStarts[a * SLOTS + slot + 1] - firstA;
      const countB = candidate.slotStarts[b * SLOTS + slot + 1] - firstB;
      if (this.shares.length < countA * countB) this.shares = new Float64Array(2 * countA * countB);
      const shares = this.shares;
      let best = 0;
      let bestA = -1;
      let bestB = -1;
      for (let i = 0; i < countA; i++) {
        const far = query.farNodes[firstA + i];
        const farRow = this.rowStarts[far];
        const shiftRow = query.edges[firstA + i] * candidate.links.length;
        const kept = choosing ? mapping[far] : -1;
        for (let j = 0; j < countB; j++) {
          const farB = candidate.farNodes[firstB + j];
          let share = 0;
          if (states[farRow + farB] & ALIVE) {
            share = evenShare + sign * shifts[shiftRow + candidate.edges[firstB + j]] + (farB === kept ? NUDGE : 0);
          }
          shares[i * countB + j] = share;
          if (share > best) {
            best = share;
            bestA = i;
            bestB = j;
          }
        }
      }
      this.steps += CALL_STEPS + 2 * countA * countB;
      if (best === 0) continue;
      if (countA === 1 || countB === 1) {
        profit += best;
        if (choosing) this.choices[2 * query.edges[firstA + bestA] + (slot & 1)] = candidate.edges[firstB + bestB];
        continue;
      }
      const { total, columnOfRow, proven, steps } = maximumAssignment(shares, countA, countB);
      profit += proven ? total : best * Math.min(countA, countB);
      this.steps += CALL_STEPS + steps;
      for (let i = 0; choosing && i < countA; i++) {
        const j = columnOfRow[i];
        if (j < 0 || shares[i * countB + j] === 0) continue;
        this.choices[2 * query.edges[firstA + i] + (slot & 1)] = candidate.edges[firstB + j];
      }
    }
    return profit;
  }

  private touch(a: number, b: number): void {
    const cell = this.rowStarts[a] + b;
    if ((this.states[cell] & (ALIVE | STALE)) !== ALIVE) return;
    this.states[cell] |= STALE;
    this.stale.push(a, b);
  }

  private touchNeighbours(a: number, b: number): void {
    const { query, candidate } = this.problem;
    for (let slots = query.usedSlots[a] & candidate.usedSlots[b]; slots !== 0; slots &= slots - 1) {
      const placeA = a * SLOTS + lowestSlot(slots);
      const placeB = b * SLOTS + lowestSlot(slots);
      const firstB = candidate.slotStarts[placeB];
      const lastB = candidate.slotStarts[placeB + 1];
      for (let endA = query.slotStarts[placeA]; endA < query.slotStarts[placeA + 1]; endA++) {
        for (let endB = firstB; endB < lastB; endB++) this.touch(query.farNodes[endA], candidate.farNodes[endB]);
        this.steps += 2 * (lastB - firstB);
      }
    }
  }
}
