import { textSimilarity } from "../similarity/text";
import { localId } from "../workflow/inline";
import type { Fields } from "../workflow/model";
import { normalised } from "../workflow/words";
import { authorsLabel, type Partners, type Step } from "./graph";
import { RADIUS, ROLES, type Profile } from "./profiles";

/** What the signs that two steps are one add up to, and whether they are enough to say so. */
export interface Likeness {
  score: number;
  enough: boolean;
}

/** What each sign is worth, in connections that stay as they were. */
const WEIGHTS = {
  /** Nothing differs in the step, or as far as can be seen from it. No uuid or position outweighs that. */
  untouched: 100,
  uuid: 50,
  /** A uuid whose step now runs something else. */
  reusedUuid: 4,
  /** A step seldom leaves its subworkflow, and copies of one subworkflow differ in nothing else. */
  parent: 3,
  operation: 2,
  label: 2,
  /** Times the nearness on the canvas. Only for a step that changed, so that moving steps about alters no match. */
  position: 2,
  /** A copy is put somewhere else, so of a step and its copy, the one that has not moved is the step. */
  unmoved: 2,
  /** Times the share of the operations upstream that are the same. It tells parallel branches apart. */
  lineage: 1.5,
  /** Times the share of parameters that are equal. */
  parameters: 1.5,
  /** Approached as more values are shared that no other step has. */
  rareValues: 1.5,
  /** The same neighbour through other ports. */
  neighbour: 0.6,
  /** Times the share of connections that look the same, whether or not their other ends are matched yet. */
  contacts: 0.6,
  content: 0.5,
  /** For each direction, if all is equal as far as can be seen. */
  surroundings: 0.4,
  /** An id that is a name. */
  name: 0.2,
  /** A step's number; and among perfect twins its uuid, which must not tear it from its neighbours. */
  tie: 1e-6,
};

/** Labels that are less alike than this share letters by chance. */
const RELATED_LABELS = 0.6;
/** Labels, parameters or neighbours that agree this far need no other sign. */
const SIMILAR_LABELS = 0.8;
const MOST = 0.6;
/** Of a step's box on the canvas of Galaxy or n8n, roughly. */
const STEP_WIDTH = 200;
/** Within two pixels, since exports round positions. */
const UNMOVED = 0.99;
/** Steps often get their label late, which says less against a pair than a label that changed. */
const ONE_LABEL = 0.5;
/** "Sample 1" is much like "Sample 2", and still another step. */
const INEXACT_LABEL = 0.85;

/**
 * What can be said before any step is matched. `sole`: neither side has another step with this operation.
 * `marks`: whether uuids and positions count.
 */
export function ownLikeness(a: Profile, b: Profile, sole: boolean, marks: boolean): Likeness {
  const [x, y] = [a.step, b.step];
  const sameOperation = x.node.operation === y.node.operation;
  const sameUuid = marks && x.node.uuid !== undefined && x.node.uuid === y.node.uuid;
  const sameId = localId(x.node) === localId(y.node);
  const sameName = sameId && !/^\d+$/.test(localId(x.node));
  const label = labelLikeness(x, y);
  const oneIsUnlabelled = sameOperation && !(authorsLabel(x) && authorsLabel(y));
  const parameters = overlap(a.leaves, b.leaves);
  const contacts = overlap(a.contacts, b.contacts);
  const rare = sharedCount(a.rareLeaves, b.rareLeaves);
  const untouched = a.world === b.world;
  const near = a.content === b.content || !marks ? 1 : nearness(x, y);
  const score =
    WEIGHTS.untouched * Number(untouched) +
    WEIGHTS.position * near +
    WEIGHTS.unmoved * Number(marks && !untouched && nearness(x, y) > UNMOVED) +
    WEIGHTS.lineage * overlap(a.lineage, b.lineage) +
    (untouched ? 2 * WEIGHTS.tie : sameOperation ? WEIGHTS.uuid : WEIGHTS.reusedUuid) * Number(sameUuid) +
    WEIGHTS.parent * Number(!x.parent && !y.parent) +
    WEIGHTS.operation * Number(sameOperation) +
    WEIGHTS.label * (x.node.label === y.node.label ? 1 : oneIsUnlabelled ? ONE_LABEL : label ** 3) +
    WEIGHTS.parameters * parameters +
    WEIGHTS.rareValues * (rare / (rare + 1)) +
    WEIGHTS.contacts * contacts +
    WEIGHTS.content * Number(a.content === b.content) +
    WEIGHTS.surroundings * sharedSurroundings(a, b) +
    (sameName && !untouched ? WEIGHTS.name : WEIGHTS.tie * Number(sameId));

  // That two steps are both inputs, or both scripts, says little, unless they are the only ones.
  const telling = x.kind === "task" && !x.node.generic;
  const alike = telling
    ? sole || rare > 0 || parameters > MOST || contacts > MOST
    : (sole && (label > 0 || x.kind === "data")) || (parameters > MOST && contacts > MOST);
  const enough =
    sameUuid ||
    sameName ||
    label >= SIMILAR_LABELS * INEXACT_LABEL ||
    a.content === b.content ||
    (sameOperation && alike);
  return { score, enough };
}

/** What the neighbours that are matched so far say. */
export function neighbourLikeness(a: Profile, b: Profile, partners: Partners): Likeness {
  const unused = b.ties.filter(({ other }) => partners.has(other));
  let pending = a.ties.filter(({ other }) => partners.has(other));
  let score = 0;
  let shared = 0;
  for (const samePorts of [true, false]) {
    pending = pending.filter(({ role, other, ports }) => {
      const partner = partners.get(other);
      const at = unused.findIndex(
        (tie) => tie.other === partner && tie.role === role && (!samePorts || tie.ports === ports),
      );
      if (at < 0) return true;
      unused.splice(at, 1);
      score += role === ROLES.parent ? WEIGHTS.parent : samePorts ? 1 : WEIGHTS.neighbour;
      if (role !== ROLES.parent) shared++;
      return false;
    });
  }
  const [x, y] = [a.step, b.step];
  if (shared === 0) return { score, enough: false };
  if (x.node.operation === y.node.operation || labelLikeness(x, y) > 0) return { score, enough: true };
  // Another operation replaces a step only if it sits in the same place.
  const most = shared > MOST * Math.max(a.contacts.length + x.children.length, b.contacts.length + y.children.length);
  return { score, enough: most && (shared > 1 || localId(x.node) === localId(y.node)) };
}

/** 0 for two steps without a label of their own that run the same thing, since their labels add nothing. */
function labelLikeness(a: Step, b: Step): number {
  if (a.node.operation === b.node.operation && (authorsLabel(a) ?? authorsLabel(b)) === undefined) return 0;
  if (a.node.label === b.node.label) return 1;
  const similarity = textSimilarity(normalised(a.node.label), normalised(b.node.label));
  return similarity >= RELATED_LABELS ? similarity * INEXACT_LABEL : 0;
}

function nearness(a: Step, b: Step): number {
  const [here, there] = [a.node.noise?.position, b.node.noise?.position];
  if (!here || !there || typeof here !== "object") return 1;
  let squares = 0;
  for (const axis in here) {
    const distance = Number((here as Fields)[axis]) - Number((there as Fields)[axis]);
    if (Number.isFinite(distance)) squares += distance ** 2;
  }
  return 1 / (1 + Math.sqrt(squares) / STEP_WIDTH);
}

function sharedSurroundings(a: Profile, b: Profile): number {
  let total = 0;
  for (let direction = 0; direction < a.surroundings.length; direction++) {
    let distance = 0;
    while (distance < RADIUS && a.surroundings[direction][distance] === b.surroundings[direction][distance]) distance++;
    total += Math.sqrt(distance / RADIUS);
  }
  return total;
}

/** The Jaccard index of two ascending lists. Two empty ones give 1. */
function overlap(a: Int32Array, b: Int32Array): number {
  const shared = sharedCount(a, b);
  return a.length + b.length === 0 ? 1 : shared / (a.length + b.length - shared);
}

/** Of two ascending lists. */
export function sharedCount(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const order = a[i] - b[j];
    if (order === 0) shared++;
    if (order <= 0) i++;
    if (order >= 0) j++;
  }
  return shared;
}
