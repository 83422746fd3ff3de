import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { outcomesOfMutations } from "./leaves";
import { reading } from "./support";

/** What only marks the format or repeats what is said elsewhere, and so may change unreported. */
const UNREAD = [
  /\/(a_galaxy_workflow|format-version|class|content_id)$/,
  // Null in an input, which has no tool.
  /\/steps\/\d+\/(tool_id|tool_version)$/,
  /\/@(version|xmlns|role|encoding)$|\/(source|sink)\/@type$|\/(date|identification)$/,
];

/** Real Taverna files keep the annotations that newer ones have superseded. */
const SUPERSEDED = /\/annotationBean\/(text|@class)$/;

/** Of a sticky note, only the text counts. */
const NOTE_STYLE = /\/note\/parameters\/(?!content)/;

/** Places that mean something, and must never be taken for noise. */
const MEANINGFUL = /\/(parameters|post_job_actions|input_connections|connections|configBean|label|annotation)\b/;

function check(path: string, patterns = UNREAD) {
  const outcomes = [...outcomesOfMutations(path)];
  const placesOf = (wanted) => outcomes.filter(({ outcome }) => outcome === wanted).map(({ place }) => place);
  const unread = (place) => patterns.some((pattern) => pattern.test(place));
  expect(
    placesOf("missed").filter((place) => !unread(place)),
    path,
  ).toEqual([]);
  expect(
    placesOf("noise").filter((place) => MEANINGFUL.test(place) && !NOTE_STYLE.test(place) && !unread(place)),
    path,
  ).toEqual([]);
  expect(placesOf("reported"), path).not.toEqual([]);
}

test.each([
  "galaxy/chip-seq.ga",
  "galaxy/cut-and-run.gxwf.yml",
  "cwl/map-reads.cwl",
  "n8n/paper-alerts.json",
  "recipes/tomato-soup.workflow.json",
  "taverna/colour-pathways.t2flow",
])("each value of %s is reported or is noise", (file) => check(resolve("examples", file)));

describe.skipIf(!hasReferenceData || !process.env.FLOWKIN_EXHAUSTIVE)("real files", () => {
  test.each([
    "galaxy/galaxyproject+iwc",
    "format2/converted",
    "cwl/genome+analysis-workflows",
    "n8n",
    "taverna/dgarijo+ResearchObjects",
    "recipes",
  ])(
    "each value in %s is reported or is noise",
    (set) => {
      const folder = referencePath("corpus", set);
      const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
        .map((name) => join(folder, name))
        .filter((path) => statSync(path).isFile() && statSync(path).size < 30_000 && reading(path)?.workflow)
        .sort();
      expect(files).not.toEqual([]);
      files
        .filter((_, place) => place % Math.ceil(files.length / 8) === 0)
        .forEach((path) => check(path, [...UNREAD, SUPERSEDED]));
    },
    600_000,
  );
});
