import type { Span, Subworkflow, Workflow, WorkflowNode } from "../workflow/model";
import { withoutSecrets } from "../workflow/secrets/workflows";

const shownWorkflows = new WeakMap<Workflow, Workflow>();

/** With the ids and names that the index has. Every step that this file gives is from there. */
export function shown(workflow: Workflow): Workflow {
  const known = shownWorkflows.get(workflow) ?? withoutSecrets(workflow);
  shownWorkflows.set(workflow, known);
  return known;
}

/** A workflow's nodes, and the steps that use its subworkflows. */
export function stepsOf(workflow: Workflow): WorkflowNode[] {
  const { subworkflows, nodes } = shown(workflow);
  return [...subworkflows.map(({ step }) => step), ...nodes];
}

export function subworkflowOf(workflow: Workflow, stepId: string | undefined): Subworkflow | undefined {
  return shown(workflow).subworkflows.find(({ step }) => step.id === stepId);
}

/** The innermost step whose definition holds the offset. */
export function stepAt(workflow: Workflow, offset: number): WorkflowNode | undefined {
  const length = ({ span }: WorkflowNode): number => (span ? span.end - span.start : 0);
  return stepsOf(workflow)
    .filter((step) => step.file === undefined && holds(step.span, offset))
    .sort((a, b) => length(a) - length(b))[0];
}

/** The ids of the nodes that the spans touch. A subworkflow that is defined elsewhere is selected by its step. */
export function nodesIn(workflow: Workflow, selection: Span[]): string[] {
  const touched = ({ span, file }: WorkflowNode): boolean =>
    !!span &&
    file === undefined &&
    selection.some(({ start, end }) => start < span.end && span.start < Math.max(end, start + 1));
  const within = (inner: WorkflowNode, { span }: WorkflowNode): boolean =>
    inner.file === undefined && holds(span, inner.span?.start ?? -1);
  const steps = new Map(stepsOf(workflow).map((step) => [step.id, step]));
  const selected = (step: WorkflowNode): boolean => {
    if (touched(step)) return true;
    const parent = steps.get(step.parent ?? "");
    return parent !== undefined && !within(step, parent) && selected(parent);
  };
  return shown(workflow)
    .nodes.filter(selected)
    .map(({ id }) => id);
}

/** The step itself or, if another file defines it, the step in this one that uses that file. */
export function localStep(workflow: Workflow, step: WorkflowNode): WorkflowNode {
  const parent = step.file === undefined ? undefined : subworkflowOf(workflow, step.parent)?.step;
  return parent ? localStep(workflow, parent) : step;
}

/** A step whose operation says nothing of what it does, such as a script, goes by its label. */
export function toolOf({ generic, label, operation }: WorkflowNode): string {
  return generic ? label : operation;
}

export function holds(span: Span | undefined, offset: number): boolean {
  return span !== undefined && span.start <= offset && offset <= span.end;
}
