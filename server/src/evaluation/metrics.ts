import { TOLERANCE } from "../similarity/measure";

/** Candidates with one score, in a ranking that has the best first. */
export interface Tie {
  size: number;
  relevant: number;
}

export interface Agreement {
  /** Undefined if no pair is ordered by both. */
  correctness?: number;
  /** Undefined if the judges order no pair. */
  completeness?: number;
}

export function tiesOf(ranked: { score: number; relevant: boolean }[]): Tie[] {
  const ties: Tie[] = [];
  ranked.forEach(({ score, relevant }, place) => {
    if (place === 0 || level(score) !== level(ranked[place - 1].score)) ties.push({ size: 0, relevant: 0 });
    ties[ties.length - 1].size++;
    if (relevant) ties[ties.length - 1].relevant++;
  });
  return ties;
}

/** The mean over all orders of the ties. Places past the ranking's end count as not relevant. */
export function precisionAt(ties: Tie[], k: number): number {
  let found = 0;
  let left = k;
  for (const { size, relevant } of ties) {
    found += (Math.min(left, size) * relevant) / size;
    left -= Math.min(left, size);
  }
  return found / k;
}

/** The mean over all orders of the ties. Relevant candidates that the ranking lacks count as never found. */
export function averagePrecision(ties: Tie[], relevantCount: number): number {
  let sum = 0;
  let before = 0;
  let foundBefore = 0;
  for (const { size, relevant } of ties) {
    // Given that one place of the tie is relevant, the chance that any other is.
    const others = size > 1 ? (relevant - 1) / (size - 1) : 0;
    for (let place = 0; place < size; place++) {
      sum += ((relevant / size) * (foundBefore + 1 + place * others)) / (before + place + 1);
    }
    before += size;
    foundBefore += relevant;
  }
  return sum / relevantCount;
}

/** Ranking correctness and completeness. On both sides, more is better. */
export function agreement(candidates: { judged: number; score: number }[]): Agreement {
  let [concordant, discordant, ordered] = [0, 0, 0];
  for (const a of candidates) {
    for (const b of candidates) {
      if (a.judged <= b.judged) continue;
      ordered++;
      if (level(a.score) > level(b.score)) concordant++;
      if (level(a.score) < level(b.score)) discordant++;
    }
  }
  const decided = concordant + discordant;
  return {
    correctness: decided > 0 ? (concordant - discordant) / decided : undefined,
    completeness: ordered > 0 ? decided / ordered : undefined,
  };
}

/** The share of the true top scores that are not among those found. Another hit with the same score is as good. */
export function retrievalError(truth: number[], found: number[]): number {
  const spare = found.map(level);
  const missing = truth.filter((score) => {
    const place = spare.indexOf(level(score));
    if (place >= 0) spare.splice(place, 1);
    return place < 0;
  });
  return truth.length > 0 ? missing.length / truth.length : 0;
}

/** Of the values that are defined, or null if none is. */
export function meanOf(values: (number | undefined)[]): number | null {
  const defined = values.filter((value) => value !== undefined);
  return defined.length > 0 ? defined.reduce((sum, value) => sum + value, 0) / defined.length : null;
}

export function deviationOf(values: (number | undefined)[]): number | null {
  const mean = meanOf(values);
  if (mean === null) return null;
  return Math.sqrt(meanOf(values.map((value) => (value === undefined ? value : (value - mean) ** 2))) as number);
}

/** Scores tie as they do in a search. */
const level = (score: number): number => Math.round(score / TOLERANCE);
