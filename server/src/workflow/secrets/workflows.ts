import { idOf, localId, nameOf } from "../inline";
import type { Edge, Workflow, WorkflowNode } from "../model";
import { MASK, maskedName } from "./text";

/**
 * The workflow as it may be shown, with the ids and names that its entry has. Parameters, scripts, descriptions and
 * ports are as they were.
 */
export function withoutSecrets(workflow: Workflow): Workflow {
  return rewritten(workflow, idMasks(workflow), maskedName);
}

/** With nothing else masked, since the diff has to see that a secret changed. Nearly always the workflow itself. */
export function withMaskedIds(workflow: Workflow): Workflow {
  const isNamed = ({ id }: WorkflowNode): boolean => id.length >= SHORTEST_WITH_SECRET && !/^[\d/]+$/.test(id);
  if (!workflow.nodes.some(isNamed) && !workflow.subworkflows.some(({ step }) => isNamed(step))) return workflow;
  const masks = idMasks(workflow);
  return masks.size > 0 ? rewritten(workflow, masks, (name) => name) : workflow;
}

/** As in `pw=1`. */
const SHORTEST_WITH_SECRET = 4;

function rewritten(workflow: Workflow, masks: Map<string, string>, ofName: (name: string) => string): Workflow {
  const ofId = (id: string): string => id.replace(/[^/]+/g, (part) => masks.get(part) ?? part);
  const ofStep = (step: WorkflowNode): WorkflowNode => ({
    ...step,
    id: ofId(step.id),
    parent: step.parent && ofId(step.parent),
    label: ofName(step.label),
    operation: ofName(step.operation),
    displayName: step.displayName && ofName(step.displayName),
    version: step.version && ofName(step.version),
  });
  const endsOf = ({ source, target }: Pick<Edge, "source" | "target">): Pick<Edge, "source" | "target"> => ({
    source: ofId(source),
    target: ofId(target),
  });
  // A body is listed again by each level around it.
  const known = new Map<Workflow, Workflow>();
  const ofWorkflow = (original: Workflow): Workflow => {
    const copy = known.get(original) ?? {
      ...original,
      title: ofName(original.title),
      tags: original.tags.map(ofName),
      nodes: original.nodes.map(ofStep),
      edges: original.edges.map((edge) => ({
        ...edge,
        ...endsOf(edge),
        declared: edge.declared && endsOf(edge.declared),
      })),
      subworkflows: original.subworkflows.map((use) => ({
        ...use,
        step: ofStep(use.step),
        body: ofWorkflow(use.body),
      })),
    };
    known.set(original, copy);
    return copy;
  };
  return ofWorkflow(workflow);
}

/** In most formats a step's id is its name. Those that differ only in a secret are numbered, to stay distinct. */
function idMasks({ nodes, subworkflows }: Workflow): Map<string, string> {
  const parts = new Set(nodes.map(localId));
  for (const { step } of subworkflows) parts.add(localId(step));
  const secret = [...parts].filter((part) => maskedName(nameOf(part)) !== nameOf(part) && !part.includes(MASK));
  const masks = new Map<string, string>();
  const uses = new Map<string, number>();
  for (const part of secret.sort()) {
    const first = idOf(maskedName(nameOf(part)));
    let [mask, number] = [first, uses.get(first) ?? 1];
    while (parts.has(mask)) mask = `(${++number}) ${first}`;
    uses.set(first, number);
    parts.add(mask);
    masks.set(part, mask);
  }
  return masks;
}
