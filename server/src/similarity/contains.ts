import { nodeKind, type Entry } from "../workflow/entry";
import { normalised } from "../workflow/words";
import type { Work } from "../workflow/work";
import { GRAPH_WEIGHTS } from "./graph";
import { graphOf, shapeOf } from "./graph-matching/shape";
import { solve, solverFor } from "./graph-matching/solver";
import { Numbering } from "./numbering";

/** A few hundredths of a second: this is asked of every hit. Real pairs need far less. */
const MAX_CONTAINS_STEPS = 10_000_000;
/** A missing edge costs 1 and a missing node more, so anything this close to the whole is the whole. */
const MARGIN = 0.25;

/**
 * Whether the candidate has every node of the query, by kind and label, wired in the same way: `graph` is 1 but for
 * the titles. False too if the query has no task, or if no such mapping was found within the work limit.
 */
export function* contains(query: Entry, candidate: Entry): Work<boolean> {
  if (query.taskCount === 0 || query.ids.length > candidate.ids.length) return false;
  if (query.links.length > candidate.links.length) return false;
  const numbering = new Numbering<string>();
  const namesOf = (entry: Entry): Int32Array =>
    Int32Array.from(entry.labels, (label, node) => numbering.add(`${nodeKind(entry, node)} ${normalised(label)}`));
  const [wanted, names] = [namesOf(query), namesOf(candidate)];
  const spare = new Int32Array(numbering.keys.length);
  for (const name of names) spare[name]++;
  if (wanted.some((name) => --spare[name] < 0)) return false;

  // All the rows of an identity matrix are windows on one array with a single 1 in its middle.
  const middle = numbering.keys.length;
  const identity = new Float64Array(2 * middle);
  identity[middle] = 1;
  const windows = numbering.keys.map((_, name) => identity.subarray(middle - name));
  const rows = Array.from(wanted, (name) => windows[name]);
  const problem = {
    query: shapeOf(graphOf(query)),
    rows,
    candidate: graphOf(candidate),
    names,
    weights: GRAPH_WEIGHTS,
  };
  const floor = GRAPH_WEIGHTS.node * query.ids.length + 2 * GRAPH_WEIGHTS.end * query.links.length - MARGIN;
  return (yield* solve(problem, floor, MAX_CONTAINS_STEPS, solverFor(problem.query))).value >= floor;
}
