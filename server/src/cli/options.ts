import { InvalidArgumentError, Option, type Command } from "commander";
import { DEFAULT_SEARCH_OPTIONS, searchOptions, type SearchOptions } from "../search/options";
import { MEASURES, measureNamed } from "../similarity/measures";
import { FEATURES, SCHEMES } from "../similarity/options";

/** What `addOutputOptions` and `addIndexOptions` put among a command's options. */
export interface CommonFlags {
  json?: boolean;
  cache?: boolean;
  exclude?: string[];
}

export type SearchFlags = CommonFlags & Partial<SearchOptions>;

export function addOutputOptions(command: Command): Command {
  return command.option("--json", "print one JSON object a line");
}

/** For a command that reads folders. */
export function addIndexOptions(command: Command): Command {
  return command
    .option("--exclude <glob>", "skip the files and folders that match; can be repeated", collected)
    .option("--no-cache", "neither read nor write the cache");
}

export function addMeasureOptions(command: Command): Command {
  const { measure, scheme } = DEFAULT_SEARCH_OPTIONS;
  return command
    .option("--measure <name>", `${Object.keys(MEASURES).join(", ")}, or several joined by +`, measure)
    .addOption(new Option("--scheme <name>", "how two steps are compared").choices(SCHEMES).default(scheme))
    .option("--projection", "leave out the steps that only move or reshape data")
    .option("--same-type", "compare only steps of the same type")
    .option("--mismatch-allowance <share>", "the share of layers that may go unmatched without a penalty", share)
    .option("--feature-weights <list>", `for features, such as tasks=2,data=1 (${FEATURES.join(", ")})`, weights);
}

export function addRetrievalOptions(command: Command): Command {
  const { filterSize } = DEFAULT_SEARCH_OPTIONS;
  return command
    .option("--filter <measure>", "rank only the best under this measure; can lose results")
    .option("--filter-size <size>", `how many pass the filter: a count or a share (default: ${filterSize})`)
    .option("--scan", "score every workflow and use no bounds; the results are the same");
}

/** The engine's options among a command's, checked before any file is read. */
export function searchOptionsOf(flags: SearchFlags): SearchOptions {
  const { measure, scheme, projection, sameType, mismatchAllowance, featureWeights } = flags;
  const { top, scan, filter, filterSize, subworkflows } = flags;
  const options = searchOptions({
    ...{ measure, scheme, projection, sameType, mismatchAllowance, featureWeights },
    ...{ top, scan, filter, filterSize, subworkflows },
  });
  measureNamed(options.measure);
  if (filter !== undefined) measureNamed(filter);
  return options;
}

/** Parses a whole number above 0. */
export function count(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) === 0) throw new InvalidArgumentError("Give a whole number above 0.");
  return Math.min(Number(text), Number.MAX_SAFE_INTEGER);
}

/** Parses a number from 0 to 1, which may be written as a percentage. */
export function share(text: string): number {
  const [, number, percent] = /^(\d+\.?\d*|\.\d+)(%?)$/.exec(text) ?? [];
  const value = Number(number) / (percent ? 100 : 1);
  if (!(value <= 1)) throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.8, or a share such as 80%.");
  return value;
}

/** Parses an option that can be repeated. */
export function collected(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function weights(text: string): Record<string, number> {
  return Object.fromEntries(
    text.split(",").map((item) => {
      const [, feature, weight] = /^\s*(\w+)\s*=\s*(\d*\.?\d+)\s*$/.exec(item) ?? [];
      if (!feature) throw new InvalidArgumentError("Give names and weights, such as tasks=2,data=1.");
      return [feature, Number(weight)];
    }),
  );
}
