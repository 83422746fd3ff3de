import { layersOf } from "./layers";
import { distinctLinks, kindOf, link, sourceOf, successorsThrough, targetOf, type Link } from "./links";
import type { NodeKind, TaskAttributes, Workflow, WorkflowNode } from "./model";
import { detached, pooled } from "./pool";
import { maskedName, maskedText } from "./secrets/text";
import { withMaskedIds } from "./secrets/workflows";
import { compareTexts, proseWordsOf } from "./words";

/** Names a workflow: a file, or one use of a subworkflow that is embedded in it. */
export interface Address {
  path: string;
  /** The id of the step that uses it. */
  subworkflow?: string;
}

/**
 * What ranking needs of one workflow: no source text, positions, parameters or secrets. It is never changed, so entries share
 * arrays. Nodes are numbered tasks first, layer by layer, then data nodes, then control nodes, each group by label,
 * so that the order in the file leaves no trace.
 */
export interface Entry extends Address {
  format: string;
  title: string;
  tags: readonly string[];
  /** The words of title and description, with repeats. */
  words: readonly string[];
  /** The words of the nodes' descriptions and of what names and describes the subworkflows, with repeats. */
  stepWords: readonly string[];
  ids: readonly string[];
  labels: readonly string[];
  operations: readonly string[];
  taskCount: number;
  dataCount: number;
  /** For each layer, the number of the first task after it. */
  layerEnds: readonly number[];
  /** Parallel edges of one kind count once. */
  links: readonly Link[];
  /** By task. Empty if no task has one. */
  typeClasses: readonly string[];
  /** The tasks that importance projection removes. */
  plumbing: readonly number[];
  /** By task: what it does, in a word. That is its operation, or its label where the operation is generic. */
  tools: readonly string[];
  /** By task, and only where a scheme asked for them: scripts and addresses can hold secrets, so they are never cached. */
  attributes?: readonly TaskAttributes[];
}

export const NONE: readonly never[] = [];

/** The workflow's entry, then one for each embedded subworkflow that has a task. */
export function entriesOf(workflow: Workflow, path: string, format: string, withAttributes = false): Entry[] {
  const whole = withMaskedIds(workflow);
  const entries = [builtEntry(whole, { path }, format, withAttributes)];
  for (const { step, body, file } of whole.subworkflows) {
    if (file !== undefined || step.file !== undefined) continue;
    const entry = builtEntry(body, { path, subworkflow: pooled(step.id) }, format, withAttributes);
    if (entry.taskCount > 0) entries.push(entry);
  }
  return entries;
}

export function entryOf(workflow: Workflow, address: Address, format: string, withAttributes = false): Entry {
  return builtEntry(withMaskedIds(workflow), address, format, withAttributes);
}

/** Of a workflow whose ids are masked already. */
function builtEntry(workflow: Workflow, address: Address, format: string, withAttributes: boolean): Entry {
  const stepTexts: string[] = [];
  for (const { description } of workflow.nodes) if (description) stepTexts.push(description);
  for (const { step, body } of workflow.subworkflows) stepTexts.push(step.label, body.title, body.description);
  return arranged(workflow.nodes, linksOf(workflow), withAttributes, {
    path: address.path,
    subworkflow: address.subworkflow,
    format,
    title: maskedText(detached(workflow.title)),
    tags: workflow.tags.length > 0 ? workflow.tags.map(maskedName) : NONE,
    words: wordsIn([workflow.title, workflow.description]),
    stepWords: wordsIn(stepTexts),
  });
}

type Heading = Pick<Entry, "path" | "subworkflow" | "format" | "title" | "tags" | "words" | "stepWords">;

/** Layers and renumbers nodes, whose `links` are by their index in `nodes`. */
export function arranged(nodes: WorkflowNode[], links: Link[], withAttributes: boolean, heading: Heading): Entry {
  const order: number[] = [];
  const byName = (a: number, b: number): number => compareNodes(nodes[a], nodes[b]);
  const append = (group: number[]): number => order.push(...(group.length > 1 ? group.sort(byName) : group));
  const layerEnds = layersOf(nodes, links).map(append);
  const taskCount = order.length;
  const ofKind = (kind: NodeKind): number[] => {
    const indexes: number[] = [];
    for (let index = 0; index < nodes.length; index++) if (nodes[index].kind === kind) indexes.push(index);
    return indexes;
  };
  const dataCount = append(ofKind("data")) - taskCount;
  append(ofKind("control"));
  const numbers = new Array<number>(nodes.length);
  order.forEach((index, number) => (numbers[index] = number));
  const ordered = order.map((index) => nodes[index]);
  const tasks = ordered.slice(0, taskCount);
  const labels = ordered.map((node) => maskedName(node.label));
  const operations = ordered.every((node) => node.operation === node.label)
    ? labels
    : ordered.map((node, number) => (node.operation === node.label ? labels[number] : maskedName(node.operation)));
  const plumbing: number[] = [];
  tasks.forEach((task, number) => task.plumbing && plumbing.push(number));

  return {
    path: heading.path,
    subworkflow: heading.subworkflow,
    format: heading.format,
    title: heading.title,
    tags: heading.tags,
    words: heading.words,
    stepWords: heading.stepWords,
    ids: ordered.map((node) => pooled(node.id)),
    labels,
    operations,
    tools: tasks.some((task) => task.generic)
      ? tasks.map((task, number) => (task.generic ? labels : operations)[number])
      : operations,
    taskCount,
    dataCount,
    layerEnds,
    links: distinctLinks(links.map((old) => link(numbers[sourceOf(old)], numbers[targetOf(old)], kindOf(old)))).slice(),
    typeClasses: tasks.some((task) => task.typeClass) ? tasks.map((task) => maskedName(task.typeClass ?? "")) : NONE,
    plumbing: plumbing.length > 0 ? plumbing.slice() : NONE,
    attributes: withAttributes ? tasks.map(attributesOf) : undefined,
  };
}

export function nodeKind(entry: Entry, node: number): NodeKind {
  return node < entry.taskCount ? "task" : node < entry.taskCount + entry.dataCount ? "data" : "control";
}

/** The precedes relation: for each task, the tasks that edges lead to through no other task. */
export function taskSuccessors(entry: Entry): number[][] {
  return successorsThrough(entry.ids.length, entry.links, (node) => node < entry.taskCount).slice(0, entry.taskCount);
}

/** The same without the edges that lead back in a loop, so that it has no cycle. */
export function forwardSuccessors(entry: Entry): number[][] {
  let layer = 0;
  return taskSuccessors(entry).map((targets, task) => {
    if (task >= entry.layerEnds[layer]) layer++;
    return targets.filter((target) => target >= entry.layerEnds[layer]);
  });
}

/** The precedes relation of a workflow, by the index of its nodes. */
export function taskPrecedence(workflow: Workflow): number[][] {
  const { nodes } = workflow;
  return successorsThrough(nodes.length, linksOf(workflow), (node) => nodes[node].kind === "task");
}

export function layerIds(entry: Entry): string[][] {
  return entry.layerEnds.map((end, layer) => entry.ids.slice(entry.layerEnds[layer - 1] ?? 0, end));
}

function linksOf({ nodes, edges }: Workflow): Link[] {
  const indexes = new Map<string, number>();
  nodes.forEach((node, index) => indexes.set(node.id, index));
  return edges.map((edge) => link(indexes.get(edge.source) as number, indexes.get(edge.target) as number, edge.kind));
}

function compareNodes(a: WorkflowNode, b: WorkflowNode): number {
  return compareTexts(a.label, b.label) || compareTexts(a.operation, b.operation) || compareTexts(a.id, b.id);
}

function wordsIn(texts: string[]): readonly string[] {
  const words: string[] = [];
  for (const text of texts) if (text) for (const word of proseWordsOf(text)) words.push(word);
  return words.length > 0 ? words.slice() : NONE;
}

function attributesOf({ type, description, script, serviceUri, serviceName, authority }: WorkflowNode): TaskAttributes {
  const kept = (text: string | undefined): string | undefined => (text ? pooled(text) : undefined);
  return {
    type: kept(type),
    description: kept(description),
    script: kept(script),
    serviceUri: kept(serviceUri),
    serviceName: kept(serviceName),
    authority: kept(authority),
  };
}
