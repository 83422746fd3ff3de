import { dump, load } from "js-yaml";
import { changesBetween } from "../../server/src/diff/changes";
import { graphOf } from "../../server/src/diff/graph";
import { matchSteps } from "../../server/src/diff/matching";
import { noiseBetween } from "../../server/src/diff/noise";
import { finish } from "../../server/src/workflow/work";
import { reading, textOf } from "./support";

/** Changes each value of a file in turn, and says what became of that. `place` is the path of keys or tags to it. */
export function* outcomesOfMutations(path: string) {
  const text = textOf(path);
  const original = reading(path, text)!;
  const before = graphOf(original.workflow!);
  for (const [place, mutant] of /^\s*</.test(text) ? xmlMutants(text) : dataMutants(text)) {
    const { workflow, problems } = reading(path, mutant()) ?? {};
    if (!workflow) {
      yield { place, outcome: "refused" };
      continue;
    }
    const after = graphOf(workflow);
    const partners = finish(matchSteps(before, after));
    if (finish(changesBetween(before, after, partners)).length > 0) yield { place, outcome: "reported" };
    else if (Object.keys(noiseBetween(before, after, partners)).length > 0) yield { place, outcome: "noise" };
    else yield { place, outcome: problems!.length > original.problems.length ? "warned" : "missed" };
  }
}

type Mutant<Result> = [place: string, make: () => Result];

function* dataMutants(text: string): Generator<Mutant<string>> {
  const json = /^\s*\{/.test(text);
  for (const [place, make] of valueMutants(json ? JSON.parse(text) : load(text), "")) {
    yield [place, () => (json ? JSON.stringify(make()) : dump(make()))];
  }
}

function* valueMutants(value: any, place: string): Generator<Mutant<unknown>> {
  const encoded = place.includes("tool_state") && typeof value === "string" ? parsed(value) : undefined;
  if (encoded !== undefined) {
    for (const [inner, make] of valueMutants(encoded, place)) yield [inner, () => JSON.stringify(make())];
  } else if (typeof value === "object" && value !== null) {
    for (const key of Object.keys(value)) {
      const name = /stickyNote$/.test(value[key]?.type) ? "note" : key;
      for (const [inner, make] of valueMutants(value[key], `${place}/${name}`)) {
        yield [inner, () => (Array.isArray(value) ? value.with(Number(key), make()) : { ...value, [key]: make() })];
      }
    }
  } else {
    yield [place, () => (typeof value === "boolean" ? !value : typeof value === "number" ? value + 977 : `${value}q`)];
  }
}

function parsed(text: string) {
  try {
    return /^["[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function* xmlMutants(text: string): Generator<Mutant<string>> {
  const open: string[] = [];
  const extended = (at: number) => () => `${text.slice(0, at)}q${text.slice(at)}`;
  const tokens = /<!--[^]*?-->|<\?[^]*?\?>|<!\[CDATA\[[^]*?\]\]>|<(\/?)([^\s/>]+)(?:"[^"]*"|[^">])*>|[^<]+/g;
  for (const { 0: token, 1: closing, 2: tag, index } of text.matchAll(tokens)) {
    if (closing) open.pop();
    else if (tag) {
      open.push(tag);
      for (const attribute of token.matchAll(/([\w:.-]+)="[^"]*"/g)) {
        yield [`/${open.join("/")}/@${attribute[1]}`, extended(index + attribute.index + attribute[0].length - 1)];
      }
      if (token.endsWith("/>")) open.pop();
    } else if (token.trim() && !/^<[?!][^[]/.test(token)) {
      yield [`/${open.join("/")}`, extended(index + token.replace(/\]\]>$/, "").trimEnd().length)];
    }
  }
}
