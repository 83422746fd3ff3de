import type { Address } from "../workflow/entry";

/** A picture of a collection, on which similar workflows lie close together. Lengths and positions are from 0 to 1. */
export interface SimilarityMap {
  points: MapPoint[];
  /** Largest first. Their circles do not overlap. */
  clusters: MapCluster[];
  /** From each point to its nearest few, by position in `points`. */
  links: MapLink[];
  /** Points of this radius do not overlap. */
  pointRadius: number;
  /** How many workflows there are. If the points and their copies are fewer, the map shows a sample. */
  workflows: number;
}

export interface MapPoint extends Address {
  title: string;
  format: string;
  x: number;
  y: number;
  /** A position in `clusters`. */
  cluster: number;
  /** How many more files the point stands for, which have the same title, steps and wiring. */
  copies: number;
}

export interface MapCluster {
  /** The words or tools that set it apart. */
  name: string;
  /** How many points it has. */
  size: number;
  x: number;
  y: number;
  radius: number;
}

export interface MapLink {
  a: number;
  b: number;
  score: number;
}
