import { layerIds, type Entry } from "../workflow/entry";
import type { Work } from "../workflow/work";
import { isQuickToAssign, maximumAssignment, pausingAssignment, type Assignment } from "./assignment";
import type { AlignedRow, Alignment, NodePair } from "./measure";
import { nonCrossingPairs } from "./non-crossing";
import { scratchSpace } from "./scratch";

/** Two workflows, and what it is worth to match each task of `a` (rows) with each of `b` (columns). */
export interface TaskMatrix {
  a: Entry;
  b: Entry;
  matrix: Float64Array;
}

export interface LayerMatrix {
  /** A row for each layer of `a`, and a column for each of `b`. */
  weights: Float64Array;
  proven: boolean;
}

const block = scratchSpace();

/** Matches the tasks of every pair of layers. `weigh` turns that matching's weight into the pair's. */
export function* layerMatrix(
  tasks: TaskMatrix,
  weigh: (matched: number, layerA: number, layerB: number) => number,
): Work<LayerMatrix> {
  const [rows, columns] = [tasks.a.layerEnds.length, tasks.b.layerEnds.length];
  const result = { weights: new Float64Array(rows * columns), proven: true };
  const note = (row: number, column: number, { total, proven }: Assignment): void => {
    result.weights[row * columns + column] = weigh(total, row, column);
    result.proven &&= proven;
  };
  for (let row = 0; row < rows; row++) {
    const height = layerSize(tasks.a, row);
    for (let column = 0; column < columns; column++) {
      const width = layerSize(tasks.b, column);
      const weights = blockOf(tasks, row, column);
      if (isQuickToAssign(height, width)) note(row, column, maximumAssignment(weights, height, width));
      else note(row, column, yield* pausingAssignment(weights.slice(0, height * width), height, width));
    }
    yield;
  }
  return result;
}

/**
 * The best non-crossing matching under `weights`, spelled out. The scores that are shown are the matrices' own values,
 * unless `shown` gives others.
 */
export function alignmentOf(
  tasks: TaskMatrix,
  weights: Float64Array,
  shown?: { layers(weight: number, layerA: number, layerB: number): number; tasks: Float64Array },
): Alignment {
  const layers = { a: layerIds(tasks.a), b: layerIds(tasks.b) };
  const rows: AlignedRow[] = [];
  let [nextA, nextB] = [0, 0];
  const skipTo = (a: number, b: number): void => {
    while (nextA < a) rows.push({ a: nextA++, b: null, score: 0, pairs: [] });
    while (nextB < b) rows.push({ a: null, b: nextB++, score: 0, pairs: [] });
  };
  for (const [a, b] of nonCrossingPairs(weights, layers.a.length, layers.b.length)) {
    skipTo(a, b);
    const { columnOfRow } = maximumAssignment(blockOf(tasks, a, b), layers.a[a].length, layers.b[b].length);
    const scored = { ...tasks, matrix: shown?.tasks ?? tasks.matrix };
    const pairs = pairsOf(
      scored,
      columnOfRow.subarray(0, layers.a[a].length),
      layerStart(tasks.a, a),
      layerStart(tasks.b, b),
    );
    const weight = weights[a * layers.b.length + b];
    rows.push({ a: nextA++, b: nextB++, score: shown ? shown.layers(weight, a, b) : weight, pairs });
  }
  skipTo(layers.a.length, layers.b.length);
  return { layers, rows };
}

/** An assignment's pairs of positive score. Its rows and columns count from the tasks `firstA` and `firstB`. */
export function pairsOf({ a, b, matrix }: TaskMatrix, columnOfRow: Int32Array, firstA = 0, firstB = 0): NodePair[] {
  return Array.from(columnOfRow).flatMap((column, row) => {
    const score = column < 0 ? 0 : matrix[(firstA + row) * b.taskCount + firstB + column];
    return score > 0 ? { a: a.ids[firstA + row], b: b.ids[firstB + column], score } : [];
  });
}

export function layerStart(entry: Entry, layer: number): number {
  return layer > 0 ? entry.layerEnds[layer - 1] : 0;
}

export function layerSize(entry: Entry, layer: number): number {
  return entry.layerEnds[layer] - layerStart(entry, layer);
}

/** The part of the matrix that two layers span, in scratch space. */
function blockOf({ a, b, matrix }: TaskMatrix, layerA: number, layerB: number): Float64Array {
  const rows = layerSize(a, layerA);
  const columns = layerSize(b, layerB);
  const weights = block(rows * columns);
  const corner = layerStart(a, layerA) * b.taskCount + layerStart(b, layerB);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) weights[cell++] = matrix[corner + row * b.taskCount + column];
  }
  return weights;
}
