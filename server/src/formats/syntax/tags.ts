import { MAX_NESTING } from "../limits";
import { nestedTooDeeply, Refusal, truncated } from "./refusal";

/** Whether to leave out an element. `inner` gives its text with its tags. Names have no namespace prefix. */
export type Unwanted = (name: string, ancestors: readonly string[], inner: () => string) => boolean;

export interface Trimmed {
  text: string;
  /** Where a character of `text` was before. */
  originalOffset(offset: number): number;
}

const TAG = /<(\/?)([^\s<>/"'=&!?]+)(?:\s+[^\s<>/"'=]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*(\/?)>/y;
const OTHER_MARKUP = [
  ["<!--", "-->"],
  ["<![CDATA[", "]]>"],
  ["<?", "?>"],
  ["<!DOCTYPE", ">"],
];

/**
 * Checks that the tags nest, which the parser does not, and in the same pass cuts out the unwanted elements. They are
 * most of a Taverna file, and parsing them would take most of the time. Throws a `Refusal`.
 */
export function checkedAndTrimmed(text: string, unwanted: Unwanted): Trimmed {
  const names: string[] = [];
  const starts: number[] = [];
  const cuts: { start: number; end: number }[] = [];
  let [start, end, roots] = [0, 0, 0];
  const inner = (): string => text.slice(start, end);
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", end)) {
    TAG.lastIndex = at;
    const tag = TAG.exec(text);
    end = tag ? TAG.lastIndex : endOfOtherMarkup(text, at);
    if (!tag) continue;
    const name = tag[2].slice(tag[2].indexOf(":") + 1);
    if (!tag[1]) {
      if (names.length === 0 && roots++ > 0) throw new Refusal("Invalid XML: a second root element.", at);
      if (names.push(name) > MAX_NESTING) throw nestedTooDeeply(at);
      starts.push(at);
      if (!tag[3]) continue;
    }
    const open = names.pop();
    if (open !== name) {
      const cause = open === undefined ? "a closing tag too many" : "this closing tag does not match the open element";
      throw new Refusal(`Invalid XML: ${cause}.`, { start: at, end });
    }
    start = starts.pop() as number;
    if (!unwanted(name, names, inner)) continue;
    while (cuts.length > 0 && cuts[cuts.length - 1].start > start) cuts.pop();
    cuts.push({ start, end });
  }
  if (names.length > 0) throw truncated(text);
  return withoutCuts(text, cuts);
}

function endOfOtherMarkup(text: string, at: number): number {
  const [opening, closing] = OTHER_MARKUP.find(([start]) => text.startsWith(start, at)) ?? [];
  const close = text.indexOf(closing ?? ">", at);
  if (close < 0) throw truncated(text);
  if (!closing) throw new Refusal('Invalid XML: a malformed tag, or a "<" that should be written "&lt;".', at);
  if (opening === "<!DOCTYPE" && text.slice(at, close).includes("[")) {
    throw new Refusal("The file declares XML entities. Flowkin never expands them: remove the DOCTYPE.", at);
  }
  return close + closing.length;
}

function withoutCuts(text: string, cuts: { start: number; end: number }[]): Trimmed {
  const pieces = [...cuts, { start: text.length }].map(({ start }, index) =>
    text.slice(cuts[index - 1]?.end ?? 0, start),
  );
  let length = 0;
  const pieceEnds = pieces.map((piece) => (length += piece.length));
  return {
    text: pieces.join(""),
    originalOffset(offset) {
      let [low, high] = [0, cuts.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (pieceEnds[middle] <= offset) low = middle + 1;
        else high = middle;
      }
      return low === 0 ? offset : cuts[low - 1].end + offset - pieceEnds[low - 1];
    },
  };
}
