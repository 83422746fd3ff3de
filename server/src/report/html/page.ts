import type { Comparison } from "../../diff/model";
import { htmlDocument } from "./document";
import { comparisonAsHtml } from "./fragment";

/** The webview's own script and style sheet, which the build puts here (scripts/webviews.mjs). */
declare const COMPARISON_SCRIPT: string;
declare const COMPARISON_STYLE: string;

export function comparisonAsPage(comparison: Comparison): string {
  return htmlDocument({
    title: `${comparison.a.name} ↔ ${comparison.b.name}`,
    style: COMPARISON_STYLE,
    script: COMPARISON_SCRIPT,
    body: `<noscript><p id="notice">The picture needs scripts to be allowed. The list of changes is complete without them.</p></noscript>
<main id="content">${comparisonAsHtml(comparison)}</main>`,
  });
}
