import type { Collection } from "../similarity/collection";
import type { Explanation } from "../similarity/measure";
import { taskSuccessors, type Entry } from "../workflow/entry";
import { normalised } from "../workflow/words";
import type { Work } from "../workflow/work";
import { listAt, nameTable } from "./names";
import { shortened } from "./steps";

/** Why a hit is similar, in a line: "shares bowtie2 > macs2; adds 2 steps". The collection says which steps are rare. */
export function* whyLine(query: Entry, hit: Entry, explanation: Explanation, collection: Collection): Work<string> {
  const partners = partnersOf(query, hit, explanation);
  if (partners.size === 0) return withoutSharedSteps(query, hit);
  const sharesAll = partners.size === query.taskCount && partners.size === hit.taskCount;
  if (sharesAll && partners.size > NAMED && [...partners].every(([task, other]) => sameTool(query, task, hit, other))) {
    return `shares all ${steps(partners.size)}`;
  }

  const labels = yield* nameTable(collection, "labels");
  const tools = yield* nameTable(collection, "tools");
  const names = new Map<number, string>();
  const rarity = new Map<number, number>();
  for (const [task, partner] of partners) {
    const byTool = sameTool(query, task, hit, partner);
    const name = byTool ? query.tools[task] : query.labels[task];
    const { holders, numberOf } = byTool ? tools : labels;
    const uses = listAt(holders, numberOf(name)).length;
    names.set(task, shortened(name, LONGEST_NAME));
    const weight = query.plumbing.includes(task) ? PLUMBING_WEIGHT : byTool ? 1 : LABEL_WEIGHT;
    rarity.set(task, weight / Math.log2(2 + uses));
    yield;
  }
  const chain = yield* sharedChain(query, hit, partners, rarity);
  const named = rarest(chain.length > 1 ? chain : [...partners.keys()], names, rarity);
  const list = named.map((task) => names.get(task)).join(chain.length > 1 ? " > " : ", ");
  const [more, added, lacking] = [
    partners.size - named.length,
    hit.taskCount - partners.size,
    query.taskCount - partners.size,
  ];
  return [
    `shares ${list}${more > 0 ? ` and ${more} more` : ""}`,
    added > 0 && `adds ${steps(added)}`,
    lacking > 0 && `lacks ${steps(lacking)}`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** What fits a line of the side panel. */
const NAMED = 3;
const LONGEST_NAME = 32;
/** Labels that are this alike name the same step, such as "get_genes" and "get_genes_2". */
const ALIKE = 0.75;
/** Plumbing is named only if nothing else is shared. */
const PLUMBING_WEIGHT = 0.01;
/** A shared label can stand for two different tools, so shared tools are named first. */
const LABEL_WEIGHT = 0.3;

/** For each task of the query that the hit has too, its task there. The measure's own pairs come first. */
function partnersOf(query: Entry, hit: Entry, { mapping, alignment }: Explanation): Map<number, number> {
  const partners = new Map<number, number>();
  const taken = new Set<number>();
  const pair = (task: number, partner: number): void => {
    if (partners.has(task) || taken.has(partner)) return;
    partners.set(task, partner);
    taken.add(partner);
  };
  const [ofQuery, ofHit] = [query, hit].map(
    ({ ids, taskCount }) => new Map(ids.slice(0, taskCount).map((id, task) => [id, task])),
  );
  const matched = (mapping ?? alignment.rows.flatMap((row) => row.pairs)).flatMap(({ a, b, score }) => {
    const [task, partner] = [ofQuery.get(a), ofHit.get(b)];
    return task === undefined || partner === undefined ? [] : { task, partner, score };
  });
  for (const { task, partner } of matched) if (sameTool(query, task, hit, partner)) pair(task, partner);
  for (const keyOf of [toolKey, (entry: Entry, task: number) => normalised(entry.labels[task])]) {
    const free = new Map<string, number[]>();
    for (let task = hit.taskCount - 1; task >= 0; task--) {
      if (!taken.has(task) && !free.get(keyOf(hit, task))?.push(task)) free.set(keyOf(hit, task), [task]);
    }
    for (let task = 0; task < query.taskCount; task++) {
      const partner = partners.has(task) ? undefined : free.get(keyOf(query, task))?.pop();
      if (partner !== undefined) pair(task, partner);
    }
  }
  for (const { task, partner, score } of matched) if (score >= ALIKE) pair(task, partner);
  return partners;
}

function toolKey(entry: Entry, task: number): string {
  return normalised(entry.tools[task]);
}

function sameTool(a: Entry, taskA: number, b: Entry, taskB: number): boolean {
  return toolKey(a, taskA) === toolKey(b, taskB);
}

/** A shared step, with the weightiest run of them that ends there. */
interface Run {
  task: number;
  partner: number;
  weight: number;
  before?: Run;
}

/** The weightiest run of two or more shared steps of which each leads to the next, in both workflows. */
function* sharedChain(
  query: Entry,
  hit: Entry,
  partners: Map<number, number>,
  weights: Map<number, number>,
): Work<number[]> {
  const [inQuery, inHit] = [query, hit].map(descendantsOf);
  const runs: Run[] = [];
  let best: Run | undefined;
  for (const [task, partner] of [...partners].sort(([a], [b]) => a - b)) {
    let before: Run | undefined;
    for (const run of runs) {
      if (run.weight > (before?.weight ?? 0) && inQuery(run.task, task) && inHit(run.partner, partner)) before = run;
    }
    const run = { task, partner, weight: (before?.weight ?? 0) + (weights.get(task) as number), before };
    // Later runs are mostly weightier, so looking at them first spares most checks.
    runs.unshift(run);
    if (before && run.weight > (best?.weight ?? 0)) best = run;
    yield;
  }
  const tasks: number[] = [];
  for (let run = best; run; run = run.before) tasks.push(run.task);
  return tasks.reverse();
}

/** Whether one task leads to another. Tasks are numbered layer by layer, so only an edge that closes a loop goes back. */
function descendantsOf(entry: Entry): (task: number, later: number) => boolean {
  const successors = taskSuccessors(entry);
  const words = Math.ceil(entry.taskCount / 32);
  const bits = new Int32Array(entry.taskCount * words);
  for (let task = entry.taskCount - 1; task >= 0; task--) {
    for (const next of successors[task].filter((target) => target > task)) {
      bits[task * words + (next >> 5)] |= 1 << next;
      for (let word = 0; word < words; word++) bits[task * words + word] |= bits[next * words + word];
    }
  }
  return (task, later) => (bits[task * words + (later >> 5)] & (1 << later)) !== 0;
}

/** The rarest few with distinct names, in the order in which they run. */
function rarest(tasks: number[], names: Map<number, string>, rarity: Map<number, number>): number[] {
  return [...new Map(tasks.map((task) => [names.get(task), task])).values()]
    .sort((a, b) => (rarity.get(b) as number) - (rarity.get(a) as number) || a - b)
    .slice(0, NAMED)
    .sort((a, b) => a - b);
}

function withoutSharedSteps(query: Entry, hit: Entry): string {
  const wordsIn = (entry: Entry): string[] => [...entry.words, ...entry.tags.map(normalised), ...entry.stepWords];
  const ofHit = new Set(wordsIn(hit));
  const shared = [...new Set(wordsIn(query))].filter((word) => word.length > 1 && ofHit.has(word)).slice(0, NAMED);
  return shared.length > 0
    ? `shares no step; both mention ${shared.map((word) => shortened(word, LONGEST_NAME)).join(", ")}`
    : "shares no step";
}

const steps = (count: number): string => `${count} ${count === 1 ? "step" : "steps"}`;
