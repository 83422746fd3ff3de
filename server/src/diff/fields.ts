import type { Fields, Value, Workflow, WorkflowNode } from "../workflow/model";
import { maskedText, maskedTexts } from "../workflow/secrets/text";
import { authorsLabel, type Partners, type Step } from "./graph";
import { lineDiff } from "./lines";
import { masked, secrecyOfStep, stricter, type Secrecy } from "./masking";
import type { Change, ChangeKind } from "./model";
import { differences, equal, withoutPackage, type Difference } from "./values";

/** A change of one field, before masking. The first part of its path is the field's name in the model. */
export interface FieldDifference extends Difference {
  kind: ChangeKind;
}

type Place = "id" | "kind" | "parent" | "span" | "nameSpan" | "file";
type Derived = "label" | "displayName" | "typeClass" | "plumbing" | "generic";

/** Typed so that a field which is added to the model must be given a kind here, or be left out on purpose. */
const STEP_FIELDS: Record<Exclude<keyof WorkflowNode, Place | Derived | "uuid" | "noise">, ChangeKind> = {
  operation: "replaced-step",
  parameters: "parameter",
  type: "setting",
  serviceUri: "setting",
  serviceName: "setting",
  authority: "setting",
  attributes: "setting",
  script: "script",
  version: "version",
  revision: "setting",
  description: "annotation",
  annotations: "annotation",
};
const WORKFLOW_FIELDS: Record<
  Exclude<keyof Workflow, "nodes" | "edges" | "subworkflows" | "titleSpan" | "noise" | "tags" | "untyped">,
  ChangeKind
> = { attributes: "setting", title: "label", description: "annotation", annotations: "annotation" };
const KEYED_FIELDS = new Set(["parameters", "attributes", "annotations"]);

export function stepDifferences(a: Step, b: Step, partners: Partners): FieldDifference[] {
  const secrecy = (): Secrecy => stricter(secrecyOfStep(a), secrecyOfStep(b));
  const sameVersion = a.node.version === b.node.version && a.node.operation === b.node.operation;
  const found = fieldDifferences(a.node, b.node, STEP_FIELDS, secrecy).filter(({ path, before, after }) => {
    // Another version, or another tool, is always another build.
    if (path[0] === "revision") return sameVersion;
    return !(a.untyped && b.untyped && isScalar(before) && isScalar(after) && String(before) === String(after));
  });
  // New versions of a tool bring and drop keys. In one version, that is how an option is set.
  if (sameVersion && a.node.revision === b.node.revision) {
    for (const difference of found) {
      if (difference.kind === "parameter-key" && !isBlank(difference.before ?? difference.after))
        difference.kind = "parameter";
    }
  }
  // A label that only repeats the operation or the subworkflow's title changes with that.
  const authored = (step: Step): boolean => authorsLabel(step) !== undefined && step.node.label !== step.body?.title;
  if (a.node.label !== b.node.label && (authored(a) || authored(b))) {
    found.push({ kind: "label", path: ["label"], before: a.node.label, after: b.node.label, secrecy: "open" });
  }
  if (a.parent ? !b.parent || partners.get(a.parent) !== b.parent : b.parent) {
    const [before, after] = [a.parent?.node.label, b.parent?.node.label];
    found.push({ kind: "setting", path: ["subworkflow"], before, after, secrecy: "open" });
  }
  if (a.body && b.body) {
    for (const inner of workflowDifferences(a.body, b.body))
      found.push({ ...inner, path: ["workflow", ...inner.path] });
  }
  return found;
}

export function workflowDifferences(a: Workflow, b: Workflow): FieldDifference[] {
  const found = fieldDifferences(a, b, WORKFLOW_FIELDS, () => "open");
  const [before, after] = [a.tags.toSorted(), b.tags.toSorted()];
  if (!equal(before, after)) found.push({ kind: "annotation", path: ["tags"], before, after, secrecy: "open" });
  return found;
}

/** The difference as it may be shown. */
export function fieldChange(difference: FieldDifference, a?: Step, b?: Step): Change {
  const { kind, path, before, after, secrecy } = difference;
  const change: Change = {
    kind,
    a: a?.node.id ?? null,
    b: b?.node.id ?? null,
    field: path.map((part) => maskedText(withoutPackage(String(part)))).join("."),
  };
  const texts = [before ?? "", after ?? ""];
  const asText = secrecy !== "secret" && texts.every((text) => typeof text === "string");
  const shown = asText ? maskedTexts(texts) : texts.map((value) => masked(value, secrecy));
  if (before !== undefined) change.before = before === null ? null : shown[0];
  if (after !== undefined) change.after = after === null ? null : shown[1];
  if (before !== undefined && after !== undefined && !equal(before, after) && equal(change.before, change.after)) {
    change.secret = true;
  }
  if (asText && (kind === "script" || texts.some((text) => text.includes("\n")))) {
    change.lines = lineDiff(texts, shown as string[]);
  }
  return change;
}

function fieldDifferences<Name extends string>(
  a: Partial<Record<NoInfer<Name>, Value>>,
  b: typeof a,
  kinds: Record<Name, ChangeKind>,
  secrecy: () => Secrecy,
): FieldDifference[] {
  const found: FieldDifference[] = [];
  for (const name in kinds) {
    if (a[name] === b[name]) continue;
    const empty: Fields | undefined = KEYED_FIELDS.has(name) ? {} : undefined;
    const [before, after] = [a[name] || empty, b[name] || empty];
    if (equal(before, after)) continue;
    for (const difference of differences(before, after, secrecy())) {
      const kind = name === "parameters" ? parameterKind(difference) : kinds[name];
      found.push({ ...difference, kind, path: [name, ...difference.path] });
    }
  }
  return found;
}

function parameterKind({ path, before, after }: Difference): ChangeKind {
  if (before === undefined || after === undefined)
    return typeof path.at(-1) === "string" ? "parameter-key" : "parameter";
  const texts = typeof before === "string" && typeof after === "string";
  return texts && `${before.trim()}${after.trim()}`.includes("\n") ? "script" : "parameter";
}

function isBlank(value: Value | undefined): boolean {
  return typeof value === "object" && value !== null ? Object.values(value).every(isBlank) : (value ?? "") === "";
}

function isScalar(value: Value | undefined): boolean {
  return value !== undefined && typeof value !== "object";
}
