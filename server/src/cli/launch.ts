#!/usr/bin/env node
// Compiling the commands takes longer than a search of a small folder, so the build keeps V8's compiled code for the
// commands that people wait for. Another version of Node compiles them as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "commands.js");
const command = process.argv[2] === "diff" || process.argv[2] === "compare" ? "diff" : "search";
const compiled = join(__dirname, `${command}-${process.version}-${process.platform}-${process.arch}.compiled`);

const script = new Script(`(function (require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData: existsSync(compiled) ? readFileSync(compiled) : undefined,
});
// Only by then has each function that the command calls been compiled.
if (process.env.FLOWKIN_BUILDING) process.on("exit", () => writeFileSync(compiled, script.createCachedData()));
script.runInThisContext()(require, filename, __dirname);
