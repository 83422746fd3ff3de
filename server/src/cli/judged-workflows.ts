import { dirname, resolve } from "node:path";
import type { Experiment } from "../evaluation/evaluate";
import { readJudgements, truthsOf, type Judgement } from "../evaluation/judgements";
import { TableError } from "../evaluation/table";
import { MAX_FILE_BYTES } from "../formats/limits";
import { Collection } from "../similarity/collection";
import { FlowkinError } from "../workflow/model";
import { readContent, statsOf } from "../workspace/disk";
import { scan, warnOfProblems, workspaceFor } from "./indexing";
import type { SearchFlags } from "./options";
import { shownPath, warn } from "./output";

type Judged = Pick<Experiment, "collection" | "truths">;

/** Reads a table of judgements, the workflows that it names, and those in `further`. */
export async function judgedWorkflows(table: string, further: string[], flags: SearchFlags): Promise<Judged> {
  const { text, head, refusal } = readContent(table);
  if (head !== undefined) throw new FlowkinError(`${table}: A table can have at most ${MAX_FILE_BYTES / 1e6} MB.`);
  if (text === undefined) throw new FlowkinError(`${table}: ${refusal}`);
  try {
    const { judgements, note } = readJudgements(text);
    if (note) warn(note);
    return await located(judgements, table, further, flags);
  } catch (error) {
    throw error instanceof TableError ? new FlowkinError(`${table}:${error.line}: ${error.message}`) : error;
  }
}

/** A query that cannot be read ends the run. A candidate is left out, with a warning. */
async function located(judgements: Judgement[], table: string, further: string[], flags: SearchFlags): Promise<Judged> {
  const mentions = new Map<string, { line: number; isQuery: boolean }>();
  for (const judgement of judgements) {
    const { line } = judgement;
    const query = "file" in judgement ? judgement.file : judgement.query;
    if (!mentions.get(query)?.isQuery) mentions.set(query, { line, isQuery: true });
    if ("candidate" in judgement && !mentions.has(judgement.candidate))
      mentions.set(judgement.candidate, { line, isQuery: false });
  }
  const paths = new Map([...mentions.keys()].map((file) => [file, pathOf(file, dirname(table))]));
  const roots = [...[...paths.values()].filter((path) => path !== undefined), ...further];
  const workspace = workspaceFor(roots, flags);
  // Without roots, the scan would be of the current folder.
  if (roots.length > 0) await scan(workspace);

  const snapshot = workspace.snapshot();
  const files = snapshot.entries.filter(({ subworkflow }) => subworkflow === undefined);
  const byPath = new Map(files.map(({ path }, position) => [path, position]));
  const positions = new Map<string, number>();
  const reported = new Set<string>();
  for (const [file, { line, isQuery }] of mentions) {
    const path = paths.get(file);
    const record = path === undefined ? undefined : workspace.record(path);
    const position = record && byPath.get(record.path);
    if (position !== undefined) {
      positions.set(file, position);
      continue;
    }
    const problem = record?.problems.find(({ severity }) => severity === "error");
    const cause = !record
      ? `There is no file "${file}". Paths start from the table's folder.`
      : problem
        ? `"${file}" is broken at line ${problem.line}: ${problem.message}`
        : `"${file}" is not a workflow.`;
    if (isQuery) throw new TableError(line, cause);
    warn(`warning: left out ${shownPath(table)}:${line}: ${cause}`);
    if (record) reported.add(record.path);
  }
  warnOfProblems(workspace.problems().filter(({ path }) => !reported.has(path)));
  return { collection: new Collection(files, snapshot), truths: truthsOf(judgements, (file) => positions.get(file)) };
}

/** The table may come from another system, with its slashes and its way of spelling accents. */
function pathOf(file: string, folder: string): string | undefined {
  const slashed = file.replaceAll("\\", "/");
  return [file, slashed, slashed.normalize("NFC"), slashed.normalize("NFD")]
    .map((spelling) => resolve(folder, spelling))
    .find((path) => statsOf(path)?.isFile());
}
