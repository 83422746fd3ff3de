import type { Entry } from "../../workflow/entry";
import { inChunks, type Work } from "../../workflow/work";
import { DistinctLists, listsOf, type Lists } from "../lists";
import type { TaskTable } from "../tasks";
import { nodeCountOf, type Graph } from "./shape";

/** A collection's graphs. Those with the same names and wiring are one *form*, which is bounded and scored once. */
export interface GraphForms {
  formOf: Int32Array;
  /** By form. */
  graphs: Graph[];
  /** By form: each node's column in the query's rows of similarities. */
  names: Lists;
}

export const GRAPHS_PER_CHUNK = 128;

export function* graphForms(
  entries: readonly Entry[],
  graphOf: (entry: Entry) => Graph,
  nameOf: (candidate: number, node: number) => number,
): Work<GraphForms> {
  const all: Graph[] = [];
  yield* inChunks(entries.length, GRAPHS_PER_CHUNK, (from, to) => all.push(...entries.slice(from, to).map(graphOf)));
  const forms = new DistinctLists(
    all.length,
    all.reduce((sum, graph) => sum + graph.kindEnds.length + nodeCountOf(graph) + graph.links.length, 0),
  );
  const formOf = new Int32Array(all.length);
  const graphs: Graph[] = [];
  yield* inChunks(all.length, GRAPHS_PER_CHUNK, (from, to) => {
    for (let candidate = from; candidate < to; candidate++) {
      const graph = all[candidate];
      const form = graph.kindEnds.slice();
      for (let node = 0; node < nodeCountOf(graph); node++) form.push(nameOf(candidate, node));
      const packed = Int32Array.from(form.concat(graph.links));
      graphs[(formOf[candidate] = forms.add(packed, 0, packed.length))] ??= graph;
    }
  });
  const names = listsOf(graphs.length, (form) => nodeCountOf(graphs[form]));
  graphs.forEach((graph, form) => {
    const start = forms.starts[form] + graph.kindEnds.length;
    names.items.set(forms.items.subarray(start, start + nodeCountOf(graph)), names.starts[form]);
  });
  return { formOf, graphs, names };
}

/** The forms of graphs that hold tasks only. */
export function taskForms(
  entries: readonly Entry[],
  { keys }: TaskTable,
  graphOf: (entry: Entry) => Graph,
): Work<GraphForms> {
  return graphForms(entries, graphOf, (candidate, task) => keys.items[keys.starts[candidate] + task]);
}
