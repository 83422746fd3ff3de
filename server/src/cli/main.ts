#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { FlowkinError } from "../workflow/model";
import { addLsp } from "./lsp";
import { clearProgress, EXIT_COULD_NOT_RUN, warn } from "./output";

/** Each adds its command to the program. The help lists them in this order. */
const COMMANDS: ((program: Command) => void)[] = [
  // Commands that print results come first.
  addLsp,
];

const program = new Command("flowkin")
  .description("Find similar workflows, and see how two workflows differ.")
  .version(version)
  .showHelpAfterError("(add --help for the usage)")
  .exitOverride();
for (const add of COMMANDS) add(program);

// A reader such as `head` may leave early. The exit code must still say whether a `--fail-on` condition was met.
process.stdout.on("error", (error: NodeJS.ErrnoException) => (error.code === "EPIPE" ? undefined : fail(error)));
process.stderr.on("error", () => {});

void program.parseAsync().catch(fail).finally(clearProgress);

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_COULD_NOT_RUN;
  if (error instanceof CommanderError) return;
  if (error instanceof FlowkinError || (error instanceof Error && "syscall" in error)) warn(`error: ${error.message}`);
  else
    String(error instanceof Error ? error.stack : error)
      .split("\n")
      .forEach(warn);
}
