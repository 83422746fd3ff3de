import { parseJson } from "./json";
import type { Parsed } from "./outline";
import { damageOf, Refusal } from "./refusal";
import { parseYaml } from "./yaml";

export const startsAsJson = (text: string): boolean => /^\s*(?:[{[]|\/[/*])/.test(text);

/** JSON or YAML, whichever the text is. Throws a `Refusal`. */
export function parse(path: string, text: string): Parsed & { documentCount?: number } {
  const namedJson = /\.json$/i.test(path);
  if (!namedJson && !startsAsJson(text)) {
    // Much that is damaged is still valid YAML.
    const damage = damageOf(text);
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
