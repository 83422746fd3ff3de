import { groupBy } from "../diff/graph";
import type { Change, Comparison, Connection, StepMatch } from "../diff/model";
import type { Value } from "../workflow/model";
import { nodeOf } from "./names";

export interface DiffJson {
  score: number;
  proven?: false;
  measure: string;
  /** Whether anything but noise differs. */
  changed: boolean;
  layers: { a: number | null; b: number | null; score: number }[];
  steps: StepJson[];
  connections: { lost: ConnectionJson[]; added: ConnectionJson[] };
  /** Changes of the workflow's own fields, such as its title. */
  workflow: FieldJson[];
  noise: Record<string, number>;
}

interface StepJson extends Omit<StepMatch, "moved"> {
  changes: FieldJson[];
  kind: string;
  label: string;
  moved?: true;
  /** Of a removed step: its connections into inputs that now have no source. */
  unconnected?: ConnectionJson[];
}

interface FieldJson extends Pick<Change, "kind" | "secret"> {
  field: string;
  before: Value;
  after: Value;
  /** The side on which the field does not exist, which null alone would not tell. */
  absent?: "before" | "after";
}

interface ConnectionJson {
  source: string;
  target: string;
  port: string | null;
  sourcePort: string | null;
  kind: Connection["kind"];
  /** Another connection took its place, or it took another's. */
  rewired?: true;
}

export function comparisonAsJson(comparison: Comparison): DiffJson {
  const { explanation, changes, steps, noise } = comparison;
  const ofFields = changes.filter(({ field, kind }) => field !== undefined || kind === "reordered-connections");
  const byStep = groupBy(ofFields, ({ a }) => a);
  const fieldsOf = (id: string | null): FieldJson[] => (byStep.get(id) ?? []).map(fieldJson);
  const unconnected = new Map(changes.flatMap(({ a, unconnected }) => (unconnected ? [[a, unconnected]] : [])));
  return {
    score: explanation.score,
    ...(!explanation.proven && { proven: false }),
    measure: explanation.measure,
    changed: changes.length > 0,
    layers: explanation.alignment.rows.map(({ a, b, score }) => ({ a, b, score })),
    steps: steps
      .flatMap((step) => stepJson(comparison, step, step.a === null ? [] : fieldsOf(step.a)))
      .map((step) => {
        const connections = unconnected.get(step.a);
        return connections ? { ...step, unconnected: connections.map(connectionJson) } : step;
      }),
    connections: { lost: connectionsJson(comparison, "a"), added: connectionsJson(comparison, "b") },
    workflow: fieldsOf(null),
    noise,
  };
}

function stepJson(comparison: Comparison, { a, b, status, moved }: StepMatch, changes: FieldJson[]): StepJson[] {
  const [before, after] = [
    a === null ? undefined : nodeOf(comparison.a, a),
    b === null ? undefined : nodeOf(comparison.b, b),
  ];
  const { kind, label } = after ?? nodeOf(comparison.a, a as string);
  // A subworkflow step is no node, so it is listed only if there is something to say of it.
  if (kind === "subworkflow" && status === "same" && changes.length === 0) return [];
  // A label that only follows the operation is no change of its own in a review, but a script should see it.
  if (before && before.label !== label && !changes.some(({ field }) => field === "label")) {
    changes.push({ field: "label", before: before.label, after: label, kind: "label" });
  }
  return [{ a, b, status: changes.length > 0 ? "changed" : status, changes, kind, label, ...(moved && { moved }) }];
}

function fieldJson({ kind, field, before, after, secret, connections }: Change): FieldJson {
  if (connections) {
    const sources = (side: "a" | "b"): string[] => connections[side].map(({ source }) => source);
    return { field: `order.${connections.b[0].targetPort ?? ""}`, before: sources("a"), after: sources("b"), kind };
  }
  const absent = before === undefined ? "before" : after === undefined ? "after" : undefined;
  return {
    field: field as string,
    before: before ?? null,
    after: after ?? null,
    kind,
    ...(secret && { secret }),
    ...(absent && { absent }),
  };
}

function connectionJson({ source, target, targetPort, sourcePort, kind }: Connection): ConnectionJson {
  return { source, target, port: targetPort ?? null, sourcePort: sourcePort ?? null, kind };
}

function connectionsJson({ changes, steps }: Comparison, side: "a" | "b"): ConnectionJson[] {
  const matched = new Set(steps.flatMap((step) => (step.a === null || step.b === null ? [] : step[side])));
  return changes.flatMap(({ kind: change, connections }) =>
    (change.endsWith("-connection") ? (connections?.[side] ?? []) : [])
      .filter(({ source }) => matched.has(source))
      .map((connection) => ({
        ...connectionJson(connection),
        ...(change === "rewired-connection" && { rewired: true as const }),
      })),
  );
}
