import type { Section } from "./harness";
import { reading } from "./reading";

/** In the order in which they run. */
export const SECTIONS: Section[] = [reading];
