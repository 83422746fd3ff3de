import { basename, resolve } from "node:path";
import { Option, type Command } from "commander";
import { evaluate, type Evaluation, type Experiment } from "../evaluation/evaluate";
import { RATINGS } from "../evaluation/judgements";
import { lossRows, summaryRows, UNPROVEN_EVALUATION, type EvaluationReport } from "../report/evaluation";
import { evaluationAsPage } from "../report/evaluation-page";
import { counted } from "../report/wording";
import { DEFAULT_SEARCH_OPTIONS, type SearchOptions } from "../search/options";
import { FlowkinError } from "../workflow/model";
import { finish } from "../workflow/work";
import { judgedWorkflows } from "./judged-workflows";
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
import { print, printJson, progress, tableLines, warn } from "./output";

interface Flags extends Omit<SearchFlags, "measure"> {
  /** The default is the one text; what the user gives is a list. */
  measure: string | string[];
  in?: string[];
  relevance: string;
  format: "text" | "html";
}

const RELEVANCES = RATINGS.slice(1).map((rating) => rating.replace(" ", "-"));
/** The retrieval error is measured at these, and at the filter size that is given. */
const FILTER_SIZES = ["1%", "2%", "5%", "12%", "25%", "50%"];

export function addEvaluate(program: Command): void {
  const command = program
    .command("evaluate")
    .description("measure ranking quality against known groups, ratings or ranks")
    .argument("<table>", "a CSV file with the columns file,group or query,candidate,rating or query,candidate,rank")
    .option(
      "--top <count>",
      "the last k for precision at k, and the k of the retrieval error",
      count,
      DEFAULT_SEARCH_OPTIONS.top,
    )
    .addOption(
      new Option("--relevance <rating>", "the lowest rating that counts as relevant")
        .choices(RELEVANCES)
        .default(RELEVANCES[0]),
    )
    .option("--in <path>", "search these workflows too, and count those without a judgement as not relevant", collected)
    .addOption(
      new Option("--format <name>", "html is a page with plots")
        .choices(["text", "html"])
        .default("text")
        .conflicts("json"),
    );
  addOutputOptions(addIndexOptions(addRetrievalOptions(addMeasureOptions(command)))).action(run);
  const measure = command.options.find(({ long }) => long === "--measure") as Option;
  measure.description += "; repeat it, or use commas, to compare measures";
  measure.argParser((names, earlier: string | string[]) => [
    ...(Array.isArray(earlier) ? earlier : []),
    ...names.split(","),
  ]);
}

async function run(table: string, flags: Flags): Promise<void> {
  if (flags.filterSize !== undefined && !flags.filter) throw new FlowkinError("--filter-size needs --filter.");
  const measures = new Set([flags.measure].flat().map((name) => name.trim()));
  const runs = [...measures].map((measure) => searchOptionsOf({ ...flags, measure }));
  const judged = await judgedWorkflows(resolve(table), flags.in ?? [], { ...flags, measure: undefined });
  const experiment: Experiment = {
    ...judged,
    relevance: 1 + RELEVANCES.indexOf(flags.relevance),
    searchesAll: flags.in !== undefined,
    filterSizes: [...new Set([...FILTER_SIZES, runs[0].filterSize])],
  };

  const showProgress = progress("Ranking");
  let done = 0;
  const onQuery = (): void => showProgress(++done, runs.length * experiment.truths.length);
  const evaluations = runs.map((options) => finish(evaluate(experiment, options, onQuery)));
  if (evaluations[0].map === null && evaluations[0].completeness === null) {
    warn("warning: the judgements make no workflow relevant to a query, and put none before another");
  }
  const report = { name: basename(table), setup: setupOf(experiment, runs[0]), evaluations };
  if (flags.json) evaluations.map(jsonOf).forEach(printJson);
  else print(flags.format === "html" ? evaluationAsPage(report) : textOf(report));
}

function setupOf({ collection, truths, relevance }: Experiment, options: SearchOptions): string[] {
  const { scheme, projection, sameType, mismatchAllowance, featureWeights, filter, filterSize } = options;
  const settings = [
    `scheme ${scheme}`,
    projection && "importance projection",
    sameType && "type preselection",
    mismatchAllowance < 1 && `mismatch allowance ${mismatchAllowance}`,
    ...Object.entries(featureWeights).map(([feature, weight]) => `${feature}=${weight}`),
    filter && `filter ${filter} of size ${filterSize}`,
  ];
  const queries = counted(truths.length, "query", "queries");
  return [
    `${queries} over ${counted(collection.entries.length, "workflow")}, with ${settings.filter(Boolean).join(", ")}.`,
    ...(truths.some(({ ratings }) => ratings)
      ? [`Relevant means a median rating of at least "${RATINGS[relevance]}".`]
      : []),
  ];
}

/** `proven` is there only if it is false. */
function jsonOf({ proven, ...figures }: Evaluation): object {
  return { ...figures, proven: proven && undefined };
}

function textOf({ setup, evaluations }: EvaluationReport): string {
  const aligned = (rows: string[][]): string[] => tableLines(rows, [...rows[0].keys()].slice(1));
  const losses = lossRows(evaluations);
  return [
    ...setup,
    "",
    ...aligned(summaryRows(evaluations)),
    ...(losses.length > 0
      ? ["", "Retrieval error: the share of the true top hits that the filter loses.", ...aligned(losses)]
      : []),
    ...(evaluations.every(({ proven }) => proven) ? [] : ["", UNPROVEN_EVALUATION]),
  ].join("\n");
}
