import { pairCount, type Mapping } from "./problem";
import type { Relaxation } from "./relaxation";
import { kindOfNode, kindStart } from "./shape";

/** For each node of either side, the nodes with which it has a living cell. */
export interface Partners {
  query: number[][];
  candidate: number[][];
}

export function livingPartners(relaxation: Relaxation): Partners {
  const { query, candidate } = relaxation.problem;
  const empty = (length: number): number[][] => Array.from({ length }, () => []);
  const partners = { query: empty(query.nodeCount), candidate: empty(candidate.nodeCount) };
  for (let a = 0; a < query.nodeCount; a++) {
    const kind = kindOfNode(query, a);
    for (let b = kindStart(candidate, kind); b < candidate.kindEnds[kind]; b++) {
      if (!relaxation.isAlive(a, b)) continue;
      partners.query[a].push(b);
      partners.candidate[b].push(a);
    }
  }
  relaxation.steps += 4 * pairCount(relaxation.problem);
  return partners;
}

export function settleUncontested(relaxation: Relaxation): void {
  const { query, candidate } = livingPartners(relaxation);
  query.forEach((images, a) => {
    if (images.length === 1 && candidate[images[0]].length === 1) relaxation.settle(a, images[0]);
  });
}

/**
 * Of the living cells that have a rival in their row or column, the one on which the assignments wavered most, the
 * later ones counting more. If there is none, the living cells are one mapping.
 */
export function mostDoubtful(
  relaxation: Relaxation,
  partners: Partners,
  assignments: Mapping[],
): [a: number, b: number] | undefined {
  const shares = new Float64Array(partners.candidate.length);
  const unit = 2 / (assignments.length * (assignments.length + 1));
  let cell: [number, number] | undefined;
  let highest = -1;
  partners.query.forEach((images, a) => {
    shares.fill(0);
    assignments.forEach((mapping, round) => mapping[a] >= 0 && (shares[mapping[a]] += (round + 1) * unit));
    for (const b of images) {
      const doubt = shares[b] * ((1 - shares[b]) * relaxation.profits[relaxation.rowStarts[a] + b] + 1e-6);
      if (doubt <= highest || (images.length === 1 && partners.candidate[b].length === 1)) continue;
      highest = doubt;
      cell = [a, b];
    }
  });
  return cell;
}
