import { structuredPatch } from "diff";
import type { DiffLine } from "./model";

const CONTEXT_LINES = 2;
/** Aligning costs the square of the edits. Past this many, the whole text is shown as replaced. */
const MAX_LINE_EDITS = 1_000;

/** Finds the changed lines in `texts`, and shows those of `shown`, which has the same lines with secrets masked. */
export function lineDiff(texts: string[], shown: string[]): DiffLine[] {
  const [before, after] = texts.map((text) => (text === "" ? "" : `${text}\n`));
  const [linesA, linesB] = shown.map((text) => (text === "" ? [] : text.split("\n")));
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_LINE_EDITS };
  const hunks = structuredPatch("", "", before, after, undefined, undefined, options)?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...linesA.map(() => "-"), ...linesB.map(() => "+")] },
  ];
  // A carriage return is shown only where it may be the change.
  const sameEndings = before.includes("\r\n") === after.includes("\r\n") || before === "" || after === "";
  return hunks.flatMap(({ oldStart, newStart, lines }) => {
    let [a, b] = [oldStart - 1, newStart - 1];
    const run = lines.map((line): DiffLine => {
      const sign = line[0] as DiffLine["sign"];
      const text = sign === "+" ? linesB[b] : linesA[a];
      if (sign !== "+") a++;
      if (sign !== "-") b++;
      return { sign, text: sameEndings ? text.replace(/\r$/, "") : text };
    });
    return [{ sign: "@", text: oldStart === newStart ? `line ${newStart}` : `line ${oldStart} → ${newStart}` }, ...run];
  });
}
