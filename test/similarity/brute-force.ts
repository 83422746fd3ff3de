import { distance } from "fastest-levenshtein";
import munkres from "munkres-js";

// The definitions, written out as plainly as possible, on workflows rather than entries.

export function graphByBruteForce(query, candidate) {
  if (tasksOf(query).length === 0 || tasksOf(candidate).length === 0) return 0;
  const [edges, candidateEdges] = [query, candidate].map((workflow) => new Set<string>(workflow.edges.map(edgeKey)));
  const ends = [...edges].map((key) => key.split(" "));
  const titles = similarity(query.title, candidate.title);
  const best = bestMapping(query.nodes, candidate.nodes, (images, scores) => {
    let sum = titles;
    for (const score of scores.values()) sum += score + (score + titles) / 2;
    for (const [source, target, kind] of ends) {
      if (candidateEdges.has(`${images.get(source)} ${images.get(target)} ${kind}`))
        sum += (scores.get(source) + scores.get(target)) / 2;
    }
    return sum;
  });
  return best / (1 + 2 * query.nodes.length + edges.size);
}

export function editsByBruteForce(a, b) {
  const [tasksA, tasksB, edgesA, edgesB] = [tasksOf(a), tasksOf(b), precedes(a), precedes(b)];
  if (tasksA.length === 0 || tasksB.length === 0) return 0;
  const size = tasksA.length + tasksB.length + edgesA.length + edgesB.length;
  const keysB = new Set(edgesB.map(String));
  return bestMapping(tasksA, tasksB, (images, scores) => {
    let cost = tasksA.length - images.size + (tasksB.length - images.size);
    for (const score of scores.values()) cost += 2 * (1 - score);
    const kept = edgesA.filter(([source, target]) => keysB.has(`${images.get(source)},${images.get(target)}`)).length;
    return 1 - (cost + (edgesA.length - kept) + (edgesB.length - kept)) / size;
  });
}

/** For workflows without loops. */
export function pathsByBruteForce(a, b) {
  const [pathsA, pathsB] = [pathsOf(a), pathsOf(b)];
  if (pathsA.length === 0 || pathsB.length === 0) return 0;
  const scores = pathsA.map((p) => pathsB.map((q) => jaccard(nonCrossing(p, q), p.length, q.length)));
  const pairs = munkres(scores.map((row) => row.map((score) => 1 - score)));
  const matched = pairs.reduce((sum, [row, column]) => sum + scores[row][column], 0);
  return jaccard(matched, pathsA.length, pathsB.length);
}

const tasksOf = (workflow) => workflow.nodes.filter(({ kind }) => kind === "task");
const edgeKey = ({ source, target, kind }) => `${source} ${target} ${kind}`;
const jaccard = (matched, a, b) => matched / (a + b - matched);

function similarity(a, b) {
  return a === "" && b === "" ? 1 : 1 - distance(a.toLowerCase(), b.toLowerCase()) / Math.max(a.length, b.length);
}

/** Tries every partial, one-to-one mapping that keeps kinds. */
function bestMapping(from, to, valueOf) {
  const [images, scores, taken] = [new Map(), new Map(), new Set()];
  const table = from.map((a) => to.map((b) => similarity(a.label, b.label)));
  const extend = (next) => {
    if (next === from.length) return valueOf(images, scores);
    const { id, kind } = from[next];
    let best = extend(next + 1);
    to.forEach((node, column) => {
      if (node.kind !== kind || taken.has(node)) return;
      images.set(id, node.id);
      scores.set(id, table[next][column]);
      taken.add(node);
      best = Math.max(best, extend(next + 1));
      images.delete(id);
      scores.delete(id);
      taken.delete(node);
    });
    return best;
  };
  return extend(0);
}

function precedes(workflow) {
  const tasks = new Set(tasksOf(workflow).map(({ id }) => id));
  return [...tasks].flatMap((task) => {
    const reached = new Set([task]);
    for (const node of reached) {
      if (node !== task && tasks.has(node)) continue;
      for (const { source, target } of workflow.edges) if (source === node) reached.add(target);
    }
    return [...reached].filter((node) => node !== task && tasks.has(node)).map((node) => [task, node]);
  });
}

function pathsOf(workflow) {
  const edges = precedes(workflow);
  const from = (task) => {
    const next = tasksOf(workflow).filter(({ id }) => edges.some(([a, b]) => a === task.id && b === id));
    return next.length === 0 ? [[task.label]] : next.flatMap(from).map((path) => [task.label, ...path]);
  };
  return tasksOf(workflow)
    .filter(({ id }) => !edges.some(([, target]) => target === id))
    .flatMap(from);
}

function nonCrossing(p, q) {
  if (p.length === 0 || q.length === 0) return 0;
  const paired = similarity(p[0], q[0]) + nonCrossing(p.slice(1), q.slice(1));
  return Math.max(paired, nonCrossing(p.slice(1), q), nonCrossing(p, q.slice(1)));
}
