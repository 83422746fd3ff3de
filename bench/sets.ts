import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hasReferenceData, REFERENCE_DATA, referenceLines, referencePath } from "../test/support/reference-data";
import { generatedWorkflows, type PlainWorkflow } from "./generator";
import { Skipped } from "./harness";

/** A path in the reference data. Without that data, the section is skipped. */
export function reference(...parts: string[]): string {
  if (hasReferenceData) return referencePath(...parts);
  throw new Skipped(`there is no reference data in ${REFERENCE_DATA}. FLOWKIN_REFERENCE_DATA names its folder.`);
}

/** A folder with line N of a scale set as `N.workflow.json`. Read only: later runs use it too. */
export function scaleSet(name: "galaxy" | "recipes" | "recipe-queries"): string {
  const lines = scaleLines(name);
  return keptFolder(name, lines, (folder) =>
    lines.forEach((line, number) => writeFileSync(join(folder, `${number}.workflow.json`), `${line}\n`)),
  );
}

/** A folder of generated workflows, a thousand to a subfolder. Read only: later runs use it too. */
export function generatedSet(count: number): string {
  const first = [...generatedTexts(Math.min(count, FILES_PER_FOLDER))];
  return keptFolder(`generated-${count}`, first, (folder) => {
    let number = 0;
    for (const text of generatedTexts(count)) {
      const subfolder = join(folder, String(Math.floor(number / FILES_PER_FOLDER)));
      if (number % FILES_PER_FOLDER === 0) mkdirSync(subfolder);
      writeFileSync(join(subfolder, `${number++}.workflow.json`), text);
    }
  });
}

export function* generatedTexts(count: number): Generator<string> {
  const real = [...new Set(scaleLines("galaxy"))].map((line): PlainWorkflow => JSON.parse(line));
  const workflows = generatedWorkflows(real, COLLECTION_SEED);
  for (let number = 0; number < count; number++) yield `${JSON.stringify(workflows.next().value)}\n`;
}

/** For each workflow its revisions, oldest first, as paths within the reference data. */
export function revisionHistories(): string[][] {
  return readdirSync(reference("revisions")).map((name) =>
    readdirSync(reference("revisions", name))
      .sort()
      .map((file) => `revisions/${name}/${file}`),
  );
}

/** Every file below a folder, in order. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => join(item.parentPath, item.name))
    .sort();
}

const FILES_PER_FOLDER = 1000;
/** The collection is the same in every run. The run's seed draws the queries. */
const COLLECTION_SEED = 1;

function scaleLines(name: string): string[] {
  reference();
  return referenceLines(`scale/${name}.jsonl.gz`);
}

/** Named after `texts`, so that another generator or other data give another folder. It is whole or absent. */
function keptFolder(name: string, texts: string[], fill: (folder: string) => void): string {
  const digest = createHash("sha256").update(texts.join("\n")).digest("hex").slice(0, 8);
  const folder = join(tmpdir(), "flowkin-bench", `${name}-${digest}`);
  if (existsSync(folder)) return folder;
  const partial = `${folder}.${process.pid}`;
  mkdirSync(partial, { recursive: true });
  fill(partial);
  renameSync(partial, folder);
  return folder;
}
