import { kindSize, kindStart, lowestSlot, SLOTS, type Graph, type Shape } from "./shape";

/**
 * What a mapping is worth. With `s` the similarity of a node and its image, the pair earns `node * s`, and
 * `end * s + endBase` more for each end at it of an edge that the mapping keeps.
 */
export interface Weights {
  node: number;
  end: number;
  endBase: number;
}

/** The similarity of the query's node `a` to the candidate's node `b` is `rows[a][names[b]]`. */
export interface Problem<Candidate extends Graph = Shape> {
  query: Shape;
  rows: readonly Float64Array[];
  candidate: Candidate;
  names: ArrayLike<number>;
  weights: Weights;
}

/** For each node of the query, its image, or -1. */
export type Mapping = number[];

export function mappingValue(problem: Problem, mapping: Mapping): number {
  const { rows, names, weights } = problem;
  let value = 0;
  for (let a = 0; a < mapping.length; a++) {
    const b = mapping[a];
    if (b >= 0) value += weights.node * rows[a][names[b]] + keptEdgesValue(problem, mapping, a, b) / 2;
  }
  return value;
}

/** What mapping `a` to `b` adds to the rest of the mapping. */
export function pairValue(problem: Problem, mapping: Mapping, a: number, b: number): number {
  return problem.weights.node * problem.rows[a][problem.names[b]] + keptEdgesValue(problem, mapping, a, b, 0.5);
}

/** The worth of the edges at `a` that are kept if it maps to `b`. Both ends of a loop are here, and count `loopShare`. */
export function keptEdgesValue(problem: Problem, mapping: Mapping, a: number, b: number, loopShare = 1): number {
  const { query, candidate, rows, names, weights } = problem;
  let value = 0;
  for (let slots = query.usedSlots[a] & candidate.usedSlots[b]; slots !== 0; slots &= slots - 1) {
    const placeA = a * SLOTS + lowestSlot(slots);
    const placeB = b * SLOTS + lowestSlot(slots);
    for (let endA = query.slotStarts[placeA]; endA < query.slotStarts[placeA + 1]; endA++) {
      const far = query.farNodes[endA];
      const image = far === a ? b : mapping[far];
      if (image < 0) continue;
      for (let endB = candidate.slotStarts[placeB]; endB < candidate.slotStarts[placeB + 1]; endB++) {
        if (candidate.farNodes[endB] !== image) continue;
        const edge = weights.end * (rows[a][names[b]] + rows[far][names[image]]) + 2 * weights.endBase;
        value += far === a ? edge * loopShare : edge;
        break;
      }
    }
  }
  return value;
}

/** Gives the nodes without an image the free nodes of their kind. No weight is negative, so nothing is lost. */
export function completed({ query, candidate }: Problem<Graph>, partial: Mapping): Mapping {
  const mapping = partial.slice();
  const taken = new Set(mapping);
  query.kindEnds.forEach((end, kind) => {
    let b = kindStart(candidate, kind);
    for (let a = kindStart(query, kind); a < end; a++) {
      if (mapping[a] >= 0) continue;
      while (taken.has(b)) b++;
      if (b < candidate.kindEnds[kind]) mapping[a] = b++;
    }
  });
  return mapping;
}

export function pairCount({ query, candidate }: Problem<Graph>): number {
  return query.kindEnds.reduce((sum, _, kind) => sum + kindSize(query, kind) * kindSize(candidate, kind), 0);
}
