import type { Work } from "../workflow/work";
import { isQuickToAssign, maximumAssignment, pausingAssignment } from "./assignment";
import { jaccard } from "./measure";
import { nonCrossingPairs } from "./non-crossing";
import { pathTreeOf, tasksOfPath, type PathSet, type PathTree } from "./path-sets";

export interface PathMatching {
  weight: number;
  /** False if a work limit was reached, so that the weight is an estimate. */
  proven: boolean;
  steps: number;
  trees: [PathTree, PathTree];
  /** For each path of the first tree, its partner in the second, or -1. */
  partners: Int32Array;
}

/** Pairs of paths that are tabulated at most: 32 MB. */
const MAX_PATH_PAIRS = 4_000_000;
/** Tasks, over all the paths that are listed of one workflow: a few milliseconds. */
const MAX_LISTED_TASKS = 500_000;
/** A sample gives only an estimate, so it gets this many times less of the limits. */
const SAMPLE_THRIFT = 8;
const CELLS_PER_PAUSE = 300_000;

/** The best matching of two sets of paths, neither empty. `matrix` holds the similarities of their tasks. */
export function* matchPaths(a: PathSet, b: PathSet, matrix: Float64Array, maxSteps: number): Work<PathMatching> {
  const trees = yield* treesWithin(a, b, maxSteps);
  const weights = yield* pathSimilarities(trees[0], trees[1], matrix, b.successors.length);
  const [rows, columns] = trees.map(({ leaves }) => leaves.length);
  const { total, columnOfRow, proven, steps } = isQuickToAssign(rows, columns)
    ? maximumAssignment(weights, rows, columns)
    : yield* pausingAssignment(weights, rows, columns, maxSteps);
  const complete = proven && rows === a.count && columns === b.count;
  const copy = !complete && isCopy(a, b, matrix);
  return {
    // The mean score of the matched paths stands for that of the paths which a sample leaves out.
    weight: copy ? a.count : total * (Math.min(a.count, b.count) / Math.min(rows, columns)),
    proven: complete || copy,
    steps: steps + trees[0].tasks.length * trees[1].tasks.length,
    trees,
    partners: columnOfRow.slice(0, rows),
  };
}

/** A task lies on many paths. This pairs tasks one to one, by how much each pair adds along the matched paths. */
export function* taskPartners({ trees, partners }: PathMatching, matrix: Float64Array, rows: number): Work<Int32Array> {
  const columns = matrix.length / rows;
  const added = new Float64Array(matrix.length);
  for (const [path, partner] of partners.entries()) {
    if (partner < 0) continue;
    const [a, b] = [tasksOfPath(trees[0], path), tasksOfPath(trees[1], partner)];
    const cellOf = (row: number, column: number): number => a[row] * columns + b[column];
    const along = new Float64Array(a.length * b.length).map(
      (_, cell) => matrix[cellOf(Math.floor(cell / b.length), cell % b.length)],
    );
    for (const [row, column] of nonCrossingPairs(along, a.length, b.length))
      added[cellOf(row, column)] += matrix[cellOf(row, column)];
    yield;
  }
  const { columnOfRow } = yield* pausingAssignment(added, rows, columns);
  return columnOfRow
    .subarray(0, rows)
    .map((column, row) => (column >= 0 && added[row * columns + column] > 0 ? column : -1));
}

/** The same wiring, and each task just like the one in its place. Every path then has its equal. */
function isCopy(a: PathSet, b: PathSet, matrix: Float64Array): boolean {
  const size = a.successors.length;
  return (
    size === b.successors.length &&
    a.successors.every((next, task) => matrix[task * size + task] === 1 && next.join() === b.successors[task].join())
  );
}

/** All paths if the limits allow it. Otherwise the larger side is thinned until they do. */
function* treesWithin(a: PathSet, b: PathSet, maxSteps: number): Work<[PathTree, PathTree]> {
  const listed = (set: PathSet, most: number): PathTree =>
    pathTreeOf(set, Math.min(most, Math.ceil(MAX_LISTED_TASKS / set.longest)));
  for (let most = Infinity; ;) {
    const [treeA, treeB] = [listed(a, most), listed(b, most)];
    const whole = treeA.leaves.length === a.count && treeB.leaves.length === b.count;
    const excess =
      (whole ? 1 : SAMPLE_THRIFT) *
      Math.max(
        (treeA.leaves.length * treeB.leaves.length) / MAX_PATH_PAIRS,
        (treeA.tasks.length * treeB.tasks.length) / maxSteps,
      );
    most = Math.max(treeA.leaves.length, treeB.leaves.length);
    if (excess <= 1 || most === 1) return [treeA, treeB];
    most = Math.max(1, Math.floor(most / Math.max(2, Math.sqrt(excess))));
    yield;
  }
}

/**
 * Every pair of paths' score. The table of a non-crossing matching depends only on the beginnings of two paths, so
 * one table over the two trees serves all pairs.
 */
function* pathSimilarities(a: PathTree, b: PathTree, matrix: Float64Array, columns: number): Work<Float64Array> {
  const weights = new Float64Array(a.leaves.length * b.leaves.length);
  const width = b.tasks.length;
  // By node of `a`, while a child still needs it.
  const rows: number[][] = [new Array<number>(width).fill(0)];
  const spare: number[][] = [];
  for (let node = 1, path = 0, cells = 0; node < a.tasks.length; node++) {
    const parent = a.parents[node];
    const row = (rows[node] = spare.pop() ?? rows[parent].slice());
    extend(b, rows[parent], row, matrix, a.tasks[node] * columns);
    if (a.lastChildren[parent] === node) spare.push(rows[parent]);
    if (a.lastChildren[node] === 0) spare.push(row);
    for (; a.leaves[path] === node; path++) scoreLeaves(b, row, a.lengths[path], weights, path * b.leaves.length);
    if ((cells += width) < CELLS_PER_PAUSE) continue;
    cells = 0;
    yield;
  }
  return weights;
}

function extend(
  { tasks, parents }: PathTree,
  above: number[],
  row: number[],
  matrix: Float64Array,
  start: number,
): void {
  for (let node = 1; node < row.length; node++) {
    const parent = parents[node];
    let best = above[parent] + matrix[start + tasks[node]];
    if (above[node] > best) best = above[node];
    row[node] = row[parent] > best ? row[parent] : best;
  }
}

function scoreLeaves(
  { leaves, lengths }: PathTree,
  row: number[],
  length: number,
  weights: Float64Array,
  start: number,
): void {
  for (let path = 0; path < leaves.length; path++)
    weights[start + path] = jaccard(row[leaves[path]], length, lengths[path]);
}
