import { createHash } from "node:crypto";
import type { Comparison } from "../../diff/model";
import { comparisonAsHtml } from "./fragment";
import { markup } from "./markup";

/** The webview's own script and style sheet, which the build puts here (scripts/webviews.mjs). */
declare const COMPARISON_SCRIPT: string;
declare const COMPARISON_STYLE: string;

/** One file that needs nothing else, and whose policy lets it load or run nothing else. */
export function comparisonAsPage(comparison: Comparison): string {
  const [script, style] = [COMPARISON_SCRIPT, COMPARISON_STYLE];
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${markup`<title>${comparison.a.name} ↔ ${comparison.b.name}</title>`.html}
<style>${style}</style>
</head>
<body>
<noscript><p id="notice">The picture needs scripts to be allowed. The list of changes is complete without them.</p></noscript>
<main id="content">${comparisonAsHtml(comparison)}</main>
<script>${script}</script>
</body>
</html>
`;
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
