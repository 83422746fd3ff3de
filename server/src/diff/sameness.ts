import type { Sameness } from "../search/relation";
import type { Workflow } from "../workflow/model";
import type { Work } from "../workflow/work";
import { stepDifferences, workflowDifferences } from "./fields";
import { graphOf, type Partners, type Step, type StepGraph } from "./graph";
import { matchSteps } from "./matching";
import type { ChangeKind } from "./model";
import { wiringChanges } from "./wiring";

const PROSE = new Set<ChangeKind>(["label", "annotation"]);

/** What the diff of two detailed readings amounts to: no changes; only prose; the same steps and wiring; or more. */
export function* sameness(a: Workflow, b: Workflow): Work<Sameness> {
  if (a.nodes.length !== b.nodes.length || a.edges.length !== b.edges.length) return "different";
  if (operationsOf(a) !== operationsOf(b)) return "different";
  const [graphA, graphB] = [graphOf(a), graphOf(b)];
  // Most copies keep their ids, which spares the matching.
  const byIds = yield* samenessUnder(graphA, graphB, partnersById(graphA, graphB));
  if (byIds === "identical") return byIds;
  return yield* samenessUnder(graphA, graphB, yield* matchSteps(graphA, graphB));
}

function* samenessUnder(a: StepGraph, b: StepGraph, partners: Partners): Work<Sameness> {
  if (partners.size !== a.steps.length + b.steps.length) return "different";
  const pairs = a.steps.map((step) => [step, partners.get(step) as Step]);
  if (pairs.some(([x, y]) => x.node.operation !== y.node.operation || wiringChanges(x, y, partners).length > 0)) {
    return "different";
  }
  let found = workflowDifferences(a.workflow, b.workflow);
  for (const [x, y] of pairs) {
    if (found.some(({ kind }) => !PROSE.has(kind))) break;
    const own = stepDifferences(x, y, partners);
    if (own.length > 0) found = own;
    yield;
  }
  return found.length === 0 ? "identical" : found.every(({ kind }) => PROSE.has(kind)) ? "annotations" : "settings";
}

function operationsOf({ nodes }: Workflow): string {
  return nodes
    .map(({ kind, operation }) => kind + operation)
    .sort()
    .join("\0");
}

function partnersById(a: StepGraph, b: StepGraph): Partners {
  const partners: Partners = new Map();
  for (const step of a.steps) {
    const partner = b.byId.get(step.node.id);
    if (partner?.kind === step.kind) partners.set(step, partner).set(partner, step);
  }
  return partners;
}
