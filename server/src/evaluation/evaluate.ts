import { filterCount, type SearchOptions } from "../search/options";
import { prepareSearch } from "../search/search";
import { topK, type Ranking } from "../search/top-k";
import type { Collection } from "../similarity/collection";
import { prepareMeasure } from "../similarity/measures";
import type { Work } from "../workflow/work";
import type { Truth } from "./judgements";
import {
  agreement,
  averagePrecision,
  deviationOf,
  meanOf,
  precisionAt,
  retrievalError,
  tiesOf,
  type Tie,
} from "./metrics";

export interface Experiment {
  /** Of files only. */
  collection: Collection;
  truths: Truth[];
  /** The lowest rating that counts as relevant. */
  relevance: number;
  /** Whether a rated query is run against the whole collection, or only against its rated candidates. */
  searchesAll: boolean;
  /** For the retrieval error, if there is a filter. */
  filterSizes: string[];
}

/** Means over the queries. A figure is null if the judgements cannot give it. */
export interface Evaluation {
  measure: string;
  queries: number;
  map: number | null;
  /** At 1, 2 and so on. */
  precision: number[] | null;
  /** The share of the top hits that have a rating, where unrated workflows were searched too. */
  rated: number | null;
  correctness: number | null;
  correctnessDeviation: number | null;
  completeness: number | null;
  retrievalError: FilterLoss[] | null;
  /** False if a work limit left any score unproven. */
  proven: boolean;
}

export interface FilterLoss {
  filterSize: string;
  passed: number;
  error: number;
}

export function* evaluate(experiment: Experiment, options: SearchOptions, onQuery?: () => void): Work<Evaluation> {
  const rank = yield* rankerFor(experiment, options);
  const losses = options.filter ? yield* lossMeter(experiment, options) : undefined;
  const places = Math.min(options.top, experiment.collection.entries.length - 1);
  const results: QueryResult[] = [];
  const errors: number[][] = [];
  let proven = true;
  for (const truth of experiment.truths) {
    const ranking = yield* rank(truth);
    results.push(resultOf(truth, ranking, experiment, places));
    const loss = losses && (yield* losses(truth.query));
    if (loss) errors.push(loss.errors);
    proven &&= ranking.proven && (loss?.proven ?? true);
    onQuery?.();
  }

  const precisions = results.flatMap(({ precision }) => (precision ? [precision] : []));
  const meanAt = (rows: number[][], place: number): number => meanOf(rows.map((row) => row[place])) as number;
  const correctness = results.map((result) => result.correctness);
  return {
    measure: options.measure,
    queries: results.length,
    map: meanOf(results.map((result) => result.averagePrecision)),
    precision: precisions[0]?.map((_, place) => meanAt(precisions, place)) ?? null,
    rated: meanOf(results.map((result) => result.rated)),
    correctness: meanOf(correctness),
    correctnessDeviation: deviationOf(correctness),
    completeness: meanOf(results.map((result) => result.completeness)),
    retrievalError: losses
      ? experiment.filterSizes
          .map((filterSize, place) => ({
            filterSize,
            passed: passedBy(filterSize, experiment.collection),
            error: meanAt(errors, place),
          }))
          .sort((a, b) => a.passed - b.passed)
      : null,
    proven,
  };
}

/** A query never finds itself. */
function passedBy(filterSize: string, { entries }: Collection): number {
  return Math.min(entries.length - 1, filterCount(filterSize, entries.length));
}

interface QueryResult {
  averagePrecision?: number;
  precision?: number[];
  rated?: number;
  correctness?: number;
  completeness?: number;
}

/** Ranks all of a query's candidates, or those that pass the filter. */
function* rankerFor(
  { collection, searchesAll }: Experiment,
  options: SearchOptions,
): Work<(truth: Truth) => Work<Ranking>> {
  const { entries } = collection;
  const search = yield* prepareSearch(collection, { ...options, top: Infinity, scan: true });
  const scorerFor = yield* prepareMeasure(collection, options);
  return function* ({ query, fellows, ratings, ranks }) {
    if (options.filter || fellows || (ratings && searchesAll)) return yield* search(entries[query]);
    const candidates = Int32Array.from(new Set([...(ratings?.keys() ?? []), ...(ranks?.keys() ?? [])]));
    return yield* topK(yield* scorerFor(entries[query]), entries, { top: Infinity, candidates });
  };
}

function resultOf(
  { fellows, ratings, ranks }: Truth,
  { ranked }: Ranking,
  experiment: Experiment,
  places: number,
): QueryResult {
  const { relevance, searchesAll } = experiment;
  const scores = new Map(ranked.map(({ candidate, score }) => [candidate, score]));
  // What a filter has dropped ties for the last place.
  const judged = [...(ranks ?? ratings ?? [])].map(([candidate, value]) => ({
    judged: ranks ? -value : value,
    score: scores.get(candidate) ?? -1,
  }));
  const result: QueryResult = agreement(judged);

  const relevant =
    fellows ??
    (ratings && new Set([...ratings].flatMap(([candidate, rating]) => (rating >= relevance ? candidate : []))));
  if (!relevant || fellows?.size === 0) return result;
  const hits = ratings && !searchesAll ? ranked.filter(({ candidate }) => ratings.has(candidate)) : ranked;
  const tiesAmong = (wanted: { has(candidate: number): boolean }): Tie[] =>
    tiesOf(hits.map(({ candidate, score }) => ({ score, relevant: wanted.has(candidate) })));
  const ties = tiesAmong(relevant);
  result.precision = Array.from({ length: places }, (_, place) => precisionAt(ties, place + 1));
  if (relevant.size > 0) result.averagePrecision = averagePrecision(ties, relevant.size);
  if (ratings && searchesAll) result.rated = precisionAt(tiesAmong(ratings), places);
  return result;
}

/** For a query, the retrieval error at each filter size: real searches, against one without the filter. */
function* lossMeter(
  { collection, filterSizes }: Experiment,
  options: SearchOptions,
): Work<(query: number) => Work<{ errors: number[]; proven: boolean }>> {
  const exact = yield* prepareSearch(collection, { ...options, filter: undefined });
  const filtered: (typeof exact)[] = [];
  for (const filterSize of filterSizes) filtered.push(yield* prepareSearch(collection, { ...options, filterSize }));
  return function* (query) {
    const rankings: Ranking[] = [];
    for (const search of [exact, ...filtered]) rankings.push(yield* search(collection.entries[query]));
    const [truth, ...found] = rankings.map(({ ranked }) => ranked.map(({ score }) => score));
    return {
      errors: found.map((scores) => retrievalError(truth, scores)),
      proven: rankings.every(({ proven }) => proven),
    };
  };
}
