import type { Value } from "../workflow/model";
import { maskedText } from "../workflow/secrets/text";
import type { Work } from "../workflow/work";
import { fieldChange, stepDifferences, workflowDifferences } from "./fields";
import type { Partners, Step, StepGraph, Wire } from "./graph";
import { lineDiff } from "./lines";
import { masked, secrecyOfStep } from "./masking";
import { CHANGE_KINDS, type Change } from "./model";
import { leavesUnconnected, shownConnection, wiringChanges } from "./wiring";

/** Most serious first, and within a kind in the order of the steps. */
export function* changesBetween(a: StepGraph, b: StepGraph, partners: Partners): Work<Change[]> {
  const changes = workflowDifferences(a.workflow, b.workflow).map((difference) => fieldChange(difference));
  // The steps in a removed or added subworkflow go and come with it.
  const standsAlone = (step: Step): boolean => !partners.has(step) && (!step.parent || partners.has(step.parent));
  for (const step of a.steps) {
    if (standsAlone(step)) changes.push(removedStep(step, partners));
    yield;
  }
  for (const step of b.steps) {
    const partner = partners.get(step);
    if (standsAlone(step)) changes.push(addedStep(step));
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

function removedStep(step: Step, partners: Partners): Change {
  const wires = wiresAround(step);
  const unconnected = wires.filter((wire) => !partners.has(wire.source) && leavesUnconnected(wire, partners));
  return {
    kind: "removed-step",
    a: step.node.id,
    b: null,
    before: shownSettings(step),
    connections: { a: wires.map(shownConnection), b: [] },
    ...(unconnected.length > 0 && { unconnected: unconnected.map(shownConnection) }),
  };
}

function addedStep(step: Step): Change {
  const { id, script, generic } = step.node;
  // Taverna copies the code of its built-in steps into each workflow.
  const isAuthors = generic !== false;
  return {
    kind: "added-step",
    a: null,
    b: id,
    after: shownSettings(step),
    connections: { a: [], b: wiresAround(step).map(shownConnection) },
    ...(script && isAuthors && { lines: lineDiff(["", script], ["", maskedText(script)]) }),
  };
}

/** Those that join the step, or any step in it, to the rest. */
function wiresAround(step: Step): Wire[] {
  const inside = new Set([step]);
  for (const { children } of inside) for (const child of children) inside.add(child);
  return [...inside].flatMap(({ incoming, outgoing }) => [
    ...incoming.filter(({ source }) => !inside.has(source)),
    ...outgoing.filter(({ target }) => !inside.has(target)),
  ]);
}

function shownSettings(step: Step): Value {
  const { parameters, script } = step.node;
  return masked({ ...(script && { script }), ...parameters }, secrecyOfStep(step));
}
