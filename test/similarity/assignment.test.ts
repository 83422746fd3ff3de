import fc from "fast-check";
import munkres from "munkres-js";
import { expect, test } from "vitest";
import { maximumAssignment, pausingAssignment } from "../../server/src/similarity/assignment";
import { finish } from "../../server/src/workflow/work";

/** Some are of few distinct values, so that ties abound. */
const anyMatrix = fc
  .tuple(fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 14 }), fc.constantFrom(1, 3, 1000))
  .chain(([rows, columns, levels]) => {
    const weight = fc.nat(levels).map((level) => level / levels);
    return fc.array(fc.array(weight, { minLength: columns, maxLength: columns }), { minLength: rows, maxLength: rows });
  });

const solvers = {
  maximumAssignment,
  pausingAssignment: (weights, rows, columns) => finish(pausingAssignment(weights, rows, columns)),
};

test.each(Object.keys(solvers))("%s agrees with munkres-js, and its duals prove it", (name) => {
  fc.assert(
    fc.property(anyMatrix, (matrix) => {
      const [rows, columns] = [matrix.length, matrix[0].length];
      const found = solvers[name](Float64Array.from(matrix.flat()), rows, columns);
      const oracle = munkres(matrix.map((row) => row.map((weight) => 1 - weight)));
      expect(found.total).toBeCloseTo(sum(oracle.map(([row, column]) => matrix[row][column])), 9);

      const partners = [...found.columnOfRow.subarray(0, rows)];
      expect(new Set(partners.filter((column) => column >= 0)).size).toBe(Math.min(rows, columns));
      expect(sum(partners.map((column, row) => matrix[row][column] ?? 0))).toBeCloseTo(found.total, 9);

      const duals = [...found.rowDuals.subarray(0, rows), ...found.columnDuals.subarray(0, columns)];
      const slacks = matrix.flatMap((row, a) => row.map((weight, b) => duals[a] + duals[rows + b] - weight));
      expect(Math.min(...duals, ...slacks)).toBeGreaterThan(-1e-12);
      expect(sum(duals)).toBeCloseTo(found.total, 9);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("an empty side matches nothing", () => {
  const { total, columnOfRow } = maximumAssignment(new Float64Array(0), 2, 0);
  expect([total, ...columnOfRow.subarray(0, 2)]).toEqual([0, -1, -1]);
  expect(maximumAssignment(new Float64Array(0), 0, 3).total).toBe(0);
});

test("at its work limit it finishes greedily, and says so", () => {
  const weights = Float64Array.of(1, 0.9, 1, 0);
  expect(finish(pausingAssignment(weights, 2, 2, 0))).toMatchObject({ total: 1, proven: false });
  expect(finish(pausingAssignment(weights, 2, 2))).toMatchObject({ total: 1.9, proven: true });
});

const sum = (values) => values.reduce((total, value) => total + value, 0);
