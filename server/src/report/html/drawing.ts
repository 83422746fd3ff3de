// Gathers what a comparison says about each node and edge.
import type { Change, ChangeKind, ComparedNode, Comparison, Connection, StepMatch } from "../../diff/model";
import { roundedScore } from "../../similarity/measure";
import type { Picture, PictureNode, PictureWire, SideName } from "./picture";

export interface Drawing {
  steps: DrawnStep[];
  picture: Picture;
  /** The position in `steps` and in the picture's nodes. */
  find(side: SideName, id: string | null | undefined): number | undefined;
}

export interface DrawnStep extends PictureNode {
  node: ComparedNode;
  status: StepMatch["status"];
  moved: boolean;
  /** From 0. */
  layer?: number;
  changes: Change[];
  /** In a subworkflow: how many tasks it holds, how many of them changed, and whether one lost a connection. */
  inside: { tasks: number; changed: number; lost: boolean };
}

export const SIDES = ["a", "b"] as const;

/** If fewer of the tasks keep their label, marks of change would cover the picture and say little. */
const VERSIONS_SHARE = 0.5;

const WIRE_STATUS: Partial<Record<ChangeKind, PictureWire["status"]>> = {
  "lost-connection": "lost",
  "added-connection": "added",
  "rewired-connection": "rewired",
  "reordered-connections": "rewired",
};

export function drawingOf(comparison: Comparison): Drawing {
  const positions = { a: new Map<string, number>(), b: new Map<string, number>() };
  const find: Drawing["find"] = (side, id) => (id === null || id === undefined ? undefined : positions[side].get(id));
  const steps: DrawnStep[] = [];
  const stepOf = (side: SideName, id: string | null): DrawnStep | undefined => steps[find(side, id) ?? -1];
  for (const side of SIDES) {
    for (const node of [...comparison[side].subworkflows, ...comparison[side].nodes]) {
      const parent = find(side, node.parent);
      const role =
        node.kind === "subworkflow" ? node.kind : node.kind === "data" && parent !== undefined ? "port" : "step";
      const inside = { tasks: 0, changed: 0, lost: false };
      positions[side].set(node.id, steps.length);
      steps.push({
        side,
        id: node.id,
        role,
        parent,
        node,
        status: "same",
        moved: false,
        changed: false,
        changes: [],
        inside,
      });
    }
    const { rows, layers } = comparison.explanation.alignment;
    rows.forEach(({ [side]: layer }, row) => {
      for (const id of layer === null ? [] : layers[side][layer]) Object.assign(stepOf(side, id) ?? {}, { row, layer });
    });
    for (const { [side]: id, status, moved } of comparison.steps)
      Object.assign(stepOf(side, id) ?? {}, { status, moved });
    for (const change of comparison.changes) stepOf(side, change[side])?.changes.push(change);
  }
  pairUp(comparison, steps, find);
  steps.forEach((step) => markChanged(step, steps));

  const nodes = steps.map(({ node, status, moved, layer, changes, inside, ...drawn }) => drawn);
  const wires = SIDES.flatMap((side) => wiresOf(comparison, side, find));
  return { steps, find, picture: { nodes, wires, versions: areVersions(comparison, steps) } };
}

function pairUp({ explanation, steps: matches }: Comparison, steps: DrawnStep[], find: Drawing["find"]): void {
  const join = (pair: Pick<StepMatch, "a" | "b">, fieldsFor: (other: number) => Partial<DrawnStep>): void => {
    const [a, b] = [find("a", pair.a), find("b", pair.b)];
    if (a === undefined || b === undefined) return;
    Object.assign(steps[a], fieldsFor(b));
    Object.assign(steps[b], fieldsFor(a));
  };
  for (const match of matches) join(match, (partner) => ({ partner }));
  for (const pair of explanation.mapping ?? explanation.alignment.rows.flatMap((row) => row.pairs)) {
    join(pair, (counterpart) => ({ counterpart, score: roundedScore(pair.score) }));
  }
}

function areVersions({ a, b, explanation }: Comparison, steps: DrawnStep[]): boolean {
  if (a.path === b.path && a.subworkflow === b.subworkflow) return true;
  // Whoever chose a measure that maps nodes wants to see its mapping, and across formats nearly every step differs.
  if (explanation.mapping || a.format !== b.format) return false;
  const tasks = steps.filter(({ node }) => node.kind === "task");
  const kept = tasks.filter(({ node, partner = -1 }) => steps[partner]?.node.label === node.label);
  return kept.length >= VERSIONS_SHARE * tasks.length;
}

function markChanged(step: DrawnStep, steps: DrawnStep[]): void {
  const changed = step.status !== "same" || step.moved || step.changes.length > 0;
  const isTask = step.node.kind === "task";
  step.changed ||= changed;
  for (let outer = steps[step.parent ?? -1]; outer; outer = steps[outer.parent ?? -1]) {
    outer.changed ||= changed;
    outer.inside.tasks += Number(isTask);
    outer.inside.changed += Number(isTask && changed);
    outer.inside.lost ||= step.changes.some(({ kind }) => kind === "lost-connection");
  }
}

function wiresOf(comparison: Comparison, side: SideName, find: Drawing["find"]): PictureWire[] {
  const keyOf = ({ source, target, kind, sourcePort, targetPort }: Connection): string =>
    JSON.stringify([source, target, kind, sourcePort, targetPort]);
  const statuses = new Map<string, PictureWire["status"]>();
  for (const { kind, connections } of comparison.changes.toReversed()) {
    for (const connection of connections?.[side] ?? [])
      statuses.set(keyOf(connection), WIRE_STATUS[kind] ?? "unmatched");
  }
  return comparison[side].edges.flatMap((edge) => {
    const [source, target] = [find(side, edge.source), find(side, edge.target)];
    if (source === undefined || target === undefined) return [];
    return {
      source,
      target,
      control: edge.kind === "control",
      status: statuses.get(keyOf({ ...edge, ...edge.declared })) ?? "same",
    };
  });
}
