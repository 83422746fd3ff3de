import type { Fields } from "../workflow/model";
import { localId, type Partners, type StepGraph } from "./graph";
import { equal } from "./values";

/** For each sort of noise, how many of the workflow, its subworkflows and its matched steps differ in it. */
export function noiseBetween(a: StepGraph, b: StepGraph, partners: Partners): Record<string, number> {
  const counts: Record<string, number> = {};
  const count = (before: Fields = {}, after: Fields = {}): void => {
    for (const sort of Object.keys({ ...before, ...after })) {
      if (!equal(before[sort], after[sort])) counts[sort] = (counts[sort] ?? 0) + 1;
    }
  };
  count(a.workflow.noise, b.workflow.noise);
  for (const step of a.steps) {
    const partner = partners.get(step);
    if (!partner) continue;
    const [before, after] = [step, partner].map(({ node }) => ({ uuid: node.uuid ?? null, ...node.noise }));
    count(before, after);
    count(step.body?.noise, partner.body?.noise);
    // An id that is the label changes with it, and that change is shown.
    if (localId(step) !== step.node.label || localId(partner) !== partner.node.label) {
      count({ numbering: localId(step) }, { numbering: localId(partner) });
    }
  }
  return counts;
}
