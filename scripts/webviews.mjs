import { buildSync } from "esbuild";

/** What runs in a browser: each webview's script and style sheet. */
export const webviews = {
  entryPoints: ["comparison", "map"].flatMap((name) => [
    { in: `client/webview/${name}/main.ts`, out: name },
    { in: `media/${name}.css`, out: name },
  ]),
  outdir: "dist/webview",
  bundle: true,
  minify: true,
  logLevel: "warning",
};

/** Constants for server/src/report/html/page.ts, so that a saved comparison is the webview in one file. */
export function pageConstants() {
  const { outputFiles } = buildSync({ ...webviews, write: false });
  const textOf = (name) => JSON.stringify(outputFiles.find(({ path }) => path.endsWith(name)).text.trim());
  return { COMPARISON_SCRIPT: textOf("comparison.js"), COMPARISON_STYLE: textOf("comparison.css") };
}
