import { resolve } from "node:path";
import type { Command } from "commander";
import { breakdownOf } from "../report/breakdown";
import { escapeTerminal } from "../report/escape";
import { similarityOf } from "../report/sections";
import { addPairOptions, comparePair, type PairFlags } from "./pair";
import { print, printJson, shownPath, tableLines } from "./output";

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("show the score of two workflows, and how it arises")
    .argument("<a>", "a workflow, which is the query where the measure is asymmetric")
    .argument("<b>", "another workflow");
  addPairOptions(command).action(compare);
}

async function compare(a: string, b: string, flags: PairFlags): Promise<void> {
  const [first, second] = [a, b].map((file) => ({ path: resolve(file), name: shownPath(resolve(file)) }));
  const comparison = await comparePair(first, second, flags);
  if (flags.json) {
    const { score, proven, measure, parts, alignment, mapping } = comparison.explanation;
    return printJson({ score, proven: proven && undefined, measure, parts, layers: alignment.rows, mapping });
  }
  const tables = breakdownOf(comparison).map(({ header, rows, figures }) => tableLines([header, ...rows], figures));
  const heading = [similarityOf(comparison), ...[`A: ${first.name}`, `B: ${second.name}`].map(escapeTerminal)];
  print([heading, ...tables].map((lines) => lines.join("\n")).join("\n\n"));
}
