import { LRUCache } from "lru-cache";
import { parseJson } from "./json";
import type { Parsed } from "./outline";
import { damageOf, Refusal } from "./refusal";
import { parseYaml } from "./yaml";

export const startsAsJson = (text: string): boolean => /^\s*(?:[{[]|\/[/*])/.test(text);

/** JSON or YAML, whichever the text is. Throws a `Refusal`. */
export function parse(path: string, text: string): Parsed {
  try {
    return parseEither(path, text);
  } catch (error) {
    const syntactic = error instanceof Refusal && error.message.startsWith("Invalid");
    throw (syntactic && noBreakSpace(text, /(?:^[ \t]*|^[ -]*[\w"]+:)\u00a0/m)) || error;
  }
}

/** The same for a file that many workflows may refer to. Readers never change a value, so they can share it. */
export function parseShared(path: string, text: string): Parsed {
  let kept = shared.get(path);
  if (kept?.text !== text) shared.set(path, (kept = { text, parsed: parse(path, text) }));
  return kept.parsed;
}

/** Enough for the tools of a large pipeline. A parsed file takes many times the memory of its text. */
const MAX_SHARED_CHARACTERS = 1_000_000;

const shared = new LRUCache<string, { text: string; parsed: Parsed }>({
  maxSize: MAX_SHARED_CHARACTERS,
  sizeCalculation: ({ text }) => text.length + 1,
});

/** Parsers take one for a letter, and complain of something else further on. */
function noBreakSpace(text: string, misplaced: RegExp): Refusal | undefined {
  const found = misplaced.exec(text);
  const message = "A no-break space, as web pages have, stands in place of a plain one. Replace it.";
  return found ? new Refusal(message, found.index + found[0].length - 1) : undefined;
}

function parseEither(path: string, text: string): Parsed {
  const namedJson = /\.json$/i.test(path);
  if (!namedJson && !startsAsJson(text)) {
    // Much that is damaged is still valid YAML.
    const damage = damageOf(text) ?? noBreakSpace(text, /^\u00a0/m);
    if (damage) throw damage;
    return parseYaml(text);
  }
  try {
    return parseJson(text);
  } catch (error) {
    const cause = damageOf(text) ?? error;
    if (cause !== error || !/\.(?:ya?ml|cwl)$/i.test(path)) throw cause;
    try {
      // YAML's flow style starts like JSON.
      return parseYaml(text);
    } catch (yamlError) {
      throw yamlError instanceof Refusal ? cause : yamlError;
    }
  }
}
