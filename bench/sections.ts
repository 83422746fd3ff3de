import { commandLineSection, commandMeasuresSection, startSection } from "./command-line";
import { diff } from "./diff";
import { duplicatesSection } from "./duplicates";
import { activationSection } from "./editor";
import { findSection } from "./find";
import { firstPaint } from "./first-paint";
import type { Section } from "./harness";
import { indexingSection, restartSection } from "./indexing";
import { layersSection } from "./layers";
import { rankingSection } from "./ranking";
import { featureWeightsSection, macFacSection } from "./mac-fac";
import { matching } from "./matching";
import { reading } from "./reading";
import { millionSection, scalingSection } from "./scaling";
import { searchSection } from "./search";
import { figure9Section, largestPairsSection, structureSection } from "./structure";
import { serverAtScale, serverEndurance, serverFeatures, serverMeasures, serverResponsiveness } from "./server";

/** In the order in which they run. */
export const SECTIONS: Section[] = [
  startSection,
  indexingSection,
  reading,
  restartSection,
  layersSection,
  searchSection,
  macFacSection,
  structureSection,
  largestPairsSection,
  figure9Section,
  rankingSection,
  findSection,
  duplicatesSection,
  diff,
  matching,
  scalingSection,
  commandLineSection,
  commandMeasuresSection,
  activationSection,
  firstPaint,
  serverResponsiveness,
  serverFeatures,
  serverAtScale,
  serverMeasures,
  serverEndurance,
  featureWeightsSection,
  millionSection,
];
