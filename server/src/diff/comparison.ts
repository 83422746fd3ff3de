import type { Alignment, Explanation } from "../similarity/measure";
import type { Address } from "../workflow/entry";
import type { Workflow } from "../workflow/model";
import { maskedText } from "../workflow/secrets/text";
import type { Work } from "../workflow/work";
import { changesBetween } from "./changes";
import { graphOf, type Partners, type Step, type StepGraph } from "./graph";
import { matchSteps } from "./matching";
import type { Change, ComparedNode, ComparedWorkflow, Comparison, StepMatch } from "./model";
import { noiseBetween } from "./noise";
import { isOfPortsAlone, withMaskedPorts } from "./wiring";

export interface Side extends Address {
  /** From a detailed reading. */
  workflow: Workflow;
  format: string;
  /** For display: the file's name, or "file @ HEAD". */
  name: string;
}

export function* compareWorkflows(a: Side, b: Side, explanation: Explanation): Work<Comparison> {
  const [graphA, graphB] = [graphOf(a.workflow), graphOf(b.workflow)];
  const partners = yield* matchSteps(graphA, graphB);
  const found = yield* changesBetween(graphA, graphB, partners);
  const oneSystem = systemOf(a) === systemOf(b);
  const changes = oneSystem ? found : found.filter((change) => !isOfPortsAlone(change, graphA, graphB, partners));
  const noise = noiseBetween(graphA, graphB, partners);
  if (changes.length < found.length) noise.ports = found.length - changes.length;
  return {
    a: yield* compared(a, graphA),
    b: yield* compared(b, graphB),
    explanation,
    steps: stepMatches(graphA, graphB, partners, changes, explanation.alignment),
    changes,
    noise,
  };
}

function systemOf({ format }: Side): string {
  return format === "gxformat2" ? "galaxy" : format;
}

function* compared({ path, subworkflow, name, format, workflow }: Side, { steps }: StepGraph): Work<ComparedWorkflow> {
  const nodes: ComparedNode[] = [];
  for (const step of steps) {
    nodes.push(comparedNode(step));
    if (step.index % 64 === 0) yield;
  }
  return {
    path,
    ...(subworkflow !== undefined && { subworkflow }),
    name,
    format,
    title: maskedText(workflow.title),
    nodes: nodes.filter(({ kind }) => kind !== "subworkflow"),
    edges: workflow.edges.map(withMaskedPorts),
    subworkflows: nodes.filter(({ kind }) => kind === "subworkflow"),
  };
}

function comparedNode({ kind, node }: Step): ComparedNode {
  const { id, label, displayName, operation, version, description, parent } = node;
  return {
    id,
    kind,
    label: maskedText(label),
    ...(displayName && { displayName: maskedText(displayName) }),
    operation: maskedText(operation),
    ...(version && { version: maskedText(version) }),
    ...(description && { description: maskedText(description) }),
    ...(parent !== undefined && { parent }),
  };
}

function stepMatches(
  a: StepGraph,
  b: StepGraph,
  partners: Partners,
  changes: Change[],
  alignment: Alignment,
): StepMatch[] {
  const changed = new Set(changes.filter(({ field }) => field !== undefined).map((change) => change.a));
  const [layersA, layersB] = [alignment.layers.a, alignment.layers.b].map(
    (layers) => new Map(layers.flatMap((ids, layer) => ids.map((id) => [id, layer]))),
  );
  const aligned = new Map(alignment.rows.map((row) => [row.a, row.b]));
  const matches = a.steps.map((step): StepMatch => {
    const { id } = step.node;
    const partner = partners.get(step)?.node.id;
    if (partner === undefined) return { a: id, b: null, status: "removed", moved: false };
    const [from, to] = [layersA.get(id), layersB.get(partner)];
    const moved = from !== undefined && to !== undefined && from !== to && aligned.get(from) !== to;
    return { a: id, b: partner, status: changed.has(id) ? "changed" : "same", moved };
  });
  for (const step of b.steps) {
    if (!partners.has(step)) matches.push({ a: null, b: step.node.id, status: "added", moved: false });
  }
  return matches;
}
