import { inChunks, type Work } from "../workflow/work";
import { pairsOf } from "./alignment";
import { oncePerForm } from "./copies";
import { GRAPHS_PER_CHUNK, taskForms, type GraphForms } from "./graph-matching/forms";
import { spread } from "./layering";
import { jaccard, type Measure, type Scorer } from "./measure";
import { matchPaths, taskPartners, type PathMatching } from "./path-matching";
import { acyclicTaskGraph, pathSetOf } from "./path-sets";
import { bestOf, taskTable } from "./tasks";
import { WorkBudget } from "./work-budget";

/** Path Sets (PS): the best matching of source-to-sink paths, each pair scored by its best non-crossing matching. */
export const paths: Measure = {
  *prepare(collection, options) {
    const { entries } = collection;
    const tasks = yield* taskTable(collection, options);
    const table = yield* collection.derived(`paths ${options.scheme} ${options.sameType}`, function* () {
      return yield* pathTable(yield* taskForms(entries, tasks, acyclicTaskGraph));
    });

    return function* (query): Work<Scorer> {
      const { ceilings, similarities } = yield* tasks.against(query);
      const ofQuery = pathSetOf(acyclicTaskGraph(query));
      const budget = new WorkBudget(entries.length);
      const scaled = (matched: number, form: number): number =>
        jaccard(Math.min(matched, ofQuery.count, table.counts[form]), ofQuery.count, table.counts[form]);

      // A pair of paths scores at most the mean, along either, of each task's best similarity on the other side.
      const ceilingFromCandidate = (form: number, best: Float64Array): number => {
        const { starts, items } = table.names;
        let sum = 0;
        for (let place = starts[form]; place < starts[form + 1]; place++)
          sum += table.shares[place] * best[items[place]];
        return scaled(sum, form);
      };
      const ceilingFromQuery = (form: number): number => {
        const { starts, items } = table.names;
        let sum = 0;
        for (let task = 0; task < ceilings.length; task++) {
          let best = 0;
          for (let place = starts[form]; place < starts[form + 1]; place++)
            best = Math.max(best, ceilings[task][items[place]]);
          sum += ofQuery.shares[task] * best;
        }
        return scaled(sum, form);
      };

      // A comparison asks for the score and then for the explanation.
      let last: { candidate: number; matching: PathMatching } | undefined;
      function* matched(candidate: number, matrix: Float64Array): Work<PathMatching> {
        if (last?.candidate === candidate) return last.matching;
        const ofCandidate = pathSetOf(table.graphs[table.formOf[candidate]]);
        const matching = yield* matchPaths(ofQuery, ofCandidate, matrix, budget.allowance());
        budget.spend(matching.steps);
        last = { candidate, matching };
        return matching;
      }

      return {
        *bounds() {
          const best = yield* bestOf(ceilings, tasks.keyCount);
          const bounds = new Float64Array(table.graphs.length);
          yield* inChunks(bounds.length, 16_384, (from, to) => {
            for (let form = from; form < to; form++) bounds[form] = ceilingFromCandidate(form, best);
          });
          return spread(bounds, table.formOf);
        },
        score: oncePerForm(table.formOf, function* (candidate, floor) {
          const form = table.formOf[candidate];
          const ceiling = ceilingFromQuery(form);
          if (ceiling < floor || ceiling === 0) return { score: ceiling, proven: true };
          const { matrix, proven } = yield* similarities(candidate);
          const matching = yield* matched(candidate, matrix);
          const score = Math.min(ceiling, scaled(matching.weight, form));
          return proven && matching.proven ? { score, proven } : { score, proven: false, ceiling };
        }),
        *explain(candidate) {
          if (query.taskCount === 0 || entries[candidate].taskCount === 0) return { mapping: [] };
          const { matrix } = yield* similarities(candidate);
          const partners = yield* taskPartners(yield* matched(candidate, matrix), matrix, query.taskCount);
          return { mapping: pairsOf({ a: query, b: entries[candidate], matrix }, partners) };
        },
      };
    };
  },
};

/** Adds each form's count of paths and, beside each name, its task's share. */
function* pathTable(forms: GraphForms): Work<GraphForms & { counts: Float64Array; shares: Float64Array }> {
  const counts = new Float64Array(forms.graphs.length);
  const shares = new Float64Array(forms.names.items.length);
  yield* inChunks(counts.length, GRAPHS_PER_CHUNK, (from, to) => {
    for (let form = from; form < to; form++) {
      const set = pathSetOf(forms.graphs[form]);
      counts[form] = set.count;
      shares.set(set.shares, forms.names.starts[form]);
    }
  });
  return { ...forms, counts, shares };
}
