import fc from "fast-check";
import { expect, test } from "vitest";
import { textSimilarity } from "../../server/src/similarity/text";
import { Vocabulary } from "../../server/src/similarity/vocabulary";
import { finish } from "../../server/src/workflow/work";

test("a row of the vocabulary equals the library's edit distance, at any length", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "c", "é", "語", "😀"), maxLength: 110, size: "max" });
  fc.assert(
    fc.property(text, fc.array(text, { maxLength: 8 }), (query, texts) => {
      const vocabulary = new Vocabulary();
      const numbers = [...texts, query, ""].map((text) => vocabulary.add(text));
      const row = finish(vocabulary.row(query));
      for (const number of numbers) expect(row[number]).toBe(textSimilarity(query, vocabulary.texts[number]));
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("case, outer space and the encoding of accents make no difference", () => {
  const vocabulary = new Vocabulary();
  const number = vocabulary.add(" Cafe\u0301 ");
  expect(vocabulary.add("CAFÉ")).toBe(number);
  expect(finish(vocabulary.row("café"))[number]).toBe(1);
  expect(finish(vocabulary.row("cafe"))[number]).toBe(0.75);
});
