import type { Entry } from "../workflow/entry";
import { FlowkinError } from "../workflow/model";
import { normalised } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import type { Collection } from "./collection";
import { filledLists } from "./lists";
import { Numbering } from "./numbering";
import type { TaskScheme } from "./schemes";
import { textSimilarity } from "./text";
import { textTable } from "./texts";

/** The label comes first, since every task has one. The weights are those of `weighted`; `uniform` has ones. */
const ATTRIBUTES = [
  { name: "label", weight: 4, asText: true },
  { name: "operation", weight: 4, asText: false },
  { name: "type", weight: 1, asText: false },
  { name: "authority", weight: 2, asText: false },
  { name: "serviceName", weight: 3, asText: false },
  { name: "serviceUri", weight: 4, asText: false },
  { name: "description", weight: 1, asText: true },
  { name: "script", weight: 4, asText: true },
] as const;

/** Cells of edit-distance tables for one pair of workflows: about a second. */
const MAX_TEXT_CELLS = 3e9;

/** A task's values in the order of `ATTRIBUTES`, normalised where they compare as text. Empty where it has none. */
type Profile = string[];

/** The schemes `uniform` and `weighted`: the mean over the attributes that at least one side has. */
export function* attributeScheme(collection: Collection, weighted: boolean): Work<TaskScheme> {
  const weights = ATTRIBUTES.map(({ weight }) => (weighted ? weight : 1));
  const labels = yield* textTable(collection, "labels");
  const values = new Numbering<string>();
  const distinct = new Numbering<string>();
  const profiles: Profile[] = [];
  const labelNumbers: number[] = [];

  function similarity(a: Profile, b: Profile, ofLabels: number, ofTexts: (a: string, b: string) => number): number {
    let sum = weights[0] * ofLabels;
    let total = weights[0];
    for (let index = 1; index < a.length; index++) {
      if (a[index] === "" && b[index] === "") continue;
      total += weights[index];
      if (a[index] === b[index]) sum += weights[index];
      else if (ATTRIBUTES[index].asText && a[index] && b[index]) sum += weights[index] * ofTexts(a[index], b[index]);
    }
    return sum / total;
  }

  const keys = yield* filledLists(
    collection.entries,
    ({ taskCount }) => taskCount,
    (entry, task, place) => {
      const profile = profileOf(entry, task);
      const key = distinct.add(profile.map((value) => values.add(value)).join());
      profiles[key] ??= profile;
      labelNumbers[key] = labels.ofEntry.items[place];
      return key;
    },
  );
  return {
    keys,
    keyCount: profiles.length,
    *ceilings(query, task) {
      const profile = profileOf(query, task);
      const ofLabels = yield* labels.vocabulary.row(query.labels[task]);
      const row = new Float64Array(profiles.length);
      yield* inChunks(row.length, 8192, (from, to) => {
        for (let key = from; key < to; key++)
          row[key] = similarity(profile, profiles[key], ofLabels[labelNumbers[key]], lengthCeiling);
      });
      return row;
    },
    refiner(query) {
      const rows = profilesOf(query);
      const ofWholeTexts = remembered(textSimilarity);
      return function* (candidate, matrix): Work<boolean> {
        const columns = profilesOf(candidate);
        // Past the limit, every text is compared by the same share of its beginning.
        const share = Math.sqrt(MAX_TEXT_CELLS / (distinctTextLength(rows) * distinctTextLength(columns)));
        const start = (text: string): string => text.slice(0, Math.ceil(text.length * share));
        const ofTexts = share >= 1 ? ofWholeTexts : remembered((a, b) => textSimilarity(start(a), start(b)));
        let cell = 0;
        for (const a of rows) {
          for (const b of columns) {
            if (matrix[cell] > 0)
              matrix[cell] = Math.min(matrix[cell], similarity(a, b, textSimilarity(a[0], b[0]), ofTexts));
            cell++;
            yield;
          }
        }
        return share >= 1;
      };
    },
  };
}

/** The difference in length has to be inserted, at the least. */
function lengthCeiling(a: string, b: string): number {
  return Math.min(a.length, b.length) / Math.max(a.length, b.length);
}

function profileOf(entry: Entry, task: number): Profile {
  if (!entry.attributes) throw new FlowkinError("This scheme needs a workspace that was made with `withAttributes`.");
  const all = { label: entry.labels[task], operation: entry.operations[task], ...entry.attributes[task] };
  return ATTRIBUTES.map(({ name, asText }) => (asText ? normalised(all[name] ?? "") : (all[name] ?? "")));
}

function profilesOf(entry: Entry): Profile[] {
  return Array.from({ length: entry.taskCount }, (_, task) => profileOf(entry, task));
}

function distinctTextLength(profiles: Profile[]): number {
  const texts = new Set(
    profiles.flatMap((profile) => profile.filter((_, index) => index > 0 && ATTRIBUTES[index].asText)),
  );
  return [...texts].reduce((sum, text) => sum + text.length, 0);
}

function remembered(compare: (a: string, b: string) => number): (a: string, b: string) => number {
  const known = new Map<string, Map<string, number>>();
  return (a, b) => {
    const row = known.get(a) ?? new Map<string, number>();
    const value = row.get(b) ?? compare(a, b);
    known.set(a, row.set(b, value));
    return value;
  };
}
