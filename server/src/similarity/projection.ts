import { arranged, nodeKind, type Entry } from "../workflow/entry";
import { kindOf, link, sourceOf, successorLists, successorsThrough, targetOf, type Link } from "../workflow/links";
import type { WorkflowNode } from "../workflow/model";
import { inChunks, type Work } from "../workflow/work";
import { Collection } from "./collection";

/** Importance projection of every entry. Candidates keep their positions. */
export function projectedCollection(collection: Collection): Work<Collection> {
  return collection.derived("projected", function* () {
    const entries: Entry[] = [];
    yield* inChunks(collection.entries.length, 16, (from, to) =>
      entries.push(...collection.entries.slice(from, to).map(projected)),
    );
    const { background } = collection;
    return new Collection(entries, background === collection ? undefined : yield* projectedCollection(background));
  });
}

export function projected(entry: Entry): Entry {
  const removed = new Set(entry.plumbing);
  return removed.size === 0 ? entry : restricted(entry, (node) => !removed.has(node));
}

/** Keeps some nodes. What was connected through the others stays connected, by a new edge unless another way leads there. */
export function restricted(entry: Entry, kept: (node: number) => boolean): Entry {
  const direct = entry.links.filter((edge) => kept(sourceOf(edge)) && kept(targetOf(edge)));
  const links = [...direct, ...bridges(entry, kept, direct)];
  const nodes: WorkflowNode[] = [];
  const numbers = entry.ids.map((id, node) => {
    if (!kept(node)) return -1;
    const [label, operation, typeClass] = [entry.labels[node], entry.operations[node], entry.typeClasses[node]];
    const plumbing = entry.plumbing.includes(node);
    const generic = entry.tools[node] !== operation;
    return (
      nodes.push({
        ...entry.attributes?.[node],
        id,
        kind: nodeKind(entry, node),
        label,
        operation,
        typeClass,
        plumbing,
        generic,
      }) - 1
    );
  });
  const renumbered = links.map((edge) => link(numbers[sourceOf(edge)], numbers[targetOf(edge)], kindOf(edge)));
  return arranged(nodes, renumbered, entry.attributes !== undefined, entry);
}

/** The new edges, transitively reduced. One is a data edge if data can flow all along a way that it replaces. */
function bridges(entry: Entry, kept: (node: number) => boolean, direct: Link[]): Link[] {
  const count = entry.ids.length;
  const all = successorsThrough(count, entry.links, kept);
  const byData = successorsThrough(
    count,
    entry.links.filter((edge) => kindOf(edge) === "data"),
    kept,
  );
  const existing = successorLists(count, direct);
  const added: Link[] = [];
  all.forEach((targets, source) => {
    for (const target of targets.filter((node) => !existing[source].includes(node))) {
      // Taken out of `all` at once, so that two new edges of a loop cannot each stand in for the other.
      const others = all[source].filter((node) => node !== target);
      if (reaches(all, source, others, target)) all[source] = others;
      else added.push(link(source, target, byData[source].includes(target) ? "data" : "control"));
    }
  });
  return added;
}

function reaches(successors: number[][], source: number, firstSteps: number[], target: number): boolean {
  const seen = new Set(firstSteps);
  for (const node of seen) {
    if (node === target) return true;
    if (node !== source) for (const next of successors[node]) seen.add(next);
  }
  return false;
}
