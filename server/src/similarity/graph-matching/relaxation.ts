import type { Work } from "../../workflow/work";
import { isQuickToAssign, maximumAssignment, pausingAssignment, type Assignment } from "../assignment";
import type { Problem } from "./problem";
import { CALL_STEPS, NUDGE, Profits } from "./profits";
import { kindSize, kindStart } from "./shape";
import type { Classes } from "./symmetry";

/**
 * A Lagrangian bound on the best mapping. An assignment on the profits bounds every mapping, however the worth of
 * edges is split, and `shift` moves shares to lower that bound.
 */
export class Relaxation extends Profits {
  /** Of the last assignment. */
  queryDuals = new Float64Array(0);
  candidateDuals = new Float64Array(0);

  override load(problem: Problem): void {
    super.load(problem);
    const { query, candidate } = problem;
    if (this.queryDuals.length < query.nodeCount) this.queryDuals = new Float64Array(query.nodeCount);
    if (this.candidateDuals.length < candidate.nodeCount) this.candidateDuals = new Float64Array(candidate.nodeCount);
  }

  /** Sets `mapping` and the duals, and returns the bound: Infinity if the assignment itself was cut short. */
  *assign(): Work<number> {
    const { query, candidate } = this.problem;
    let bound = 0;
    for (let kind = 0; kind < this.blocks.length; kind++) {
      const rows = kindSize(query, kind);
      const columns = kindSize(candidate, kind);
      if (rows === 0 || columns === 0) continue;
      const assignment = isQuickToAssign(rows, columns)
        ? maximumAssignment(this.blocks[kind], rows, columns)
        : yield* pausingAssignment(this.blocks[kind], rows, columns);
      this.adopt(assignment, kind);
      bound += assignment.proven ? assignment.total : Infinity;
    }
    return bound;
  }

  /** A mapping that uses a cell falls short of the bound by the cell's reduced cost. Kills those where it tops `gap`. */
  killBeyond(gap: number): void {
    const { query, candidate } = this.problem;
    const { profits, candidateDuals } = this;
    for (let kind = 0; kind < this.blocks.length; kind++) {
      const firstB = kindStart(candidate, kind);
      const endB = candidate.kindEnds[kind];
      for (let a = kindStart(query, kind); a < query.kindEnds[kind]; a++) {
        const start = this.rowStarts[a];
        const allowed = gap + NUDGE - this.queryDuals[a];
        for (let b = firstB; b < endB; b++) {
          if (this.isAlive(a, b) && candidateDuals[b] - profits[start + b] > allowed) this.kill(a, b);
        }
        this.steps += endB - firstB;
      }
    }
  }

  /**
   * A subgradient step that would lower a linear bound by `drop`: an edge pair loses at the end that alone chose it.
   * So do all the pairs that look like it, or one of them would just take its place.
   */
  shift(drop: number, alike: Classes): void {
    const { query } = this.problem;
    const { choices, mapping } = this;
    choices.fill(-1, 0, query.edges.length);
    for (let a = 0; a < mapping.length; a++) {
      if (mapping[a] >= 0 && this.isAlive(a, mapping[a])) this.profit(a, mapping[a], true);
    }
    const edgesB = this.problem.candidate.links.length;
    const slopes = new Map<number, number>();
    for (let end = 0; end < query.edges.length; end++) {
      if (choices[end] < 0 || choices[end] === choices[end ^ 1] || this.isSettled(end >> 1, choices[end])) continue;
      const edgeA = alike.query[end >> 1][0];
      const pair = edgeA * edgesB + alike.candidate[choices[end]][0];
      slopes.set(pair, (slopes.get(pair) ?? 0) + (end & 1 ? 1 : -1));
    }
    let norm = 0;
    for (const slope of slopes.values()) norm += slope * slope;
    slopes.forEach((slope, pair) => {
      if (slope === 0) return;
      const edgeA = Math.floor(pair / edgesB);
      const amount = (drop * slope) / norm;
      for (const likeA of alike.query[edgeA]) {
        for (const likeB of alike.candidate[pair % edgesB]) this.moveShare(likeA, likeB, amount);
      }
    });
  }

  private adopt({ columnOfRow, rowDuals, columnDuals, steps }: Assignment, kind: number): void {
    const { query, candidate } = this.problem;
    const firstA = kindStart(query, kind);
    const firstB = kindStart(candidate, kind);
    for (let a = firstA; a < query.kindEnds[kind]; a++) {
      this.mapping[a] = columnOfRow[a - firstA] < 0 ? -1 : firstB + columnOfRow[a - firstA];
      this.queryDuals[a] = rowDuals[a - firstA];
    }
    for (let b = firstB; b < candidate.kindEnds[kind]; b++) this.candidateDuals[b] = columnDuals[b - firstB];
    this.steps += steps + CALL_STEPS * kindSize(query, kind);
  }
}
