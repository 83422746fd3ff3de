import { Option, type Command } from "commander";
import { percentage, RELATION_WORDS, scoreText } from "../report/score";
import { indexed } from "./indexing";
import { addIndexOptions, addMeasureOptions, addOutputOptions, searchOptionsOf, share, type SearchFlags } from "./options";
import { counted, EXIT_CONDITION_MET, print, printJson, progress, shownAddress, shownTitle, tableLines } from "./output";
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
    .option("--min-score <score>", "the least score of a near-copy", share, 0.8)
    .addOption(new Option("--fail-on <condition>", "exit with 1 if there is a near-copy").choices(["duplicate"]));
  addOutputOptions(addIndexOptions(addMeasureOptions(command))).action(duplicates);
}

async function duplicates(paths: string[], flags: Flags): Promise<void> {
  const { minScore } = flags;
  const options = searchOptionsOf(flags);
  const engine = await indexed(paths, flags);
  const groups = await engine.duplicates({ ...options, minScore, onProgress: progress("Comparing workflows") });
  if (flags.failOn && groups.length > 0) process.exitCode = EXIT_CONDITION_MET;
  if (flags.json) {
    for (const { members } of groups) printJson({ members: members.map(hitFields) });
    return;
  }
  for (const { members } of groups) {
    const rows = members.map((member, place) => [
      place === 0 ? "" : scoreText(member),
      shownTitle(member),
      shownAddress(member),
      place > 0 && member.relation ? RELATION_WORDS[member.relation] : "",
    ]);
    print(`${tableLines(rows, [0]).join("\n")}\n\n`);
  }
  const workflows = groups.reduce((sum, { members }) => sum + members.length, 0);
  const found = groups.length > 0 ? `${counted(workflows, "workflow")} in ${counted(groups.length, "group")} of` : "No";
  print(`${found} near-copies at ${percentage(minScore)} or more.`);
}
