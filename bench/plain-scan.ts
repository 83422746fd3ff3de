import { createRequire } from "node:module";
import { distance } from "fastest-levenshtein";
import type { Entry } from "../server/src/workflow/entry";
import { normalised } from "../server/src/workflow/words";

const munkres: (costs: number[][]) => [number, number][] = createRequire(__filename)("munkres-js");

/** The labels of each layer. */
export function plainLayers({ labels, layerEnds }: Entry): string[][] {
  return layerEnds.map((end, layer) => labels.slice(layerEnds[layer - 1] ?? 0, end).map(normalised));
}

/** Layer Decomposition as the paper defines it, with no index and no bound. It is the baseline, and an oracle. */
export function plainScore(a: string[][], b: string[][]): number {
  let above = new Array<number>(b.length + 1).fill(0);
  for (const layer of a) {
    const row = [0];
    b.forEach((other, at) => row.push(Math.max(row[at], above[at + 1], above[at] + layerScore(layer, other))));
    above = row;
  }
  return jaccard(above[b.length], a.length, b.length);
}

function layerScore(a: string[], b: string[]): number {
  const costs = a.map((one) => b.map((other) => distance(one, other) / Math.max(one.length, other.length, 1)));
  const matched = munkres(costs).reduce((sum, [row, column]) => sum + 1 - costs[row][column], 0);
  return jaccard(matched, a.length, b.length);
}

const jaccard = (matched: number, a: number, b: number): number => (matched > 0 ? matched / (a + b - matched) : 0);
