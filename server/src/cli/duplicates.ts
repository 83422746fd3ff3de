import { Option, type Command } from "commander";
import type { DuplicatesResult, Relation } from "../engine";
import { scoreText } from "../report/score";
import { counted } from "../report/wording";
import { DEFAULT_MIN_SCORE } from "../search/duplicates";
import { FlowkinError } from "../workflow/model";
import { indexed } from "./indexing";
import {
  addIndexOptions,
  addMeasureOptions,
  addOutputOptions,
  searchOptionsOf,
  share,
  type SearchFlags,
} from "./options";
import { EXIT_CONDITION_MET, print, printJson, progress, shownPath, shownTitle, tableLines, warn } from "./output";
import { hitFields } from "./search";

interface Flags extends SearchFlags {
  minScore: number;
  failOn?: "duplicate";
}

export function addDuplicates(program: Command): void {
  const command = program
    .command("duplicates")
    .description("list groups of near-copies")
    .argument("[path...]", "files and folders (default: .)")
    .option("--min-score <score>", "the least score of a near-copy", share, DEFAULT_MIN_SCORE)
    .addOption(new Option("--fail-on <condition>", "exit with 1 if there is a near-copy").choices(["duplicate"]));
  addOutputOptions(addIndexOptions(addMeasureOptions(command))).action(duplicates);
}

async function duplicates(paths: string[], flags: Flags): Promise<void> {
  const { minScore } = flags;
  if (minScore === 0) throw new FlowkinError("--min-score must be above 0.");
  const options = searchOptionsOf(flags);
  const engine = await indexed(paths, flags);
  const { groups, proven } = await engine.duplicates({
    ...options,
    minScore,
    onProgress: progress("Comparing workflows"),
  });
  if (flags.failOn && groups.length > 0) process.exitCode = EXIT_CONDITION_MET;
  if (!proven) warn("warning: A work limit left some scores unproven, so a near-copy may be missing.");
  if (flags.json) {
    for (const { members } of groups) {
      printJson({ members: members.map((member) => ({ ...hitFields(member), nearest: shownPath(member.nearest) })) });
    }
    return;
  }
  for (const group of groups) print(`${groupLines(group).join("\n")}\n\n`);
  const workflows = groups.reduce((sum, { members }) => sum + members.length, 0);
  const found = groups.length > 0 ? `${counted(workflows, "workflow")} in ${counted(groups.length, "group")} of` : "No";
  print(`${found} near-copies, at a score of ${minScore} or more.`);
}

/** `#` stands for the number of the nearest other member. */
const RELATIONS: Record<Relation, string> = {
  identical: "identical to #",
  "other-annotations": "# with other labels or annotations",
  "other-settings": "# with other versions or parameters",
  contains: "contains #",
  "contained-in": "contained in #",
};

function groupLines({ members }: DuplicatesResult["groups"][number]): string[] {
  const numbers = new Map(members.map(({ path }, place) => [path, `#${place + 1}`]));
  const rows = members.map((member) => [
    numbers.get(member.path) ?? "",
    scoreText(member),
    (member.relation ? RELATIONS[member.relation] : "closest to #").replace("#", numbers.get(member.nearest) ?? ""),
    shownTitle(member),
    shownPath(member.path),
  ]);
  return tableLines(rows, [0, 1]);
}
