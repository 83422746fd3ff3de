import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, context } from "esbuild";
import { licensesOf } from "./licenses.mjs";
import { pageConstants, webviews } from "./webviews.mjs";

// Names stay, for stack traces. Less source is read and compiled sooner.
const common = {
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  outdir: "dist",
  sourcemap: true,
  logLevel: "warning",
};

// The disk cache is keyed by all the code that makes its records. That changes under a watcher, which gets no cache.
const readers = createHash("sha256");
const readerFiles = ["workflow", "formats", "workspace"]
  .flatMap((part) =>
    readdirSync(`server/src/${part}`, { recursive: true }).map((file) => join("server/src", part, file)),
  )
  .filter((file) => file.endsWith(".ts"));
for (const file of [...readerFiles.sort(), "package-lock.json"]) readers.update(readFileSync(file));
const define = { FLOWKIN_READERS: process.argv.includes("--watch") ? "undefined" : `"${readers.digest("hex")}"` };

const bundles = [
  {
    ...common,
    entryPoints: {
      server: "server/src/lsp/main.ts",
      flowkin: "server/src/cli/launch.ts",
      commands: "server/src/cli/main.ts",
      engine: "server/src/engine.ts",
    },
    platform: "node",
    target: "node20",
    define: { ...define, ...pageConstants() },
    // jsonc-parser's `main` build loads its parts in a way that a bundler cannot follow.
    mainFields: ["module", "main"],
  },
  {
    ...common,
    // The protocol library is nine tenths of the extension's code. In a bundle of its own, activation does not read it.
    entryPoints: ["client/extension.ts", "client/language-client.ts"],
    external: ["vscode", "./language-client"],
    supported: { "dynamic-import": false },
    platform: "node",
    target: "node20",
  },
  webviews,
];

// See cli/launch.ts. V8 would not notice that the source of its compiled code has changed.
for (const file of existsSync("dist") ? readdirSync("dist") : [])
  if (file.endsWith(".compiled")) rmSync(join("dist", file));

if (process.argv.includes("--watch")) {
  for (const bundle of bundles) await (await context(bundle)).watch();
} else {
  const results = await Promise.all(bundles.map((bundle) => build({ ...bundle, metafile: true })));
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licensesOf(inputs));
  const env = { ...process.env, FLOWKIN_BUILDING: "1" };
  const sample = "examples/galaxy/chip-seq.ga";
  for (const command of [
    ["search", sample, "examples"],
    ["diff", sample, "examples/galaxy/chip-seq-updated.ga"],
  ]) {
    spawnSync(process.execPath, ["dist/flowkin.js", ...command, "--no-cache"], { env });
  }
}
