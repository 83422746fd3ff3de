import { localId } from "../workflow/inline";
import type { Fields } from "../workflow/model";
import type { Partners, StepGraph } from "./graph";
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
    if (localId(step.node) !== step.node.label || localId(partner.node) !== partner.node.label) {
      count({ numbering: localId(step.node) }, { numbering: localId(partner.node) });
    }
  }
  return counts;
}
