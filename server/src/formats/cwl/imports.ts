import type { Fields, Value } from "../../workflow/model";
import { membersOf, type Member } from "../members";
import type { Source } from "../source";
import { Refusal } from "../syntax/refusal";
import { digestOf, isFields, listOf, textOf, withUnixLines, type Found } from "../values";

/** The inputs, outputs or steps of a workflow, with those that `$import` brings in. */
export function* sectionOf(source: Source, section: Found, shorthand: string): Generator<Member> {
  const whole = imported(source, section);
  for (const member of whole ? membersOf(whole.source, whole.value, shorthand) : []) {
    if (!("$import" in member.fields)) yield member;
    else if (!Array.isArray(whole?.value)) yield importedUnderKey(member);
    else {
      const part = imported(member.source, member.fields);
      if (part) yield* membersOf(part.source, listOf(part.value), shorthand);
    }
  }
}

/** In a map the key stays its name. An import of only a part of a file is left to its digest. */
function importedUnderKey(member: Member): Member {
  const part = textOf(member.fields.$import)?.includes("#") ? undefined : imported(member.source, member.fields);
  if (!part || !isFields(part.value)) return member;
  const { source, value: fields } = part;
  return { ...member, fields, source, place: [fields], nameSpan: () => source.nameSpan(fields, ["label"]) };
}

/**
 * Adds to each `$import`, `$include` and `$mixin` a digest of the file that it names. Never the content itself: a pull
 * request could name any file of the checkout, such as `.git/config`, and have the diff publish it.
 */
export function withDigests<Written extends Value>(source: Source, value: Written): Written {
  if (Array.isArray(value)) return value.map((item) => withDigests(source, item)) as Written;
  if (!isFields(value)) return value;
  const fields: Fields = { ...value };
  for (const key in fields) {
    const item = fields[key];
    if (typeof item === "object") fields[key] = withDigests(source, item);
    else if (typeof item === "string" && DIRECTIVES.includes(key) && !item.startsWith("#")) {
      const file = source.referred(decodedPath(item.split("#")[0]), [value, key]);
      if (file) fields[`${key}Digest`] = key === "$include" ? digestOf(withUnixLines(file.text)) : importDigest(file);
    }
  }
  return fields as Written;
}

/** A broken tool or import is no problem of the workflow's, whose diff then compares its text. */
export function contentOf(source: Source): Value {
  try {
    return source.value;
  } catch (error) {
    if (error instanceof Refusal) return { text: source.text };
    throw error;
  }
}

/** References are URIs, though a `%` may also be part of a file's name. */
export function decodedPath(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}

const DIRECTIVES = ["$import", "$include", "$mixin"];
const IMPORT_DIGESTS = new WeakMap<Source, string>();

function importDigest(file: Source): string {
  if (!IMPORT_DIGESTS.has(file)) {
    // Files may import each other.
    IMPORT_DIGESTS.set(file, "");
    IMPORT_DIGESTS.set(file, digestOf(withDigests(file, contentOf(file))));
  }
  return IMPORT_DIGESTS.get(file) as string;
}

function imported(source: Source, value: Found): { source: Source; value: Found } | undefined {
  if (!isFields(value) || typeof value.$import !== "string") return { source, value };
  const owner = source.open(decodedPath(value.$import), [value, "$import"]);
  return owner && { source: owner, value: owner.valueIfSound() };
}
