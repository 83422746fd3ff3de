import { sep } from "node:path";
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { FlowkinError } from "../workflow/model";
import { addCompare } from "./compare";
import { addDiff } from "./diff";
import { addDuplicates } from "./duplicates";
import { addEvaluate } from "./evaluate";
import { addFind } from "./find";
import { addInspect } from "./inspect";
import { addLsp } from "./lsp";
import { clearProgress, EXIT_COULD_NOT_RUN, onOutputFailure, warn } from "./output";
import { addSearch } from "./search";
import { addSubworkflows } from "./subworkflows";

/** Each adds its command to the program. The help lists them in this order. */
const COMMANDS: ((program: Command) => void)[] = [
  addSearch,
  addCompare,
  addDiff,
  addDuplicates,
  addSubworkflows,
  addFind,
  addInspect,
  addEvaluate,
  addLsp,
];

const program = new Command("flowkin")
  .description("Find similar workflows, and see how two workflows differ.")
  .version(version)
  .showHelpAfterError("(add --help for the usage)")
  .exitOverride();
for (const add of COMMANDS) add(program);

onOutputFailure(fail);
void program.parseAsync().catch(fail).finally(clearProgress);

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_COULD_NOT_RUN;
  // Commander has printed its own.
  if (error instanceof CommanderError) return;
  if (error instanceof FlowkinError || (error instanceof Error && "syscall" in error)) {
    // A message about a file starts with its absolute path.
    const here = process.cwd() + sep;
    warn(`error: ${error.message.slice(error.message.startsWith(here) ? here.length : 0)}`);
    return;
  }
  for (const line of String(error instanceof Error ? error.stack : error).split("\n")) warn(line);
}
