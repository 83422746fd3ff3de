import { maskedText } from "../workflow/secrets/text";
import { groupBy, portsOf, type Partners, type Step, type StepGraph, type Wire } from "./graph";
import type { Change, Connection } from "./model";

/**
 * What changed at the inputs of a matched step. A connection from a removed or added step belongs to that step,
 * and appears here only as the other half of a rewiring.
 */
export function wiringChanges(a: Step, b: Step, partners: Partners): Change[] {
  const { gone, come, kept } = comparedInputs(a, b, partners);
  const changes: Change[] = [];
  const add = (kind: Change["kind"], before: Wire[], after: Wire[]): void => {
    const connections = { a: before.map(shownConnection), b: after.map(shownConnection) };
    changes.push({ kind, a: a.node.id, b: b.node.id, connections });
  };
  const stays = (wire: Wire): boolean => partners.has(wire.source);
  const pairOff = (keyOf: (wire: Wire, source: Step | undefined) => string | undefined): void => {
    const waiting = groupBy(come, (wire) => keyOf(wire, wire.source));
    for (const before of gone) {
      const after = waiting.get(keyOf(before, partners.get(before.source)) as string)?.shift();
      if (!after) continue;
      gone.delete(before);
      come.delete(after);
      if (stays(before) || stays(after)) add("rewired-connection", [before], [after]);
    }
  };
  if (gone.size > 0 && come.size > 0) {
    // The same input from another source or output; then the same two steps, joined by other ports.
    pairOff((wire, source) => source && `${inputOf(wire)}\0${source.index}`);
    pairOff(inputOf);
    pairOff((wire, source) => source && `${source.index}\0${wire.connection.sourcePort ?? ""}`);
    pairOff((_, source) => source && String(source.index));
  }
  for (const wire of gone) if (stays(wire)) add("lost-connection", [wire], []);
  for (const wire of come) if (stays(wire)) add("added-connection", [], [wire]);

  const ordered = kept.filter((pair) => pair.every((wire) => wire.order !== undefined));
  for (const pairs of groupBy(ordered, ([wire]) => inputOf(wire)).values()) {
    const [before, after] = [0, 1].map((side) => pairs.toSorted((x, y) => byOrder(x[side], y[side])));
    if (before.every((pair, place) => pair === after[place])) continue;
    const connections = {
      a: before.map(([wire]) => shownConnection(wire)),
      b: after.map(([, wire]) => shownConnection(wire)),
    };
    changes.push({ kind: "reordered-connections", a: a.node.id, b: b.node.id, connections });
  }
  return changes;
}

/** Whether the step at the end of a wire of A is still there, with nothing in that wire's place. */
export function leavesUnconnected(wire: Wire, partners: Partners): boolean {
  const { kind, targetPort } = wire.connection;
  const target = partners.get(wire.target);
  // A step that no longer waits for a removed one lacks nothing.
  if (!target || (kind === "control" && !targetPort)) return false;
  if (target.incoming.some((other) => inputOf(other) === inputOf(wire))) return false;
  // A new connection into an input that the step did not have may be this one under another name.
  const known = new Set(wire.target.incoming.map(inputOf));
  return target.incoming.every((other) => known.has(inputOf(other)));
}

/** Between two systems this is no change, since each has its own names for ports. */
export function isOfPortsAlone({ kind, connections }: Change, a: StepGraph, b: StepGraph, partners: Partners): boolean {
  if (kind !== "rewired-connection" || !connections) return false;
  const [[before], [after]] = [connections.a, connections.b];
  return before.kind === after.kind && partners.get(a.byId.get(before.source) as Step) === b.byId.get(after.source);
}

export function shownConnection({ connection }: Wire): Connection {
  return withMaskedPorts(connection);
}

export function withMaskedPorts<Ported extends Connection>(connection: Ported): Ported {
  const shown = { ...connection };
  for (const port of ["sourcePort", "targetPort"] as const) {
    const name = connection[port];
    if (name === undefined) Reflect.deleteProperty(shown, port);
    else shown[port] = maskedText(name);
  }
  return shown;
}

function comparedInputs(a: Step, b: Step, partners: Partners): { gone: Set<Wire>; come: Set<Wire>; kept: Wire[][] } {
  const waiting = groupBy(b.incoming.toSorted(byOrder), (wire) => `${wire.source.index}\0${portsOf(wire)}`);
  const gone = new Set<Wire>();
  const come = new Set(b.incoming);
  const kept: Wire[][] = [];
  for (const before of a.incoming.toSorted(byOrder)) {
    const after = waiting.get(`${partners.get(before.source)?.index}\0${portsOf(before)}`)?.shift();
    if (after) {
      come.delete(after);
      kept.push([before, after]);
    } else gone.add(before);
  }
  return { gone, come, kept };
}

function inputOf({ connection }: Wire): string {
  return `${connection.kind}\0${connection.targetPort ?? ""}`;
}

function byOrder(a: Wire, b: Wire): number {
  return (a.order ?? 0) - (b.order ?? 0);
}
