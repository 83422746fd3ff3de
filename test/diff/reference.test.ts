import { describe, expect, test } from "vitest";
import { comparisonAsJson } from "../../server/src/report/json";
import { comparisonAsText } from "../../server/src/report/text";
import { hasReferenceData, referencePath, referenceRows } from "../support/reference-data";
import { compare, read, rightStepPairs } from "./support";

const review = (name: string) => {
  const [before, after] = ["before.ga", "after.ga"].map((file) => read(referencePath("reviews", name, file)));
  return compare(before, after);
};
const kindsOf = ({ changes }) => changes.map(({ kind }) => kind);
const OF_STRUCTURE = /connection|step/;

describe.skipIf(!hasReferenceData)("real revisions", () => {
  test("an automatic update that dropped a connection", () => {
    const comparison = review("lost-connection");
    const { connections, steps } = comparisonAsJson(comparison);
    expect(connections).toMatchObject({ lost: [{ port: "clan_information" }], added: [] });
    expect(comparisonAsText(comparison)).toMatch(/^Lost connection: "clan_information" of "CMsearch deoverlap" in /);
    expect(steps.flatMap(({ changes }) => changes).filter(({ field }) => field === "version")).toHaveLength(113);
    expect(new Set(kindsOf(comparison))).toEqual(
      new Set(["lost-connection", "version", "parameter-key", "annotation"]),
    );
  });

  test("a removal that renumbered 60 steps", () => {
    const comparison = review("renumbered");
    expect(kindsOf(comparison)).toEqual(["removed-step"]);
    expect(comparison.noise.numbering).toBe(60);
  });

  test("version bumps", () => {
    const kinds = kindsOf(review("version-bumps"));
    expect(kinds.filter((kind) => kind === "version")).toHaveLength(17);
    expect(kinds.filter((kind) => OF_STRUCTURE.test(kind))).toEqual([]);
  });

  test("without uuids, 99% of the steps are matched as their uuids say", () => {
    const { right, all } = rightStepPairs(referenceRows("expected/step-pairs.tsv"), false);
    expect(all).toBeGreaterThan(1_000);
    expect(right / all).toBeGreaterThanOrEqual(0.99);
  });

  test("a workflow has the same steps and wiring as .ga and as Format 2", () => {
    const pairs = referenceRows("expected/same-workflow.tsv");
    expect(pairs).not.toEqual([]);
    for (const [native, converted] of pairs) {
      const { changes } = compare(read(referencePath(native)), read(referencePath(converted)));
      // The converter drops these three.
      const others = changes.filter(
        ({ field }) => !/^parameters\.validators$|^annotations\.(readme|help)$/.test(field ?? ""),
      );
      expect(others, converted).toEqual([]);
    }
  });
});
