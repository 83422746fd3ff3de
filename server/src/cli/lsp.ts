import { createRequire } from "node:module";
import type { Command } from "commander";

export function addLsp(program: Command): void {
  program
    .command("lsp")
    .description("run the language server, for any editor")
    .option("--stdio", "talk on standard input and output, which is the default")
    .option("--clientProcessId <id>", "exit when this process does")
    .action(({ stdio }: { stdio?: boolean }) => {
      // The server takes its transport from the arguments.
      if (!stdio) process.argv.push("--stdio");
      // A bundle of its own, which the other commands need not load.
      createRequire(__filename)("./server.js");
    });
}
