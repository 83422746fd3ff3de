import { randomNumbers } from "./harness";

/** A workflow in the Flowkin format. */
export interface PlainWorkflow {
  flowkin: 1;
  title?: string;
  nodes: PlainNode[];
  edges: { source: string; target: string }[];
}

interface PlainNode {
  id: string;
  label: string;
  operation?: string;
  kind?: string;
}

/**
 * Endless workflows that are recombined from real ones, as people make them: the start of one is joined to the end of
 * another, and some steps are dropped, swapped for other tools or renamed. New names keep coming, so the vocabulary
 * grows with the collection. A seed's first thousand are the same however many are taken.
 */
export function* generatedWorkflows(real: PlainWorkflow[], seed: number): Generator<PlainWorkflow> {
  const random = randomNumbers(seed);
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
  const parents = real.filter((workflow) => tasksOf(workflow).length > 1).map(inRunningOrder);
  const tools = parents.flatMap(tasksOf).map((task) => task.operation ?? task.label);
  const words = [...new Set(tools.flatMap(wordsIn))];
  const coined: string[] = [];

  // Simon's model, which gives Zipf's law: a name is now and then new, and else one in use, by how often it is used.
  const newTool = (): string => {
    const name = coined.length > 0 && random() > NOVELTY ? pick(coined) : `${pick(words)}_${pick(words)}`;
    coined.push(name);
    return name;
  };
  const mutated = (node: PlainNode): PlainNode => {
    const chance = node.kind ? 1 : random();
    if (chance < SWAPPED) return { id: node.id, label: pick(tools) };
    if (chance < SWAPPED + COINED) return { id: node.id, label: newTool() };
    if (chance >= SWAPPED + COINED + RENAMED) return node;
    return { id: node.id, label: `${pick(wordsIn(node.label)) ?? ""} ${pick(words)}`, operation: node.label };
  };

  for (;;) {
    const [head, tail] = [pick(parents), pick(parents)];
    const cut = (parent: PlainWorkflow): number => 1 + Math.floor(random() * (tasksOf(parent).length - 1));
    const { nodes, edges } = joined(head, cut(head), tail, cut(tail), pick);
    const workflow: PlainWorkflow = { flowkin: 1, nodes: nodes.map(mutated), edges };
    if (tasksOf(workflow).length > 2 && random() < DROPPED) bypass(workflow, pick(tasksOf(workflow)).id);
    if (random() < TITLED) workflow.title = [...wordsIn(pick(tasksOf(workflow)).label), pick(words)].join(" ");
    yield workflow;
  }
}

/** Chances for each step. */
const SWAPPED = 0.08;
const COINED = 0.05;
const RENAMED = 0.02;
/** The chance that a coined tool has never been seen. */
const NOVELTY = 0.4;
/** Chances for each workflow. */
const DROPPED = 0.3;
const TITLED = 0.8;

const tasksOf = (workflow: PlainWorkflow): PlainNode[] => workflow.nodes.filter((node) => !node.kind);
const wordsIn = (name: string): string[] => name.toLowerCase().match(/\p{L}{3,}/gu) ?? [];

function inRunningOrder(workflow: PlainWorkflow): PlainWorkflow {
  const depths = new Map(workflow.nodes.map(({ id }) => [id, 0]));
  for (let round = 0, changed = true; changed && round < workflow.nodes.length; round++) {
    changed = false;
    for (const { source, target } of workflow.edges) {
      if (depths.get(target)! > depths.get(source)!) continue;
      depths.set(target, depths.get(source)! + 1);
      changed = true;
    }
  }
  return { ...workflow, nodes: workflow.nodes.toSorted((a, b) => depths.get(a.id)! - depths.get(b.id)!) };
}

/** The tasks of `head` before its cut, then those of `tail` from its cut, which draw on the former for what they lost. */
function joined(
  head: PlainWorkflow,
  headCut: number,
  tail: PlainWorkflow,
  tailCut: number,
  pick: (ids: string[]) => string,
): Pick<PlainWorkflow, "nodes" | "edges"> {
  const nodes: PlainNode[] = [];
  const edges: PlainWorkflow["edges"] = [];
  const take = (parent: PlainWorkflow, tasks: PlainNode[], ends: string[]): void => {
    const taken = new Set(tasks.map(({ id }) => id));
    const feeding = new Set(parent.edges.filter(({ target }) => taken.has(target)).map(({ source }) => source));
    const ids = new Map<string, string>();
    for (const node of parent.nodes.filter(({ id, kind }) => (kind ? feeding.has(id) : taken.has(id)))) {
      ids.set(node.id, String(nodes.length));
      nodes.push({ ...node, id: String(nodes.length) });
    }
    for (const { source, target } of parent.edges.filter((edge) => taken.has(edge.target))) {
      if (!ids.has(source) && ends.length > 0) ids.set(source, pick(ends));
      if (ids.has(source)) edges.push({ source: ids.get(source)!, target: ids.get(target)! });
    }
  };
  take(head, tasksOf(head).slice(0, headCut), []);
  const ends = nodes.filter(({ id, kind }) => !kind && !edges.some(({ source }) => source === id)).map(({ id }) => id);
  take(tail, tasksOf(tail).slice(tailCut), ends);
  return { nodes, edges };
}

function bypass(workflow: PlainWorkflow, id: string): void {
  const { nodes, edges } = workflow;
  const bridges = edges
    .filter(({ target }) => target === id)
    .flatMap(({ source }) => edges.filter((edge) => edge.source === id).map(({ target }) => ({ source, target })));
  workflow.nodes = nodes.filter((node) => node.id !== id);
  workflow.edges = [...edges, ...bridges].filter(({ source, target }) => source !== id && target !== id);
}
