import type { Value } from "../workflow/model";
import type { Work } from "../workflow/work";
import { authorsLabel, groupBy, portsOf, type Step, type StepGraph } from "./graph";

/** What matching knows of a step. Hashes only rank candidates, so a collision can never hide a change. */
export interface Profile {
  step: Step;
  /** One hash for each path and value, ascending. */
  leaves: Int32Array;
  /** Those that no other step of its workflow has, such as the name of an output. */
  rareLeaves: Int32Array;
  /** Of all that the step says of itself. */
  content: number;
  /** Of that and of all its surroundings. */
  world: number;
  /** One hash for each connection's ports and the operation at its other end, ascending. */
  contacts: Int32Array;
  /** For upstream, downstream and both: the hash of all that lies within 1, 2, 3... connections. */
  surroundings: number[][];
  /** The operations that the step's data has been through, as hashes below `LINEAGE_SIZE`, ascending. */
  lineage: Int32Array;
  ties: Tie[];
}

/** A connection seen from one of its ends, or the tie between a subworkflow and a step in it. */
export interface Tie {
  role: Role;
  other: Step;
  ports: number;
}

export const ROLES = { source: 0, target: 1, parent: 2, child: 3 } as const;
type Role = (typeof ROLES)[keyof typeof ROLES];

/** Real workflows have up to 40 layers. Twins that differ only farther away are told apart as matches spread. */
export const RADIUS = 40;

/** More than the operations of a real workflow, and it bounds the work of passing them on. */
const LINEAGE_SIZE = 256;

export function* profilesOf(graph: StepGraph): Work<Profile[]> {
  const profiles: Profile[] = [];
  for (const step of graph.steps) {
    profiles.push(profileOf(step));
    if (step.index % 64 === 63) yield;
  }
  const uses = new Map<number, number>();
  for (const { leaves } of profiles) for (const leaf of leaves) uses.set(leaf, (uses.get(leaf) ?? 0) + 1);
  for (const profile of profiles) profile.rareLeaves = profile.leaves.filter((leaf) => uses.get(leaf) === 1);
  yield* addLineages(profiles);
  const directions: Role[][] = [[ROLES.source, ROLES.parent], [ROLES.target, ROLES.child], Object.values(ROLES)];
  for (const roles of directions) {
    const followed = profiles.map(({ ties }) => ties.filter(({ role }) => roles.includes(role)));
    const histories = profiles.map(({ surroundings }) => surroundings[surroundings.push([]) - 1]);
    let hashes = profiles.map(({ content }) => content);
    for (let distance = 0; distance < RADIUS; distance++) {
      hashes = widened(hashes, followed, histories);
      yield;
    }
    profiles.forEach((profile, index) => (profile.world = mixed(profile.world, hashes[index])));
  }
  return profiles;
}

/** Unlike the surroundings, it survives new versions and parameters upstream. */
function* addLineages(profiles: Profile[]): Work<void> {
  const lineages = profiles.map((): number[] => []);
  const steps = profiles.map(({ step }) => step);
  const byOperation = groupBy(steps, ({ node }) => hashOf(node.operation, 0) & (LINEAGE_SIZE - 1));
  for (const [operation, starts] of byOperation) {
    const reached = new Set(starts);
    for (const { index, outgoing } of reached) {
      lineages[index].push(operation);
      for (const { target } of outgoing) reached.add(target);
    }
    yield;
  }
  profiles.forEach((profile, index) => (profile.lineage = Int32Array.from(lineages[index]).sort()));
}

/** One round of colour refinement. A sum does not depend on the order of the neighbours. */
function widened(hashes: number[], ties: Tie[][], histories: number[][]): number[] {
  return hashes.map((own, index) => {
    let sum = 0;
    for (const { role, other, ports } of ties[index]) sum = (sum + mixed(hashes[other.index], ports + role)) | 0;
    histories[index].push(sum);
    return mixed(own, sum);
  });
}

function profileOf(step: Step): Profile {
  const { operation, parameters, attributes, annotations, script, serviceUri, description, version } = step.node;
  const leaves: number[] = [];
  [parameters, attributes, annotations, script, serviceUri, description, step.body?.title].forEach((value, field) => {
    if (value) addLeaves(value, field, leaves);
  });
  const named = hashOf(`${step.kind}\0${operation}\0${authorsLabel(step) ?? ""}\0${version ?? ""}`, 0);
  const ties: Tie[] = [
    ...step.incoming.map((wire) => ({ role: ROLES.source, other: wire.source, ports: hashOf(portsOf(wire), 0) })),
    ...step.outgoing.map((wire) => ({ role: ROLES.target, other: wire.target, ports: hashOf(portsOf(wire), 0) })),
  ];
  const contacts = Int32Array.from(ties.map(({ role, other, ports }) => hashOf(other.node.operation, ports + role)));
  for (const other of step.children) ties.push({ role: ROLES.child, other, ports: 0 });
  if (step.parent) ties.push({ role: ROLES.parent, other: step.parent, ports: 0 });
  const content = leaves.reduce((sum, leaf) => (sum + leaf) | 0, named);
  const sorted = Int32Array.from(leaves).sort();
  return {
    step,
    leaves: sorted,
    rareLeaves: sorted,
    content,
    world: content,
    contacts: contacts.sort(),
    surroundings: [],
    lineage: new Int32Array(),
    ties,
  };
}

function addLeaves(value: Value, path: number, leaves: number[]): void {
  if (typeof value !== "object" || value === null) leaves.push(hashOf(String(value), path));
  else for (const [key, item] of Object.entries(value)) addLeaves(item, hashOf(key, path), leaves);
}

function hashOf(text: string, seed: number): number {
  let hash = seed;
  for (let place = 0; place < text.length; place++) hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  return mixed(hash, text.length);
}

function mixed(a: number, b: number): number {
  const first = Math.imul(a ^ (a >>> 16), 0x85ebca6b) + b + 1;
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
