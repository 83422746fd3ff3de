/** The largest real workflow has 437 steps. Measures build matrices of tasks by tasks, and a link holds 14 bits. */
export const MAX_NODES = 5_000;

/** Real workflows average under 2 edges a node, but a control edge between subworkflows joins all their tasks. */
export const MAX_EDGES = 50_000;

/** The deepest real workflow has 6 levels. Each level copies all that is below it. */
export const MAX_SUBWORKFLOW_DEPTH = 32;

/** Ids, labels, operations and titles. They are compared by edit distance, which is quadratic. */
export const MAX_NAME_LENGTH = 1_000;

/** Each use of a subworkflow repeats its descriptions and scripts, and their words are indexed every time. */
export const MAX_INLINED_CHARACTERS = 16_000_000;

/** Not `toLocaleString`, whose first call takes longer than a small diff. */
export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
