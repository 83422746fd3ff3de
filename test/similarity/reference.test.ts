import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { decodeText, readWorkflow } from "../../server/src/formats/read";
import { hasReferenceData, referencePath, referenceRows } from "../support/reference-data";
import { explain } from "../support/sketches";

describe.skipIf(!hasReferenceData)("real workflows", () => {
  const read = (file) =>
    readWorkflow(referencePath(file), decodeText(readFileSync(referencePath(file))), {
      detailed: false,
      readFile: () => undefined,
    })!.workflow;

  test("layers and modules equal the values of SciPy and RapidFuzz, and the paper's Figure 1 pair scores 0.2436", () => {
    const scores = referenceRows("expected/scores.tsv").map(([first, second, layers, modules]) => {
      const [a, b] = [read(first), read(second)];
      const score = explain(a, b, { measure: "layers" }).score;
      expect(score, `${first} ${second}`).toBeCloseTo(Number(layers), 9);
      expect(explain(a, b, { measure: "modules" }).score, `${first} ${second}`).toBeCloseTo(Number(modules), 9);
      return score;
    });
    expect(scores).toHaveLength(301);
    expect(scores[0].toFixed(4)).toBe("0.2436");
  });
});
