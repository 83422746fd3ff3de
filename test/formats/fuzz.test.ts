import fc from "fast-check";
import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { resolve } from "node:path";
import { entriesOf } from "../../server/src/workflow/entry";
import { readFile, textOfFile } from "./support";

/** `FLOWKIN_FUZZ_RUNS=20000` makes it a long run. */
const options = { seed: 6, numRuns: Number(process.env.FLOWKIN_FUZZ_RUNS ?? 120) };

const SAMPLES = [
  "galaxy/rna-seq.ga",
  "galaxy/cut-and-run.gxwf.yml",
  "taverna/proteins-to-pathways.t2flow",
  "cwl/peak-calling.cwl",
  "n8n/paper-digest.json",
  "recipes/penne-arrabbiata.workflow.yaml",
];
const TOKENS = [
  ..."{}[]<>\"':,&*#/\\\n\t\0",
  "",
  "null",
  "</name>",
  "<port/>",
  "<!--",
  "- ",
  "__proto__",
  "\ud800",
  "&a ",
  "*a",
];
const VALUES = [
  null,
  true,
  -1,
  1.5,
  "",
  "constructor",
  "__proto__",
  "#main",
  "0/0",
  "subworkflow",
  [],
  [null],
  [[]],
  {},
  { id: {} },
  { $link: [] },
];

/** Whatever the text, a reading is sound, the same in both modes, and never the result of an exception. */
function check(path: string, text: string) {
  const [quick, detailed] = [false, true].map((mode) => readFile(path, mode, text));
  expect(quick?.problems).toEqual(detailed?.problems);
  for (const { message, span } of quick?.problems ?? []) {
    expect(message).not.toMatch(/reader failed/);
    expect(span.start >= 0 && span.start <= span.end && span.end <= text.length).toBe(true);
  }
  if (!quick?.workflow) return;
  const { nodes, edges } = detailed.workflow;
  const ids = new Set(nodes.map(({ id }) => id));
  expect(ids.size).toBe(nodes.length);
  expect(edges.filter(({ source, target }) => !ids.has(source) || !ids.has(target))).toEqual([]);
  const [a, b] = [quick, detailed].map(({ workflow }) => JSON.stringify(entriesOf(workflow, path, "", true)));
  expect(a).toBe(b);
}

function slotsOf(value: any): [any, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key] as [any, string], ...slotsOf(value[key])]);
}

describe.each(SAMPLES)("mutations of %s", (sample) => {
  const path = resolve("examples", sample);
  const original = textOfFile(path)!;
  const place = fc.noBias(fc.nat(1_000_000));
  const several = <T>(edit: fc.Arbitrary<T>) => fc.array(edit, { minLength: 1, maxLength: 4 });

  it("survives edits of its text", () => {
    const edits = several(fc.tuple(place, fc.nat(30), fc.constantFrom(...TOKENS)));
    const edited = (text, [at, length, token]) =>
      text.slice(0, at % text.length) + token + text.slice((at % text.length) + length);
    fc.assert(
      fc.property(edits, (list) => check(path, list.reduce(edited, original))),
      options,
    );
  });

  it("survives edits of its structure", () => {
    const edits = several(fc.tuple(place, fc.constantFrom<any>(undefined, ...VALUES)));
    fc.assert(
      fc.property(edits, (list) =>
        check(path, sample.endsWith(".t2flow") ? withoutElements(original, list) : withValues(original, list)),
      ),
      options,
    );
  });
});

function withValues(text: string, edits: [number, any][]) {
  const file = load(text);
  const slots = slotsOf(file);
  for (const [at, value] of edits) slots[at % slots.length][0][slots[at % slots.length][1]] = structuredClone(value);
  return JSON.stringify(file);
}

/** Drops elements, or puts text in place of what they hold. */
function withoutElements(text: string, edits: [number, any][]) {
  return edits.reduce((xml, [at, value]) => {
    const elements = [...xml.matchAll(/^( +)<([\w.]+)[^>/]*>/gm)];
    if (elements.length === 0) return xml;
    const { 0: opening, 2: name, index } = elements[at % elements.length];
    const close = xml.indexOf(`</${name}>`, index);
    return (
      xml.slice(0, index) +
      (value === undefined ? "" : `${opening}${value}</${name}>`) +
      xml.slice(close + name.length + 3)
    );
  }, text);
}
