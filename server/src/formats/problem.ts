import type { Problem, Span } from "../workflow/model";

export function problemAt(text: string, severity: Problem["severity"], message: string, where: Span): Problem {
  const start = Math.max(0, Math.min(where.start, text.length));
  const span = { start, end: Math.max(start, Math.min(where.end, text.length)) };
  const breaks = /\r\n?|\n/g;
  let [line, lineStart] = [1, 0];
  for (; breaks.test(text) && breaks.lastIndex <= start; line++) lineStart = breaks.lastIndex;
  return { severity, message, span, line, column: start - lineStart + 1 };
}

/** Enough to mark a spot, in a file that is all on one line too. */
const LONGEST_MARK = 120;

export function firstLine(text: string, { start, end }: Span): Span {
  return { start, end: start + text.slice(start, Math.min(end, start + LONGEST_MARK)).search(/[\r\n]|$/) };
}
