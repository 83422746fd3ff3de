import type { Command } from "commander";
import { checkedQuery, type Found } from "../search/find";
import { shortened } from "../search/steps";
import { escapeTerminal } from "../report/escape";
import { counted } from "../report/wording";
import { indexed } from "./indexing";
import { addIndexOptions, addOutputOptions, collected, count, type CommonFlags } from "./options";
import { addressFields, print, printJson, shownAddress, shownTitle, tableLines, warn } from "./output";

interface Flags extends CommonFlags {
  chain?: string[];
  in?: string[];
  top?: number;
}

export function addFind(program: Command): void {
  const command = program
    .command("find")
    .description("find workflows by keywords, tools or a chain of steps")
    .argument("[words...]", "each must be in the title, tags, descriptions, labels or tools")
    .option("--chain <a,b,c>", "steps of which each leads to the next, through any others", terms)
    .option("--in <path>", "a file or folder to search; can be repeated (default: .)", collected)
    .option("--top <count>", "how many to show (default: all)", count);
  addOutputOptions(addIndexOptions(command)).action(find);
}

async function find(words: string[], flags: Flags): Promise<void> {
  const query = { words: words.join(" "), chain: flags.chain, top: flags.top };
  checkedQuery(query);
  const found = await (await indexed(flags.in ?? [], flags)).find(query);
  if (flags.json) {
    for (const hit of found) printJson({ ...hit, ...addressFields(hit) });
    return;
  }
  if (found.length === 0)
    return warn(`No workflow matches.${flags.in ? "" : " To search another folder than this, give it with --in."}`);
  const lines = tableLines(found.map((hit) => [shownTitle(hit), shownAddress(hit)]));
  print(lines.flatMap((line, place) => [line, ...stepLines(found[place], flags)]).join("\n"));
  print(`\n${counted(found.length, "workflow")}`);
}

function terms(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",")];
}

const LISTED_STEPS = 4;
const LONGEST_STEP = 48;

function stepLines({ steps }: Found, { chain }: Flags): string[] {
  const names = steps.map(({ label, operation }) =>
    label === operation ? label : `${shortened(label, LONGEST_STEP)} (${operation})`,
  );
  const distinct = [...new Set(names)];
  const more = distinct.length > LISTED_STEPS ? ` and ${distinct.length - LISTED_STEPS} more` : "";
  const line = chain ? names.join(" > ") : distinct.slice(0, LISTED_STEPS).join(", ") + more;
  return steps.length > 0 ? [`  ${escapeTerminal(line)}`] : [];
}
