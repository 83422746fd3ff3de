import { DEFAULT_MEASURE_OPTIONS, FEATURES, SCHEMES, type MeasureOptions } from "../similarity/options";
import { FlowkinError } from "../workflow/model";

export interface SearchOptions extends MeasureOptions {
  top: number;
  /** Score every candidate and use no bounds. The answer is the same. */
  scan: boolean;
  /** Two-stage retrieval: only the best under this measure are ranked. It can lose results. */
  filter?: string;
  /** How many pass the filter: a count such as `24`, or a share such as `12%`. */
  filterSize: string;
  /** Whether embedded subworkflows can be hits. */
  subworkflows: boolean;
}

export const DEFAULT_SEARCH_OPTIONS: SearchOptions = {
  ...DEFAULT_MEASURE_OPTIONS,
  top: 10,
  scan: false,
  filterSize: "12%",
  subworkflows: true,
};

/** Fills in the defaults, and refuses values that settings or a caller may have got wrong. */
export function searchOptions(given: Partial<SearchOptions> = {}): SearchOptions {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const options: SearchOptions = { ...DEFAULT_SEARCH_OPTIONS, ...Object.fromEntries(defined) };
  const { top, scheme, mismatchAllowance, featureWeights } = options;
  demand(
    top === Infinity || (Number.isInteger(top) && top > 0),
    `The number of hits must be a whole number above 0, not ${top}.`,
  );
  demand(SCHEMES.includes(scheme), `There is no scheme "${scheme}". Use ${SCHEMES.join(", ")}.`);
  demand(
    mismatchAllowance >= 0 && mismatchAllowance <= 1,
    `The mismatch allowance must be from 0 to 1, not ${mismatchAllowance}.`,
  );
  for (const [feature, weight] of Object.entries(featureWeights)) {
    demand(
      FEATURES.some((known) => known === feature),
      `There is no feature "${feature}". Use ${FEATURES.join(", ")}.`,
    );
    demand(
      Number.isFinite(weight) && weight >= 0,
      `The weight of "${feature}" must be a number from 0 up, not ${weight}.`,
    );
  }
  if (options.filter) filterCount(options.filterSize, 1);
  return options;
}

/** How many of `candidates` pass a filter of this size. */
export function filterCount(filterSize: string, candidates: number): number {
  const [, count, percentage] = /^\s*(?:(\d+)|(\d*\.?\d+)\s*%)\s*$/.exec(filterSize) ?? [];
  demand(
    Number(count) > 0 || (Number(percentage) > 0 && Number(percentage) <= 100),
    `The filter size must be a count such as 24 or a share such as 12%, not "${filterSize}".`,
  );
  return count ? Number(count) : Math.ceil((Number(percentage) * candidates) / 100 - 1e-9);
}

function demand(condition: boolean, message: string): void {
  if (!condition) throw new FlowkinError(message);
}
