import { basename, isAbsolute, relative, sep } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { eastAsianWidth } from "get-east-asian-width";
import { escapeTerminal } from "../report/escape";
import { shortened } from "../search/steps";
import type { Address } from "../workflow/entry";

/** A `--fail-on` condition was met. */
export const EXIT_CONDITION_MET = 1;
export const EXIT_COULD_NOT_RUN = 2;

/** Prints results, and ends the line. Any text from a workflow must have been through `escapeTerminal`. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  // JSON leaves these as they are, and a terminal would act on them.
  const unsafe = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;
  const json = JSON.stringify(value);
  print(json.replace(unsafe, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`));
}

/** False once the reader of the results has left, as `head` does, so that more work would be wasted. */
export async function isRead(): Promise<boolean> {
  await nextTurn();
  return !readerHasLeft;
}

/** A closed pipe is no failure: the exit code must still say whether a `--fail-on` condition was met. */
export function onOutputFailure(fail: (error: Error) => void): void {
  process.stderr.on("error", () => undefined);
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && !readerHasLeft) fail(error);
    readerHasLeft = true;
  });
}

/** One line on standard error. It is escaped here. */
export function warn(message: string): void {
  clearProgress();
  process.stderr.write(`${escapeTerminal(message)}\n`);
}

/** Lines in which cells are aligned, and escaped. The columns at the positions `right` are aligned to the right. */
export function tableLines(rows: string[][], right: number[] = []): string[] {
  const escaped = rows.map((row) => row.map((cell) => escapeTerminal(cell)));
  const widths: number[] = [];
  for (const row of escaped) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
  const padded = (cell: string, column: number): string => {
    const padding = " ".repeat(widths[column] - widthOf(cell));
    return right.includes(column) ? padding + cell : cell + padding;
  };
  return escaped.map((row) => row.map(padded).join("  ").trimEnd());
}

/** A path that can be opened from the current folder: relative to it, unless the absolute one is plainer. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path) || ".";
  return isAbsolute(near) || (near.startsWith(`..${sep}`) && near.length >= path.length) ? path : near;
}

/** The fields that name a workflow in JSON. */
export function addressFields({ path, subworkflow }: Address): Address {
  return { path: shownPath(path), subworkflow };
}

export function shownAddress({ path, subworkflow }: Address): string {
  return subworkflow === undefined ? shownPath(path) : `${shownPath(path)} (subworkflow ${subworkflow})`;
}

/** Short enough for a table. The file's name stands in for a missing title. */
export function shownTitle({ title, path }: Address & { title: string }): string {
  return shortened(title || basename(path), LONGEST_TITLE);
}

/** A callback that shows progress, on a terminal only, until anything else is printed. Quick work shows none. */
export function progress(doing: string): (done: number, total: number) => void {
  let shownAt = performance.now();
  return (done, total) => {
    if (!process.stderr.isTTY || performance.now() - shownAt < PROGRESS_INTERVAL_MS) return;
    shownAt = performance.now();
    showsProgress = true;
    process.stderr.write(`${CLEAR_LINE}${doing}: ${done} of ${total}`);
  };
}

export function clearProgress(): void {
  if (showsProgress) process.stderr.write(CLEAR_LINE);
  showsProgress = false;
}

const LONGEST_TITLE = 48;
const PROGRESS_INTERVAL_MS = 150;
const CLEAR_LINE = "\r\x1b[K";
let showsProgress = false;
let readerHasLeft = false;

function widthOf(text: string): number {
  let width = 0;
  for (const letter of text.replace(/\p{M}/gu, "")) width += eastAsianWidth(letter.codePointAt(0) as number);
  return width;
}
