import type { Entry } from "../workflow/entry";
import { FlowkinError } from "../workflow/model";
import type { Work } from "../workflow/work";
import { tags, words } from "./annotations";
import { blend } from "./blend/blend";
import { coverage } from "./blend/structure";
import { Collection } from "./collection";
import { edits } from "./edits";
import { ensembleOf } from "./ensemble";
import { features } from "./features";
import { graph } from "./graph";
import { layers } from "./layers";
import {
  roundedScore,
  type Alignment,
  type Evidence,
  type Explanation,
  type Measure,
  type Scorer,
  type ScorerFactory,
} from "./measure";
import { modules } from "./modules";
import type { MeasureOptions } from "./options";
import { paths } from "./paths";
import { projected, projectedCollection } from "./projection";

export const MEASURES: Record<string, Measure> = {
  blend,
  coverage,
  layers,
  modules,
  words,
  tags,
  paths,
  edits,
  graph,
  features,
};

/** A measure by its name, or the ensemble of several that are joined by `+`. */
export function measureNamed(names: string): Measure {
  const members = names.split("+").map((spaced) => {
    const name = spaced.trim();
    if (Object.hasOwn(MEASURES, name)) return { name, measure: MEASURES[name] };
    throw new FlowkinError(
      `There is no measure "${name}". Use ${Object.keys(MEASURES).join(", ")}, or several joined by "+".`,
    );
  });
  return members.length === 1 ? members[0].measure : ensembleOf(members);
}

export function* prepareMeasure(collection: Collection, options: MeasureOptions): Work<ScorerFactory> {
  const measure = measureNamed(options.measure);
  if (!options.projection) return yield* measure.prepare(collection, options);
  const scorerFor = yield* measure.prepare(yield* projectedCollection(collection), options);
  return (query) => scorerFor(projected(query));
}

/** Scores one pair as a search of `background` would. Without one, the pair itself says what is rare. */
export function* explainPair(a: Entry, b: Entry, options: MeasureOptions, background?: Collection): Work<Explanation> {
  const collection = new Collection([b], background ?? new Collection([a, b]));
  const scorerOf = function* (measure: string): Work<Scorer> {
    return yield* (yield* prepareMeasure(collection, { ...options, measure }))(a);
  };
  const evidenceOf = function* (scorer: Scorer): Work<Evidence> {
    return scorer.explain ? yield* scorer.explain(0) : {};
  };
  const scorer = yield* scorerOf(options.measure);
  const { score, proven } = yield* scorer.score(0, 0);
  const evidence = yield* evidenceOf(scorer);
  const alignment = evidence.alignment ?? ((yield* evidenceOf(yield* scorerOf("layers"))).alignment as Alignment);
  const parts = (evidence.parts ?? [{ name: options.measure, score, weight: 1 }]).map((part) => ({
    ...part,
    score: roundedScore(part.score),
  }));
  return { ...evidence, measure: options.measure, score: roundedScore(score), proven, alignment, parts };
}
