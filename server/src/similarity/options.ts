/** How two workflows are scored. The command line's options and the editor's settings have these names. */
export interface MeasureOptions {
  /** A measure's name, or several joined by `+` for their mean. */
  measure: string;
  scheme: Scheme;
  projection: boolean;
  sameType: boolean;
  /** The share of layers that may go unmatched without a penalty. 1 means no penalty. */
  mismatchAllowance: number;
  /** For `features`. Those left out keep their default. */
  featureWeights: Partial<Record<Feature, number>>;
}

export const SCHEMES = ["label", "operation", "uniform", "weighted"] as const;
export type Scheme = (typeof SCHEMES)[number];

export const FEATURES = [
  "data",
  "tasks",
  "dataCount",
  "taskCount",
  "controlCount",
  "dataEdges",
  "controlEdges",
] as const;
export type Feature = (typeof FEATURES)[number];

export const DEFAULT_MEASURE_OPTIONS: MeasureOptions = {
  measure: "blend",
  scheme: "label",
  projection: false,
  sameType: false,
  mismatchAllowance: 1,
  featureWeights: {},
};

/** Whether entries must be made with their tasks' attributes. */
export function needsAttributes(scheme: Scheme): boolean {
  return scheme === "uniform" || scheme === "weighted";
}
