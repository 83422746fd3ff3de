import { diffArrays } from "diff";
import type { Fields, Value } from "../workflow/model";
import { compareTexts } from "../workflow/words";
import { secrecyWithin, stricter, type Secrecy } from "./masking";

/** One place at which two values differ. It is not masked yet. */
export interface Difference {
  /** Keys and list positions. A position is that in the second list, unless the item was removed. */
  path: (string | number)[];
  before?: Value;
  after?: Value;
  secrecy: Secrecy;
}

/** Aligning costs the square of the edits. Past this many, items are compared by their position. */
const MAX_LIST_EDITS = 1_000;

export function differences(before: Value | undefined, after: Value | undefined, secrecy: Secrecy): Difference[] {
  const found: Difference[] = [];
  const visit = (difference: Difference): void => {
    const { path, before, after, secrecy } = difference;
    const descend = (a: Extract<Value, object>, b: typeof a, keyA?: string | number, keyB?: string | number): void => {
      const [itemA, itemB] = [itemOf(a, keyA), itemOf(b, keyB)];
      if (equal(itemA, itemB)) return;
      const key = (keyB ?? keyA) as string | number;
      const within = stricter(secrecyWithin(secrecy, a, keyA ?? key), secrecyWithin(secrecy, b, key));
      visit({ path: [...path, key], before: itemA, after: itemB, secrecy: within });
    };
    if (Array.isArray(before) && Array.isArray(after)) {
      for (const [a, b] of alignedItems(before, after)) descend(before, after, a, b);
    } else if (isFields(before) && isFields(after)) {
      const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
      for (const key of [...keys].sort(compareTexts)) descend(before, after, key, key);
    } else found.push(difference);
  };
  if (!equal(before, after)) visit({ path: [], before, after, secrecy });
  return found;
}

/** The order of keys does not count. */
export function equal(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => equal(item, b[at]));
  if (!isFields(a) || !isFields(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]));
}

export function isFields(value: Value | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Taverna's keys are Java classes, whose packages would bury a path. */
export function withoutPackage(key: string): string {
  return key.replace(/^(?:[a-z][a-z\d_]*\.){2,}(?=[A-Z][a-z\d]*[A-Z]\w*$)/, "");
}

function itemOf(container: Extract<Value, object>, key: string | number | undefined): Value | undefined {
  return key !== undefined && Object.hasOwn(container, key) ? (container as Fields)[key] : undefined;
}

/** The positions of the items that differ, so that an inserted item does not change all those after it. */
function alignedItems(before: Value[], after: Value[]): [a?: number, b?: number][] {
  const runs = diffArrays(before, after, { comparator: equal, maxEditLength: MAX_LIST_EDITS }) ?? [];
  const pairs: [a?: number, b?: number][] = [];
  let [a, b, endA, endB] = [0, 0, 0, 0];
  const pairUp = (): void => {
    while (a < endA || b < endB) pairs.push([a < endA ? a++ : undefined, b < endB ? b++ : undefined]);
  };
  for (const { added, removed, count } of runs) {
    if (removed) endA += count;
    else if (added) endB += count;
    else {
      pairUp();
      a = endA += count;
      b = endB += count;
    }
  }
  [endA, endB] = [before.length, after.length];
  pairUp();
  // One edit among equal items can come out as a removal here and an addition there.
  const inPlace =
    before.length === after.length ? before.flatMap((item, at) => (equal(item, after[at]) ? [] : at)) : [];
  return inPlace.length > 0 && inPlace.length <= pairs.length ? inPlace.map((at) => [at, at]) : pairs;
}
