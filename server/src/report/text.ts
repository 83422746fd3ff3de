import type { Change, Comparison, DiffLine } from "../diff/model";
import type { Fields } from "../workflow/model";
import { escapeTerminal } from "./escape";
import { noiseOf, sectionsOf, similarityOf, summaryOf, type Item } from "./sections";
import { plainText, settingPhrases, type Phrase } from "./wording";

export type Style = "bold" | "dim" | "red" | "green";

export interface TextOptions {
  /** Also lists what is folded. */
  unfold?: boolean;
  /** Colours a line that is already escaped. */
  paint?(style: Style, line: string): string;
}

const STYLE_OF_SIGN: Record<DiffLine["sign"], Style> = { "+": "green", "-": "red", " ": "dim", "@": "dim" };

/** The most serious change is on the first line, and the summary on the last ones, where a terminal leaves the eye. */
export function comparisonAsText(comparison: Comparison, options: TextOptions = {}): string {
  const { unfold, paint = (_, line) => line } = options;
  const settingsOf = ({ kind, after = {}, lines }: Change): Phrase[] =>
    unfold && kind === "added-step" ? settingPhrases({ ...(after as Fields), ...(lines && { script: null }) }) : [];
  const itemLines = ({ phrase, details, changes, lines = [] }: Item): string[] => [
    escapeTerminal(plainText(phrase)),
    ...[...details, ...settingsOf(comparison.changes[changes[0]])].map(
      (detail) => `    ${escapeTerminal(plainText(detail))}`,
    ),
    ...lines.map((line) => `    ${paint(STYLE_OF_SIGN[line.sign], diffLineText(line))}`),
  ];
  const blocks = sectionsOf(comparison).map(({ kind, heading, folded, items }) => {
    const title = paint("bold", heading);
    if (folded && !unfold) return `${title} (--unfold lists them)`;
    if (kind === "lost-connection") {
      return items.map((item) => `${paint("red", "Lost connection:")} ${itemLines(item).join("\n")}`).join("\n");
    }
    return [`${title}:`, ...items.flatMap(itemLines).map((line) => `  ${line}`)].join("\n");
  });
  const summary = escapeTerminal(`${summaryOf(comparison)} from ${comparison.a.name} to ${comparison.b.name}.`);
  const notes = [similarityOf(comparison), noiseOf(comparison)].filter(Boolean).map((note) => `${note}.`);
  return `${[...blocks, `${summary}\n${paint("dim", notes.join(" "))}`].join("\n\n")}\n`;
}

export function diffLineText({ sign, text }: DiffLine): string {
  const line = text.split("\t").map(escapeTerminal).join("\t");
  return sign === "@" ? `@@ ${line} @@` : `${sign} ${line}`;
}
