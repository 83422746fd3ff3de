import { withCommas } from "../../workflow/limits";
import { FlowkinError, type Span } from "../../workflow/model";
import { MAX_NESTING } from "../limits";

/** Why a file gives no workflow, and where. Messages are cached, so they quote names at most, never values. */
export class Refusal extends FlowkinError {
  readonly span: Span;

  constructor(message: string, where: Span | number = 0) {
    super(message);
    this.span = typeof where === "number" ? { start: where, end: where + 1 } : where;
  }
}

export function nestedTooDeeply(offset?: number): Refusal {
  return new Refusal(`The file is past the limit of ${withCommas(MAX_NESTING)} levels of nesting.`, offset);
}

export function truncated(text: string): Refusal {
  return new Refusal(
    "The file ends too early: it is truncated, or something is not closed.",
    text.trimEnd().length - 1,
  );
}

/** What went wrong with a file as a whole, which says more than a parser's complaint about it. */
export function damageOf(text: string): Refusal | undefined {
  const conflict = text.includes("<<<<<<<") ? /^<{7}(?: .*)?$/m.exec(text) : null;
  if (conflict && /^>{7}/m.test(text)) {
    const span = { start: conflict.index, end: conflict.index + conflict[0].length };
    return new Refusal("The file has merge conflict markers. Resolve the conflict.", span);
  }
  const start = text.trimStart().slice(0, 1_000);
  const cause = CAUSES.find(([pattern]) => pattern.test(start));
  return cause && new Refusal(cause[1]);
}

const CAUSES: [RegExp, string][] = [
  [/^$/, "The file is empty."],
  [/^```/, "The file starts with a Markdown code fence. Remove the lines of backticks."],
  [/^version https:\/\/git-lfs/, 'The file is a Git LFS pointer, not the workflow. Run "git lfs pull".'],
  [
    /^(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body)\b/i,
    "The file is an HTML page, perhaps an error page, not the workflow. Download the raw file.",
  ],
  [/^[45]\d\d:? [A-Z][A-Za-z ]+\s*$/, "The file holds an HTTP error message, not the workflow. Download it again."],
  // eslint-disable-next-line no-control-regex
  [/^(?:PK\x03\x04|\x1f\ufffd)/, "The file is a compressed archive. Unpack it."],
  [/\0/, "The file is binary, or UTF-16 without a byte-order mark. Save it as UTF-8."],
];
