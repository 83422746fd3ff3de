import { styleText } from "node:util";
import { Option, type Command } from "commander";
import { FlowkinError, type Comparison } from "../engine";
import { escapeTerminal } from "../report/escape";
import { comparisonAsPage } from "../report/html/page";
import { comparisonAsJson } from "../report/json";
import { comparisonAsMarkdown } from "../report/markdown";
import { comparisonAsText, type Style } from "../report/text";
import { isFromGit, sidesOf, type SideFlags } from "./diff-sides";
import { collected } from "./options";
import { EXIT_CONDITION_MET, print, printJson, warn } from "./output";
import { addPairOptions, comparePair, type PairFlags } from "./pair";

interface Flags extends PairFlags, SideFlags {
  format: keyof typeof PRINTERS;
  failOn?: keyof typeof CONDITIONS;
  unfold?: boolean;
}

const PRINTERS = {
  text: (comparison: Comparison, unfold?: boolean) => print(comparisonAsText(comparison, { unfold, paint })),
  json: (comparison: Comparison) => printJson(comparisonAsJson(comparison)),
  markdown: (comparison: Comparison) => print(comparisonAsMarkdown(comparison)),
  html: (comparison: Comparison) => print(comparisonAsPage(comparison)),
};

const CONDITIONS = {
  "lost-connection": ({ changes }: Comparison) =>
    changes.some(({ kind, unconnected }) => kind === "lost-connection" || unconnected),
  change: ({ changes }: Comparison) => changes.length > 0,
};

export function addDiff(program: Command): void {
  const format = new Option("--format <name>", "what to print").choices(Object.keys(PRINTERS)).default("text");
  const failOn = new Option("--fail-on <condition>", "exit with 1 if there is any").choices(Object.keys(CONDITIONS));
  const checked = failOn.parseArg as (name: string) => string;
  // Given both, the wider one counts.
  failOn.argParser((name, earlier) => (checked(name) === "change" || earlier === "change" ? "change" : name));
  const command = program
    .command("diff")
    .description("show what changed between two workflows, or since a git revision")
    .usage("[options] <before> <after>\n       flowkin diff [options] <file> --rev <revision>")
    .argument("<files...>", "two workflows, one with --rev, or what git gives an external diff")
    .option("--rev <revision>", "compare this revision with the file, or with a second --rev", collected)
    .addOption(format)
    .addOption(failOn)
    .option("--unfold", "in text, also list the parameter keys that came or went, and the parameters of added steps")
    .option("--as <path>", "read both files as versions of this one, as a git difftool needs");
  addPairOptions(command).action(diff);
}

async function diff(files: string[], flags: Flags): Promise<void> {
  if (flags.json && !["text", "json"].includes(flags.format))
    throw new FlowkinError(`Give --json or --format ${flags.format}, not both.`);
  const format = flags.json ? "json" : flags.format;
  // Git gives a file with a merge conflict by its name alone.
  const underGit = isFromGit(files) || (files.length === 1 && !flags.rev && "GIT_DIFF_PATH_TOTAL" in process.env);
  if (underGit && format === "text") print(paint("bold", escapeTerminal(`flowkin diff ${files[7] ?? files[0]}`)));
  try {
    if (underGit && files.length === 1) throw new FlowkinError(`${files[0]}: The file is not merged yet.`);
    const comparison = await comparePair(...(await sidesOf(files, flags)), flags);
    PRINTERS[format](comparison, flags.unfold);
    if (flags.failOn && CONDITIONS[flags.failOn](comparison)) process.exitCode = EXIT_CONDITION_MET;
  } catch (error) {
    // Git would stop here, and leave out all the files that follow.
    if (!underGit || flags.failOn || !(error instanceof FlowkinError)) throw error;
    warn(`warning: not compared: ${error.message}`);
  }
}

function paint(style: Style, line: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, line) : line;
}
