import { afterEach, expect, it, vi } from "vitest";
import { batched } from "../../client/batched";
import { similarContent } from "../../client/panel/similar-rows";
import { asText, nameThenFolder } from "../../client/text";

const query = { uri: "file:///w/tea.ga", title: "Tea", format: "galaxy", file: "tea.ga" };
const hit = { ...query, uri: "file:///w/chai.ga", title: "Chai", score: 0.5, scoreText: "50%", proven: true };
const hits = [{ ...hit, why: "shares boil", parts: [], matches: [], stale: false }];
const content = (changes: object) =>
  similarContent(
    { query, measure: "blend", hits, stale: false, partial: false, proven: true, candidates: 2, ms: 1, ...changes },
    query,
  );

afterEach(() => vi.useRealTimers());

it.each([
  [{}, /^Similar to “Tea”\.$/],
  [{ partial: true }, /partial/],
  [{ partial: true, hits: [] }, /partial/],
  [{ stale: true }, /Stale/],
  [{ proven: false }, /work limit/],
])("says above the hits what limits them: %j", (changes, message) => {
  expect(content(changes).message).toMatch(message);
});

it("marks a hit that is half typed", () => {
  expect(content({ hits: [{ ...hits[0], stale: true }] }).rows![0].label).toBe("1. 50% (stale) · Chai");
});

it.each([
  ["a.ga", "a.ga"],
  ["x/y/a.ga", "a.ga · x/y"],
  ["x\\y\\a.ga", "a.ga · x\\y"],
])("puts the name of %s first", (file, shown) => expect(nameThenFolder(file)).toBe(shown));

it("breaks the syntax of icons and links, and changes nothing that is seen", () => {
  const text = "$(bug) [go](command:x) f(x)";
  expect(asText(text)).not.toMatch(/\$\(|\]\(/);
  expect(asText(text).replaceAll("\u200b", "")).toBe(text);
});

it("sends batches of file events while events keep coming", () => {
  vi.useFakeTimers();
  const batches: number[][] = [];
  const add = batched<number>(100, (batch) => batches.push(batch));
  for (let event = 0; event < 6; event++) {
    add(event);
    vi.advanceTimersByTime(40);
  }
  expect(batches).toEqual([
    [0, 1, 2],
    [3, 4, 5],
  ]);
});
