import { resolve } from "node:path";
import type { Command } from "commander";
import { Engine, type ExplainedHit, type Hit, type Source } from "../engine";
import { escapeTerminal } from "../report/escape";
import { percentage, RELATION_WORDS, scoreText, UNPROVEN_NOTE } from "../report/score";
import { DEFAULT_SEARCH_OPTIONS } from "../search/options";
import { FlowkinError } from "../workflow/model";
import { statsOf } from "../workspace/disk";
import type { Workspace } from "../workspace/workspace";
import { scan, warnIfEmpty, warnOfProblems, workspaceFor } from "./indexing";
import {
  addIndexOptions,
  addMeasureOptions,
  addOutputOptions,
  addRetrievalOptions,
  collected,
  count,
  searchOptionsOf,
  type SearchFlags,
} from "./options";
import {
  addressFields,
  isRead,
  print,
  printJson,
  progress,
  shownAddress,
  shownTitle,
  tableLines,
  warn,
} from "./output";

interface Flags extends SearchFlags {
  explain?: boolean;
  subworkflow?: string;
  step?: string[];
}

export function addSearch(program: Command): void {
  const command = program
    .command("search")
    .description("rank workflows by their similarity to one")
    .argument("<query>", "a workflow, or a folder to run each workflow in it")
    .argument("[path...]", "the files and folders to search (default: .)")
    .option("--top <count>", "how many hits to show", count, DEFAULT_SEARCH_OPTIONS.top)
    .option("--explain", "show the parts of each score, and the matched steps")
    .option("--step <id>", "search by this step of the query alone; can be repeated", collected)
    .option("--subworkflow <id>", "search by the subworkflow that this step of the query uses")
    .option("--no-subworkflows", "do not list embedded subworkflows as hits");
  addOutputOptions(addIndexOptions(addRetrievalOptions(addMeasureOptions(command)))).action(search);
}

async function search(query: string, paths: string[], flags: Flags): Promise<void> {
  if (query === "") throw new FlowkinError("The path of the query is empty.");
  if (flags.filterSize !== undefined && !flags.filter) throw new FlowkinError("--filter-size needs --filter.");
  const options = searchOptionsOf(flags);
  const workspace = workspaceFor(paths, flags);
  const sources = await queriesAndScan(resolve(query), paths, workspace, flags);
  warnIfEmpty(workspace);
  const engine = new Engine(workspace);
  const showProgress = progress("Searching");
  for (const [done, source] of sources.entries()) {
    if (!(await isRead())) return;
    showProgress(done, sources.length);
    const { hits, ms, proven } = await engine.search(source, options);
    if (flags.json) {
      const results = (flags.explain ? await engine.explain(source, hits, options) : hits).map(hitFields);
      const { path, subworkflow } = addressFields(source);
      printJson({ query: path, subworkflow, ms: Number(ms.toFixed(3)), proven: proven && undefined, results });
      continue;
    }
    if (sources.length > 1) print(`${done > 0 ? "\n" : ""}Similar to ${escapeTerminal(shownAddress(source))}`);
    if (hits.length > 0) print(hitLines(await engine.explain(source, hits, options), flags).join("\n"));
    else warn("No other workflow was found.");
    if (!proven) print(UNPROVEN_NOTE);
  }
}

/** A broken query fails before the wait for the index. In a folder of queries, a broken file is a warning. */
async function queriesAndScan(path: string, paths: string[], workspace: Workspace, flags: Flags): Promise<Source[]> {
  if (!statsOf(path)?.isDirectory()) {
    const query = workspace.open(path);
    await scan(workspace);
    warnOfProblems([query]);
    warnOfProblems(workspace.problems().filter((file) => file.path !== query.path));
    return [{ path, subworkflow: flags.subworkflow, steps: flags.step }];
  }
  if (flags.step || flags.subworkflow) throw new FlowkinError("--step and --subworkflow need a file as the query.");
  await scan(workspace);
  const isAllThatIsSearched = paths.length <= 1 && resolve(paths[0] ?? ".") === path;
  const queries = isAllThatIsSearched ? workspace : workspaceFor([path], flags);
  if (!isAllThatIsSearched) await scan(queries);
  const problems = [...queries.problems(), ...workspace.problems()];
  warnOfProblems([...new Map(problems.map((file) => [file.path, file])).values()]);
  const files = queries.snapshot().entries.filter((entry) => entry.subworkflow === undefined);
  if (files.length === 0) throw new FlowkinError(`${path}: There is no workflow in this folder.`);
  return files.map((entry) => ({ path: entry.path }));
}

/** `proven` is there only if it is false. */
export function hitFields({ path, subworkflow, proven, ...rest }: Hit): object {
  return { ...addressFields({ path, subworkflow }), ...rest, proven: proven && undefined };
}

function hitLines(hits: ExplainedHit[], { explain }: Flags): string[] {
  const rows = hits.map((hit, place) => [`${place + 1}.`, scoreText(hit), shownTitle(hit), shownAddress(hit)]);
  const indent = " ".repeat(`${hits.length}.`.length + 4 + Math.max(...hits.map((hit) => scoreText(hit).length)));
  return tableLines(rows, [0, 1]).flatMap((line, place) => {
    const { relation, why } = hits[place];
    const reason = relation === "identical" ? [] : [why];
    const summary = escapeTerminal([...(relation ? [RELATION_WORDS[relation]] : []), ...reason].join("; "));
    return [line, ...[summary, ...(explain ? evidenceLines(hits[place]) : [])].map((detail) => indent + detail)];
  });
}

function evidenceLines({ parts, matches }: ExplainedHit): string[] {
  const ofParts = parts.map(({ name, score, weight }) => [percentage(score), `${name}, weight ${weight.toFixed(2)}`]);
  const ofSteps = matches.map(({ a, b, score }) => [percentage(score), `${a.label} ~ ${b.label}`]);
  return tableLines([...ofParts, ...ofSteps], [0]);
}
