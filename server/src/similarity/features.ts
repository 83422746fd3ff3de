import type { Entry } from "../workflow/entry";
import { kindOf } from "../workflow/links";
import { FlowkinError } from "../workflow/model";
import { inChunks, type Work } from "../workflow/work";
import { controlCount } from "./graph";
import { ENTRIES_PER_CHUNK, listsOf, type Lists } from "./lists";
import type { Measure, Part, Scorer } from "./measure";
import { FEATURES, needsAttributes, type Feature } from "./options";
import { taskTable } from "./tasks";
import { textRows, textTable } from "./texts";

/** Chosen by how little of the true `graph` top 10 a filter loses: see docs/evaluation.md. */
const DEFAULT_FEATURE_WEIGHTS: Record<Feature, number> = {
  data: 1,
  tasks: 1,
  dataCount: 0,
  taskCount: 0,
  controlCount: 0,
  dataEdges: 0,
  controlEdges: 0,
};

const COUNTS: Partial<Record<Feature, (entry: Entry) => number>> = {
  dataCount: (entry) => entry.dataCount,
  taskCount: (entry) => entry.taskCount,
  controlCount,
  dataEdges: (entry) => entry.links.filter((link) => kindOf(link) === "data").length,
  controlEdges: (entry) => entry.links.filter((link) => kindOf(link) === "control").length,
};

/** Cells of similarity rows between two pauses, for workflows of a usual size. */
const CELLS_PER_CHUNK = 32_768;

/** The MAC stage of MAC/FAC: the weighted mean over two sets of labels and five counts. */
export const features: Measure = {
  asymmetric: true,
  *prepare(collection, options) {
    const { entries } = collection;
    const weights = { ...DEFAULT_FEATURE_WEIGHTS, ...options.featureWeights };
    const used = FEATURES.filter((feature) => weights[feature] > 0);
    if (used.length === 0) throw new FlowkinError("At least one feature needs a weight above 0.");
    const total = used.reduce((sum, feature) => sum + weights[feature], 0);
    const tasks = yield* taskTable(collection, options);
    const others = (yield* textTable(collection, "otherLabels")).ofEntry;
    const data = yield* collection.derived("data labels", () => dataLabels(entries, others));

    return function* (query): Work<Scorer> {
      const { ceilings, similarities } = yield* tasks.against(query);
      const dataRows = (yield* textRows(collection, "otherLabels", query)).slice(0, query.dataCount);
      const similarityOf = used.map((feature): ((candidate: number) => number) => {
        const count = COUNTS[feature];
        if (count) {
          const ofQuery = count(query);
          return (candidate) => countSimilarity(ofQuery, count(entries[candidate]));
        }
        const [rows, lists] = feature === "data" ? [dataRows, data] : [ceilings, tasks.keys];
        return (candidate) => setSimilarity(rows, lists, candidate);
      });
      const shares = used.map((feature) => weights[feature] / total);
      const ceiling = (candidate: number): number =>
        shares.reduce((sum, share, place) => sum + share * similarityOf[place](candidate), 0);
      const needsRefining = needsAttributes(options.scheme) && weights.tasks > 0;
      let bounds: Float64Array | undefined;

      function* partsOf(candidate: number): Work<{ parts: Part[]; proven: boolean }> {
        const parts = used.map((name, place) => ({
          name,
          score: similarityOf[place](candidate),
          weight: shares[place],
        }));
        if (!needsRefining) return { parts, proven: true };
        const { matrix, proven } = yield* similarities(candidate);
        const columns = listsOf(1, () => entries[candidate].taskCount);
        columns.items.forEach((_, task) => (columns.items[task] = task));
        const rows = ceilings.map((_, task) => matrix.subarray(task * columns.items.length));
        parts[used.indexOf("tasks")].score = setSimilarity(rows, columns, 0);
        return { parts, proven };
      }

      return {
        *bounds() {
          const values = new Float64Array(entries.length);
          yield* inChunks(entries.length, Math.ceil(CELLS_PER_CHUNK / (query.ids.length + 1)), (from, to) => {
            for (let candidate = from; candidate < to; candidate++) values[candidate] = ceiling(candidate);
          });
          return (bounds = values);
        },
        *score(candidate) {
          if (!needsRefining) return { score: bounds?.[candidate] ?? ceiling(candidate), proven: true };
          const { parts, proven } = yield* partsOf(candidate);
          return { score: parts.reduce((sum, { score, weight }) => sum + score * weight, 0), proven };
        },
        *explain(candidate) {
          return { parts: (yield* partsOf(candidate)).parts };
        },
      };
    };
  },
};

/** The paper's Φ: the mean, over the query's nodes, of each one's best similarity in the case. */
function setSimilarity(rows: readonly Float64Array[], { starts, items }: Lists, list: number): number {
  if (rows.length === 0) return 1;
  let sum = 0;
  for (const row of rows) {
    let best = 0;
    for (let place = starts[list], end = starts[list + 1]; place < end; place++) {
      if (row[items[place]] > best) best = row[items[place]];
    }
    sum += best;
  }
  return sum / rows.length;
}

function countSimilarity(a: number, b: number): number {
  return a === b ? 1 : 1 - Math.abs(a - b) / Math.max(a, b);
}

/** Without the control nodes, which follow them. */
function* dataLabels(entries: readonly Entry[], { starts, items }: Lists): Work<Lists> {
  const data = listsOf(entries.length, (candidate) => entries[candidate].dataCount);
  yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
    for (let candidate = from; candidate < to; candidate++) {
      data.items.set(
        items.subarray(starts[candidate], starts[candidate] + entries[candidate].dataCount),
        data.starts[candidate],
      );
    }
  });
  return data;
}
