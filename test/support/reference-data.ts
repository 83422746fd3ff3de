import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";

/** Real workflows and expected values. They are other people's work, so they live outside the project. */
export const REFERENCE_DATA = resolve(process.env.FLOWKIN_REFERENCE_DATA ?? "../shared");
export const hasReferenceData = existsSync(join(REFERENCE_DATA, "expected"));

export const referencePath = (...parts: string[]) => join(REFERENCE_DATA, ...parts);

export function referenceLines(file: string) {
  const bytes = readFileSync(referencePath(file));
  return (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trimEnd().split("\n");
}

/** The rows of a tab-separated file, without its header. */
export const referenceRows = (file: string) =>
  referenceLines(file)
    .slice(1)
    .map((line) => line.split("\t"));
