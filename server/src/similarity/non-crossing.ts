/**
 * The weight of a maximum-weight non-crossing matching of a row-major matrix. It overwrites the matrix: each cell
 * becomes the answer for the rows and columns up to it.
 */
export function nonCrossingWeight(matrix: Float64Array, rows: number, columns: number): number {
  let best = 0;
  for (let row = 0, cell = 0; row < rows; row++) {
    let diagonal = 0;
    best = 0;
    for (let column = 0; column < columns; column++, cell++) {
      const above = row > 0 ? matrix[cell - columns] : 0;
      const paired = diagonal + matrix[cell];
      if (above > best) best = above;
      if (paired > best) best = paired;
      matrix[cell] = best;
      diagonal = above;
    }
  }
  return best;
}

/** Far below any real difference in weight, and far above rounding errors. */
const PAIR_BONUS = 1e-12;

/** That matching's pairs of positive weight, in order. Of equally heavy matchings, one with the most pairs. */
export function nonCrossingPairs(matrix: Float64Array, rows: number, columns: number): [row: number, column: number][] {
  const table = matrix.subarray(0, rows * columns).map((weight) => (weight > 0 ? weight + PAIR_BONUS : 0));
  nonCrossingWeight(table, rows, columns);
  const pairs: [number, number][] = [];
  for (let row = rows - 1, column = columns - 1; row >= 0 && column >= 0;) {
    const cell = row * columns + column;
    if (table[cell] === 0) break;
    if (row > 0 && table[cell] === table[cell - columns]) row--;
    else if (column > 0 && table[cell] === table[cell - 1]) column--;
    else pairs.push([row--, column--]);
  }
  return pairs.reverse();
}
