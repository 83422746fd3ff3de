import { existsSync } from "node:fs";
import { build, context } from "esbuild";

const common = { bundle: true, outdir: "dist", sourcemap: true, logLevel: "warning" };
const present = (entries) => Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));

const bundles = [
  {
    ...common,
    entryPoints: present({
      extension: "client/extension.ts",
      server: "server/src/lsp/main.ts",
      flowkin: "server/src/cli/main.ts",
      engine: "server/src/engine.ts",
    }),
    platform: "node",
    target: "node20",
    external: ["vscode"],
    // jsonc-parser's `main` build loads its parts in a way that a bundler cannot follow.
    mainFields: ["module", "main"],
  },
];

for (const bundle of bundles) {
  if (process.argv.includes("--watch")) await (await context(bundle)).watch();
  else await build(bundle);
}
