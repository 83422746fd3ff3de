import type { Entry } from "../../workflow/entry";
import { inChunks, type Work } from "../../workflow/work";
import { alignmentOf, layerMatrix, layerStart, type LayerMatrix, type TaskMatrix } from "../alignment";
import type { Collection } from "../collection";
import { oncePerForm } from "../copies";
import { VALUES_PER_CHUNK } from "../lists";
import type { Measure, Scorer } from "../measure";
import { nonCrossingWeight } from "../non-crossing";
import { partnersIn, type Partner } from "./partners";
import { toolTable, type ToolTable } from "./tools";

/** The part of `blend` that knows order: the weight that is matched, over the mean weight of the two workflows. */
export const weightedLayers = rareStepsAligned(0.5);

/** How much of the query's weight the candidate has, in the same order. What it has beyond that costs nothing. */
export const coverage: Measure = { ...rareStepsAligned(1), asymmetric: true };

/**
 * A layer alignment in which rare steps weigh most. Two tasks are worth their likeness times the lesser of their
 * weights. `queryShare` is the query's share in the weight that the best non-crossing sum of that is divided by.
 */
function rareStepsAligned(queryShare: number): Measure {
  return {
    *prepare(collection) {
      const table = yield* toolTable(collection);
      return function* (query) {
        return scorerOf(query, table, collection, queryShare);
      };
    },
  };
}

function scorerOf(query: Entry, table: ToolTable, { entries }: Collection, queryShare: number): Scorer {
  const partners = partnersIn(query, table);
  const { weights } = partners;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const toolsOf = (candidate: number): Int32Array =>
    table.tools.items.subarray(table.tools.starts[candidate], table.tools.starts[candidate + 1]);
  const shareOf = (matched: number, a: number, b: number): number =>
    matched > 0 ? matched / (queryShare * a + (1 - queryShare) * b) : 0;
  const scoreOf = (matched: number, candidate: number): number => shareOf(matched, total, table.totals[candidate]);

  function taskMatrix(candidate: number, value: "worth" | "likeness"): TaskMatrix {
    const b = entries[candidate];
    const matrix = new Float64Array(query.taskCount * b.taskCount);
    toolsOf(candidate).forEach((tool, column) => {
      for (const partner of partners.of(tool)) matrix[partner.task * b.taskCount + column] = partner[value];
    });
    return { a: query, b, matrix };
  }

  const bestOfTask = new Float64Array(query.taskCount);
  /** Each task of one side takes its best partner, whatever the order. */
  function unorderedCeiling(candidate: number): number {
    const { starts, items } = table.tools;
    let [ofQuery, ofCandidate] = [0, 0];
    bestOfTask.fill(0);
    for (let place = starts[candidate]; place < starts[candidate + 1]; place++) {
      let best = 0;
      for (const { task, worth } of partners.of(items[place])) {
        best = Math.max(best, worth);
        if (worth <= bestOfTask[task]) continue;
        ofQuery += worth - bestOfTask[task];
        bestOfTask[task] = worth;
      }
      ofCandidate += best;
    }
    return Math.min(ofQuery, ofCandidate);
  }

  const matchedLayers = (tasks: TaskMatrix): Work<LayerMatrix> => layerMatrix(tasks, (matched) => matched);

  return {
    *bounds() {
      const sums = new Float64Array(entries.length);
      let done = 0;
      for (const [tool, ofTool] of yield* partners.all()) {
        addCeilings(table, tool, ofTool, sums);
        if (++done % 16 === 0) yield;
      }
      yield* inChunks(sums.length, VALUES_PER_CHUNK, (from, to) => {
        for (let at = from; at < to; at++) sums[at] = scoreOf(Math.min(sums[at], total), at);
      });
      return sums;
    },
    score: oncePerForm(table.layeringOf, function* (candidate, floor) {
      const bound = scoreOf(unorderedCeiling(candidate), candidate);
      if (bound < floor || bound === 0) return { score: bound, proven: true };
      const layers = yield* matchedLayers(taskMatrix(candidate, "worth"));
      const matched = nonCrossingWeight(layers.weights, query.layerEnds.length, entries[candidate].layerEnds.length);
      return { score: scoreOf(matched, candidate), proven: layers.proven };
    }),
    *explain(candidate) {
      const tasks = taskMatrix(candidate, "worth");
      const ofCandidate = Array.from(toolsOf(candidate), (tool) => table.weights[tool]);
      const shown = {
        layers: (matched: number, a: number, b: number) =>
          shareOf(matched, layerWeight(query, a, weights), layerWeight(tasks.b, b, ofCandidate)),
        tasks: taskMatrix(candidate, "likeness").matrix,
      };
      return { alignment: alignmentOf(tasks, (yield* matchedLayers(tasks)).weights, shown) };
    },
  };
}

/** A candidate's n-th use of a tool gains at most what the n-th best of the query's tasks is worth with that tool. */
function addCeilings(
  { postings: { starts, items } }: ToolTable,
  tool: number,
  partners: Partner[],
  sums: Float64Array,
): void {
  const worths = partners.map(({ worth }) => worth).sort((a, b) => b - a);
  for (let place = starts[tool], end = starts[tool + 1], previous = -1, use = 0; place < end; place++) {
    const candidate = items[place];
    use = candidate === previous ? use + 1 : 0;
    if (use < worths.length) sums[candidate] += worths[use];
    previous = candidate;
  }
}

function layerWeight(entry: Entry, layer: number, weights: number[]): number {
  return weights.slice(layerStart(entry, layer), entry.layerEnds[layer]).reduce((sum, weight) => sum + weight, 0);
}
