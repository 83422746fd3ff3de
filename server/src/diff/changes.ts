import type { Fields } from "../workflow/model";
import type { Work } from "../workflow/work";
import { fieldChange, stepDifferences, workflowDifferences } from "./fields";
import type { Partners, Step, StepGraph } from "./graph";
import { masked, secrecyOfStep } from "./masking";
import { CHANGE_KINDS, type Change } from "./model";
import { shownConnection, wiringChanges } from "./wiring";

/** Most serious first, and within a kind in the order of the steps. */
export function* changesBetween(a: StepGraph, b: StepGraph, partners: Partners): Work<Change[]> {
  const changes = workflowDifferences(a.workflow, b.workflow).map((difference) => fieldChange(difference));
  // The steps in a removed or added subworkflow go and come with it.
  const standsAlone = (step: Step): boolean => !partners.has(step) && (!step.parent || partners.has(step.parent));
  for (const step of a.steps) {
    if (standsAlone(step)) changes.push(wholeStep(step, "a"));
    yield;
  }
  for (const step of b.steps) {
    const partner = partners.get(step);
    if (standsAlone(step)) changes.push(wholeStep(step, "b"));
    if (partner) {
      for (const change of wiringChanges(partner, step, partners)) changes.push(change);
      for (const difference of stepDifferences(partner, step, partners)) {
        changes.push(fieldChange(difference, partner, step));
        yield;
      }
    }
    yield;
  }
  return changes.sort((x, y) => CHANGE_KINDS.indexOf(x.kind) - CHANGE_KINDS.indexOf(y.kind));
}

function wholeStep(step: Step, side: "a" | "b"): Change {
  const { id, parameters, script } = step.node;
  const inside = new Set([step]);
  for (const { children } of inside) for (const child of children) inside.add(child);
  const connections = [...inside]
    .flatMap(({ incoming, outgoing }) => [
      ...incoming.filter(({ source }) => !inside.has(source)),
      ...outgoing.filter(({ target }) => !inside.has(target)),
    ])
    .map(shownConnection);
  const fields: Fields = { ...(script && { script }), ...parameters };
  const shown = masked(fields, secrecyOfStep(step));
  return side === "a"
    ? { kind: "removed-step", a: id, b: null, before: shown, connections: { a: connections, b: [] } }
    : { kind: "added-step", a: null, b: id, after: shown, connections: { a: [], b: connections } };
}
