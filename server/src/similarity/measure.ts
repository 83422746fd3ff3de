import type { Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";
import type { Collection } from "./collection";
import type { MeasureOptions } from "./options";

export interface Measure {
  /** The score can change when query and candidate change places. */
  asymmetric?: boolean;
  /** Builds the collection's tables, which every query then shares. */
  prepare(collection: Collection, options: MeasureOptions): Work<ScorerFactory>;
}

export type ScorerFactory = (query: Entry) => Work<Scorer>;

/** One query against one collection. Candidates are positions in `collection.entries`. */
export interface Scorer {
  /** For each candidate, a value that its score does not exceed. A measure without it is scanned. */
  bounds?(): Work<Float64Array>;
  /**
   * The candidates before `end` that may reach a high floor, found without a look at the others. Undefined if the floor
   * is too low for that.
   */
  shortlist?(floor: number, end: number): number[] | undefined;
  /** The score, or, as soon as that is known to be below `floor`, any value below `floor`. */
  score(candidate: number, floor: number): Work<Score>;
  /** How the score arises, as far as the measure can say. */
  explain?(candidate: number): Work<Evidence>;
}

export interface Score {
  score: number;
  /** False if a work limit was reached, so that the true score may differ. */
  proven: boolean;
  /** For an unproven score: a value that the true one does not exceed, if any is known. */
  ceiling?: number;
}

export interface Evidence {
  alignment?: Alignment;
  /** Which node stands for which, in a measure that does not go by layers. */
  mapping?: NodePair[];
  /** The score is the sum of each part's score times its weight. */
  parts?: Part[];
}

export interface Explanation extends Score, Evidence {
  measure: string;
  /** The measure's own, or else that of `layers`, so that any two workflows can be drawn. */
  alignment: Alignment;
  parts: Part[];
}

/** `a` is the query and `b` the candidate. */
export interface Alignment {
  /** The ids of each layer's tasks. Under projection, plumbing is in no layer. */
  layers: { a: string[][]; b: string[][] };
  /** Every layer of both, in order. A layer without a partner has null beside it, and scores 0. */
  rows: AlignedRow[];
}

export interface AlignedRow {
  a: number | null;
  b: number | null;
  score: number;
  pairs: NodePair[];
}

export interface NodePair {
  a: string;
  b: string;
  score: number;
}

export interface Part {
  name: string;
  score: number;
  weight: number;
}

/** Scores that differ by less are equal: floating-point sums depend on their order. */
export const TOLERANCE = 1e-9;

/** The papers' normalisation of a matching's weight by the sizes of the two sides. */
export function jaccard(matched: number, sizeA: number, sizeB: number): number {
  return matched > 0 ? matched / (sizeA + sizeB - matched) : 0;
}

/** A score as it is reported: without the last digits, which differ between ways of summing, so that a copy has 1. */
export function roundedScore(score: number): number {
  return Math.round(score * 1e12) / 1e12;
}
