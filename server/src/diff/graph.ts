import type { Workflow, WorkflowNode } from "../workflow/model";
import type { Connection, StepKind } from "./model";

/** A workflow as the diff sees it: subworkflow steps stand beside the nodes, and connections are as they were written. */
export interface StepGraph {
  workflow: Workflow;
  steps: Step[];
  byId: Map<string, Step>;
}

export interface Step {
  index: number;
  kind: StepKind;
  node: WorkflowNode;
  /** Of a subworkflow step. */
  body?: Workflow;
  /** See `Workflow.untyped`. */
  untyped?: boolean;
  parent?: Step;
  children: Step[];
  incoming: Wire[];
  outgoing: Wire[];
}

export interface Wire {
  source: Step;
  target: Step;
  connection: Connection;
  order?: number;
}

/** Which step stands for which. It holds each pair in both directions. */
export type Partners = Map<Step, Step>;

export function graphOf(workflow: Workflow): StepGraph {
  const nodes = [...workflow.nodes, ...workflow.subworkflows.map(({ step }) => step)];
  const { untyped } = workflow;
  const steps = nodes.map((node, index): Step => {
    const body = index < workflow.nodes.length ? undefined : workflow.subworkflows[index - workflow.nodes.length].body;
    return {
      index,
      kind: body ? "subworkflow" : node.kind,
      node,
      body,
      untyped,
      children: [],
      incoming: [],
      outgoing: [],
    };
  });
  const byId = new Map(steps.map((step) => [step.node.id, step]));
  for (const step of steps) {
    if (step.node.parent === undefined) continue;
    step.parent = byId.get(step.node.parent);
    step.parent?.children.push(step);
  }

  const inlined = new Set<string>();
  for (const edge of workflow.edges) {
    const { source, target } = edge.declared ?? edge;
    const connection = { source, target, kind: edge.kind, sourcePort: edge.sourcePort, targetPort: edge.targetPort };
    if (edge.declared) {
      const key = JSON.stringify(connection);
      if (inlined.has(key)) continue;
      inlined.add(key);
    }
    const wire = { source: byId.get(source) as Step, target: byId.get(target) as Step, connection, order: edge.order };
    wire.source.outgoing.push(wire);
    wire.target.incoming.push(wire);
  }
  return { workflow, steps, byId };
}

/** Undefined where the label only repeats the operation. */
export function authorsLabel({ node }: Step): string | undefined {
  return node.label === node.operation ? undefined : node.label;
}

export function portsOf({ connection }: Wire): string {
  return `${connection.kind}\0${connection.sourcePort ?? ""}\0${connection.targetPort ?? ""}`;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key | undefined): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
