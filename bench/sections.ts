import { commandLineSection, startSection } from "./command-line";
import { diff } from "./diff";
import { duplicatesSection } from "./duplicates";
import { activationSection } from "./editor";
import { findSection } from "./find";
import { firstPaint } from "./first-paint";
import type { Section } from "./harness";
import { indexingSection, restartSection } from "./indexing";
import { layersSection } from "./layers";
import { rankingSection } from "./ranking";
import { reading } from "./reading";
import { millionSection, scalingSection } from "./scaling";
import { searchSection } from "./search";
import { serverAtScale, serverEndurance, serverFeatures, serverMeasures, serverResponsiveness } from "./server";

/** In the order in which they run. */
export const SECTIONS: Section[] = [
  startSection,
  indexingSection,
  reading,
  restartSection,
  layersSection,
  searchSection,
  rankingSection,
  findSection,
  duplicatesSection,
  diff,
  scalingSection,
  commandLineSection,
  activationSection,
  firstPaint,
  serverResponsiveness,
  serverFeatures,
  serverAtScale,
  serverMeasures,
  serverEndurance,
  millionSection,
];
