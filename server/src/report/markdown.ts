import type { Comparison } from "../diff/model";
import { fenceFor, markdownCode } from "./escape";
import { noiseOf, sectionsOf, similarityOf, summaryOf, type Item, type Section } from "./sections";
import { diffLineText } from "./text";
import type { Phrase } from "./wording";

/** A longer list is collapsed, so that it does not bury the review's other comments. */
const MAX_OPEN_ITEMS = 20;

/** For a pull request. All that comes from a workflow is in code spans or blocks. */
export function comparisonAsMarkdown(comparison: Comparison): string {
  const blocks = [
    `### ${markdownCode(comparison.a.name)} → ${markdownCode(comparison.b.name)}`,
    `**${summaryOf(comparison)}.** ${similarityOf(comparison)}.`,
    ...sectionsOf(comparison).map(sectionBlock),
    noiseOf(comparison) && `_${noiseOf(comparison)}._`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function sectionBlock({ kind, heading, folded, items }: Section): string {
  const list = items.flatMap(itemLines).join("\n");
  const collapsed = folded || (items.length > MAX_OPEN_ITEMS && kind !== "lost-connection");
  return collapsed ? `<details><summary>${heading}</summary>\n\n${list}\n\n</details>` : `#### ${heading}\n\n${list}`;
}

function itemLines({ phrase, details, lines }: Item): string[] {
  const code = (lines ?? []).map(diffLineText);
  const fence = fenceFor(code.join("\n"), 3);
  const block = lines ? [`${fence}diff`, ...code, fence] : [];
  const nested = [...details.map((detail) => `- ${inline(detail)}`), ...block];
  return [`- ${inline(phrase)}`, ...nested.map((line) => `  ${line}`)];
}

function inline(phrase: Phrase): string {
  return phrase.map((part) => (typeof part === "string" ? part : markdownCode(part.quoted))).join("");
}
