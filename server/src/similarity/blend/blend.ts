import type { Entry } from "../../workflow/entry";
import { inChunks } from "../../workflow/work";
import type { Collection } from "../collection";
import { VALUES_PER_CHUNK } from "../lists";
import type { Measure, Scorer } from "../measure";
import { reaching } from "./prefix-filter";
import { weightedLayers } from "./structure";
import { cosine, cosines, isEmpty, wordSpaces, type Probe, type WordSpaces } from "./vectors";

/**
 * The default ranking: a weighted mean of a layer alignment, the likeness of the annotations, and that of all words.
 * Annotations count only where both workflows have some, so that lacking them is no fault.
 */
export const blend: Measure = {
  *prepare(collection, options) {
    const words = yield* wordSpaces(collection);
    const structureFor = yield* weightedLayers.prepare(collection, options);
    const contents = yield* collection.derived("blend contents", function* () {
      const { annotations, steps } = words.spaces;
      return Uint8Array.from(collection.entries, (entry, at) =>
        contentOf(entry, isEmpty(annotations, at), isEmpty(steps, at)),
      );
    });
    return function* (query) {
      return scorerOf(query, words, (yield* structureFor(query)) as Required<Scorer>, contents, collection);
    };
  },
};

const WEIGHTS = { steps: 2, annotations: 3, words: 4 };

/** What a workflow has, as bits. */
const [TASKS, ANNOTATIONS, STEP_WORDS] = [1, 2, 4];
const ALL_CONTENTS = [0, 1, 2, 3, 4, 5, 6, 7];

function contentOf(entry: Entry, noAnnotations: boolean, noStepWords: boolean): number {
  return (entry.taskCount > 0 ? TASKS : 0) | (noAnnotations ? 0 : ANNOTATIONS) | (noStepWords ? 0 : STEP_WORDS);
}

/** The parts' shares for a pair. A part of which neither side has anything is left out too, so that a copy scores 1. */
function sharesOf(a: number, b: number): typeof WEIGHTS {
  const steps = (a | b) & TASKS ? WEIGHTS.steps : 0;
  const annotations = a & b & ANNOTATIONS ? WEIGHTS.annotations : 0;
  const words = annotations > 0 || (a | b) & STEP_WORDS ? WEIGHTS.words : 0;
  const total = steps + annotations + words || 1;
  return { steps: steps / total, annotations: annotations / total, words: words / total };
}

function scorerOf(
  query: Entry,
  words: WordSpaces,
  structure: Required<Scorer>,
  contents: Uint8Array,
  { entries }: Collection,
): Scorer {
  const probes = words.probes(query);
  const content = contentOf(query, probes.annotations.empty, probes.steps.empty);
  const sharesByContent = ALL_CONTENTS.map((other) => sharesOf(content, other));
  const wordProbe = (shares: typeof WEIGHTS): Probe => (shares.annotations > 0 ? probes.all : probes.steps);

  return {
    *bounds() {
      const bounds = yield* structure.bounds();
      const ofSteps = yield* cosines(probes.steps);
      const ofAnnotations = probes.annotations.empty ? ofSteps : yield* cosines(probes.annotations);
      const ofAll = probes.all.empty ? ofSteps : yield* cosines(probes.all);
      yield* inChunks(entries.length, VALUES_PER_CHUNK, (from, to) => {
        for (let at = from; at < to; at++) {
          const shares = sharesByContent[contents[at]];
          const ofWords = shares.annotations > 0 ? ofAll[at] : ofSteps[at];
          bounds[at] = shares.steps * bounds[at] + shares.annotations * ofAnnotations[at] + shares.words * ofWords;
        }
      });
      return bounds;
    },
    shortlist(floor, end) {
      // Even if the steps score 1, the parts that go by words must make up the rest, so one of them reaches their mean.
      const neededOf = ({ steps }: typeof WEIGHTS): number => (floor - steps) / (1 - steps);
      const [plain, annotated] = [TASKS, TASKS | ANNOTATIONS].map((other) => neededOf(sharesByContent[other]));
      if (probes.steps.empty || plain <= 0) return undefined;
      const bothAnnotated = (candidate: number): boolean => (content & contents[candidate] & ANNOTATIONS) > 0;
      return [
        ...reaching(probes.steps, plain, end, (candidate) => !bothAnnotated(candidate)),
        ...new Set([probes.all, probes.annotations].flatMap((probe) => reaching(probe, annotated, end, bothAnnotated))),
      ];
    },
    *score(candidate, floor) {
      const shares = sharesByContent[contents[candidate]];
      const ofText =
        shares.annotations * cosine(probes.annotations, candidate) +
        shares.words * cosine(wordProbe(shares), candidate);
      if (shares.steps === 0 || ofText + shares.steps < floor) return { score: ofText + shares.steps, proven: true };
      const needed = (floor - ofText) / shares.steps;
      const { score, proven } = yield* structure.score(candidate, needed);
      return { score: score < needed ? -Infinity : ofText + shares.steps * score, proven };
    },
    *explain(candidate) {
      const shares = sharesByContent[contents[candidate]];
      const parts = [
        { name: "steps", score: (yield* structure.score(candidate, 0)).score, weight: shares.steps },
        { name: "annotations", score: cosine(probes.annotations, candidate), weight: shares.annotations },
        { name: "words", score: cosine(wordProbe(shares), candidate), weight: shares.words },
      ];
      return { ...(yield* structure.explain(candidate)), parts: parts.filter(({ weight }) => weight > 0) };
    },
  };
}
