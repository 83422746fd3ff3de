import type { Entry } from "../../workflow/entry";
import { inChunks, type Work } from "../../workflow/work";
import { TOLERANCE, type NodePair, type Scorer } from "../measure";
import type { TaskSimilarities } from "../tasks";
import { WorkBudget } from "../work-budget";
import { completed, type Problem, type Weights } from "./problem";
import { shapeOf, type Graph } from "./shape";
import { solve, solverFor, type Solution } from "./solver";
import { mappingCeilings, type GraphTable } from "./table";

/** A measure that is the best mapping's value, scaled. */
export interface MappingMeasure {
  query: Entry;
  graph: Graph;
  /** By query node and name: never below the similarity. */
  rows: readonly Float64Array[];
  /** The tasks' true similarities, where `rows` only bounds them. */
  exactTasks?(candidate: number): Work<TaskSimilarities>;
  weights: Weights;
  /** The score is `(value + bonus) / size`, or 0 if either side has no task. */
  bonus(candidate: number): number;
  size(candidate: number): number;
}

interface Attempt extends Solution {
  /** Whether the similarities are exact. */
  exact: boolean;
  /** What it was asked to reach. */
  floor: number;
}

export function mappingScorer(entries: readonly Entry[], table: GraphTable, measure: MappingMeasure): Scorer {
  const { query, rows, weights } = measure;
  const shape = shapeOf(measure.graph);
  const solver = solverFor(shape);
  const budget = new WorkBudget(entries.length);
  const attempts = new Map<number, Attempt>();
  let ceilings: Float64Array | undefined;

  const isEmpty = (candidate: number): boolean => query.taskCount === 0 || entries[candidate].taskCount === 0;
  const scoreOf = (value: number, candidate: number): number =>
    Math.min(1, (value + measure.bonus(candidate)) / measure.size(candidate));

  function* problemOf(candidate: number): Work<{ problem: Problem<Graph>; exact: boolean }> {
    const form = table.formOf[candidate];
    const names = table.names.items.subarray(table.names.starts[form], table.names.starts[form + 1]);
    const problem = { query: shape, rows, candidate: table.graphs[form], names, weights };
    if (!measure.exactTasks) return { problem, exact: true };
    const { matrix, proven } = yield* measure.exactTasks(candidate);
    const columns = entries[candidate].taskCount;
    problem.rows = rows.map((row, node) => (node < query.taskCount ? matrix.subarray(node * columns) : row));
    problem.names = names.map((name, node) => (node < columns ? node : name));
    return { problem, exact: proven };
  }

  /** An earlier attempt on the same form serves, unless it gave up at a floor above this one. */
  function* attempt(candidate: number, floor: number): Work<Attempt> {
    const earlier = attempts.get(table.formOf[candidate]);
    if (earlier && (earlier.bound < floor || earlier.bound === earlier.value || earlier.bound >= earlier.floor)) {
      return earlier;
    }
    const { problem, exact } = yield* problemOf(candidate);
    const { mapping, value, bound, steps } = yield* solve(problem, floor, budget.allowance(), solver);
    budget.spend(steps);
    const result = { mapping, value, bound, steps, exact, floor };
    attempts.set(table.formOf[candidate], result);
    return result;
  }

  return {
    *bounds() {
      const byForm = (ceilings = yield* mappingCeilings(table, shape, rows, weights));
      const bounds = new Float64Array(entries.length);
      yield* inChunks(entries.length, 16_384, (from, to) => {
        for (let candidate = from; candidate < to; candidate++) {
          if (!isEmpty(candidate)) bounds[candidate] = scoreOf(byForm[table.formOf[candidate]], candidate);
        }
      });
      return bounds;
    },
    *score(candidate, floor) {
      if (isEmpty(candidate)) return { score: 0, proven: true };
      const needed = floor * measure.size(candidate) - measure.bonus(candidate);
      const { value, bound, exact } = yield* attempt(candidate, needed);
      const ceiling = Math.min(bound, ceilings?.[table.formOf[candidate]] ?? Infinity);
      const score = scoreOf(value, candidate);
      if (exact && (ceiling < needed || ceiling < value + TOLERANCE || score === 1)) return { score, proven: true };
      return { score, proven: false, ceiling: exact ? scoreOf(ceiling, candidate) : 1 };
    },
    *explain(candidate) {
      if (isEmpty(candidate)) return { mapping: [] };
      const { mapping } = yield* attempt(candidate, -Infinity);
      const { problem } = yield* problemOf(candidate);
      const { ids } = entries[candidate];
      return {
        mapping: completed(problem, mapping).flatMap((b, a): NodePair | [] =>
          b < 0 ? [] : { a: query.ids[a], b: ids[b], score: problem.rows[a][problem.names[b]] },
        ),
      };
    },
  };
}
