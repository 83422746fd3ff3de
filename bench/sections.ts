import type { Section } from "./harness";

/** In the order in which they run. */
export const SECTIONS: Section[] = [];
