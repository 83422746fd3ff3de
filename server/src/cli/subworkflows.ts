import { Option, type Command } from "commander";
import { escapeTerminal } from "../report/escape";
import { counted } from "../report/wording";
import { useCount, type ReusedSubworkflow } from "../search/subworkflows";
import { indexed } from "./indexing";
import { addIndexOptions, addOutputOptions, type CommonFlags } from "./options";
import { addressFields, EXIT_CONDITION_MET, print, printJson, shownPath } from "./output";

interface Flags extends CommonFlags {
  failOn?: "drift";
}

export function addSubworkflows(program: Command): void {
  const command = program
    .command("subworkflows")
    .description("list reused subworkflows, and which copies have drifted apart")
    .argument("[path...]", "files and folders (default: .)")
    .addOption(new Option("--fail-on <condition>", "exit with 1 if copies differ").choices(["drift"]));
  addOutputOptions(addIndexOptions(command)).action(subworkflows);
}

async function subworkflows(paths: string[], flags: Flags): Promise<void> {
  const reused = await (await indexed(paths, flags)).subworkflows();
  const drifted = reused.filter(({ variants }) => variants.length > 1).length;
  if (flags.failOn && drifted > 0) process.exitCode = EXIT_CONDITION_MET;
  if (flags.json) {
    for (const { title, variants } of reused) {
      const shown = variants.map(({ drift, uses }) => ({ drift, uses: uses.map(addressFields) }));
      printJson({ title, drifted: variants.length > 1, variants: shown });
    }
    return;
  }
  for (const subworkflow of reused) print(`${linesOf(subworkflow).map(escapeTerminal).join("\n")}\n\n`);
  if (reused.length === 0) print("No embedded subworkflow is used more than once.");
  else print(`${counted(reused.length, "reused subworkflow")}; the copies of ${drifted} have drifted apart.`);
}

const DRIFT_WORDS = { settings: "other versions or parameters", steps: "other steps or wiring" };

function linesOf({ title, variants }: ReusedSubworkflow): string[] {
  const state = variants.length > 1 ? `drifted into ${variants.length} variants` : "all alike";
  const lines = [`${title || "(no title)"}: ${counted(useCount({ variants }), "use")}, ${state}`];
  for (const [place, { drift, uses }] of variants.entries()) {
    if (variants.length > 1) lines.push(`  Variant ${place + 1}${drift ? `: ${DRIFT_WORDS[drift]}` : ""}`);
    const stepsByFile = new Map<string, string[]>();
    for (const { path, subworkflow = "" } of uses) {
      if (!stepsByFile.get(path)?.push(subworkflow)) stepsByFile.set(path, [subworkflow]);
    }
    for (const [path, steps] of stepsByFile) {
      const place = steps[0] ? `${steps.length > 1 ? "steps" : "step"} ${steps.join(", ")}` : "the whole file";
      lines.push(`    ${shownPath(path)} (${place})`);
    }
  }
  return lines;
}
