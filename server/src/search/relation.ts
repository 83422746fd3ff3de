/** How a hit stands to the query, where more can be said than a score. */
export type Relation = "identical" | "other-annotations" | "other-settings" | "contains" | "contained-in";

/** What a full comparison of two workflows found. */
export type Sameness = "identical" | "annotations" | "settings" | "different";

/** The relation of two workflows that have the same steps and wiring. */
export const RELATION_OF_SAMENESS: Record<Sameness, Relation | undefined> = {
  identical: "identical",
  annotations: "other-annotations",
  settings: "other-settings",
  different: undefined,
};
