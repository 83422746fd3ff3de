import { textSimilarity } from "../similarity/text";
import { normalised } from "../workflow/words";
import { authorsLabel, localId, type Partners, type Step } from "./graph";
import { RADIUS, ROLES, type Profile } from "./profiles";

/** What the signs that two steps are one add up to, and whether they are enough to say so. */
export interface Likeness {
  score: number;
  enough: boolean;
}

/** What each sign is worth, in connections that stay as they were. */
const WEIGHTS = {
  uuid: 4,
  /** A step seldom leaves its subworkflow, and copies of one subworkflow differ in nothing else. */
  parent: 3,
  operation: 2,
  label: 2,
  /** Times the share of parameters that are equal. */
  parameters: 1.5,
  /** The same neighbour through other ports. */
  neighbour: 0.6,
  /** Times the share of connections that look the same, whether or not their other ends are matched yet. */
  contacts: 0.6,
  content: 0.5,
  /** For each direction, if all is equal as far as can be seen. */
  surroundings: 0.4,
  /** An id that is a name. A number only breaks ties. */
  name: 0.3,
  number: 1e-6,
};

/** Labels that are less alike than this share letters by chance. */
const RELATED_LABELS = 0.6;
/** Labels, parameters or neighbours that agree this far need no other sign. */
const SIMILAR_LABELS = 0.8;
const MOST = 0.6;

/** What can be said before any step is matched. `sole`: neither side has another step with this operation. */
export function ownLikeness(a: Profile, b: Profile, sole: boolean): Likeness {
  const [x, y] = [a.step, b.step];
  const sameOperation = x.node.operation === y.node.operation;
  const sameUuid = x.node.uuid !== undefined && x.node.uuid === y.node.uuid;
  const sameId = localId(x) === localId(y);
  const sameName = sameId && !/^\d+$/.test(localId(x));
  const label = labelLikeness(x, y);
  const parameters = overlap(a.leaves, b.leaves);
  const contacts = overlap(a.contacts, b.contacts);
  const score =
    WEIGHTS.uuid * Number(sameUuid) +
    WEIGHTS.parent * Number(!x.parent && !y.parent) +
    WEIGHTS.operation * Number(sameOperation) +
    WEIGHTS.label * label ** 3 +
    WEIGHTS.parameters * parameters +
    WEIGHTS.contacts * contacts +
    WEIGHTS.content * Number(a.content === b.content) +
    WEIGHTS.surroundings * sharedSurroundings(a, b) +
    (sameName ? WEIGHTS.name : WEIGHTS.number * Number(sameId));

  // That two steps are both inputs, or both scripts, says little.
  const telling = x.kind === "task" && !x.node.generic;
  const alike = telling ? sole || parameters > MOST || contacts > MOST : parameters > MOST && contacts > MOST;
  const enough = sameUuid || sameName || label >= SIMILAR_LABELS || a.content === b.content || (sameOperation && alike);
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
  return { score, enough: most && (shared > 1 || localId(x) === localId(y)) };
}

/** 0 for two steps without a label of their own that run the same thing, since their labels add nothing. */
function labelLikeness(a: Step, b: Step): number {
  if (a.node.operation === b.node.operation && (authorsLabel(a) ?? authorsLabel(b)) === undefined) return 0;
  if (a.node.label === b.node.label) return 1;
  const similarity = textSimilarity(normalised(a.node.label), normalised(b.node.label));
  // "Sample 1" is much like "Sample 2", and still another step.
  return similarity >= RELATED_LABELS ? Math.min(similarity, SIMILAR_LABELS) : 0;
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
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const order = a[i] - b[j];
    if (order === 0) shared++;
    if (order <= 0) i++;
    if (order >= 0) j++;
  }
  return a.length + b.length === 0 ? 1 : shared / (a.length + b.length - shared);
}
