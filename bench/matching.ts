import { rightStepPairs, textOf } from "../test/diff/support";
import { referenceRows } from "../test/support/reference-data";
import { table, target, type Section } from "./harness";
import { reference, revisionHistories } from "./sets";

interface GalaxyStep {
  type: string;
  uuid?: string;
}

export const matching: Section = {
  name: "matching",
  title: "Step matching without uuids",
  async run() {
    const histories = revisionHistories();
    const renumbered = referenceRows("expected/step-pairs.tsv");
    const isOther = ([a, b]: string[]): boolean => !renumbered.some(([before, after]) => before === a && after === b);
    const others = (reach: number): string[][] =>
      histories
        .flatMap((files) => files.flatMap((a, at) => files.slice(at + 1, at + 1 + reach).map((b) => [a, b])))
        .filter(isOther)
        .map(([a, b]) => [a, b, stepsByUuid(a, b)])
        .filter(([, , pairs]) => pairs !== "");
    const sets = {
      "With renumbered steps": renumbered,
      "All others": others(Infinity),
      "Successive others": others(1),
    };
    const rows = Object.entries(sets).map(([name, pairs]) => {
      const [{ right, all }, withUuids] = [false, true].map((uuids) => rightStepPairs(pairs, uuids));
      const share = (100 * right) / all;
      if (pairs === renumbered) target("Steps matched rightly without uuids", share, { atLeast: 99 }, "%");
      return [name, pairs.length, all, right, share, withUuids.right];
    });
    table(["Revisions", "Pairs", "Steps", "Matched rightly without uuids", "%", "With uuids"], rows);
  },
};

/** As `2=2 3=4`: the tool steps whose uuid is in each file once. */
function stepsByUuid(before: string, after: string): string {
  const [a, b] = [before, after].map((file) => {
    const steps = Object.entries<GalaxyStep>(JSON.parse(textOf(reference(file))).steps);
    const isUnique = (uuid?: string): boolean => !!uuid && steps.filter(([, step]) => step.uuid === uuid).length === 1;
    return new Map(
      steps.filter(([, { type, uuid }]) => type === "tool" && isUnique(uuid)).map(([id, { uuid }]) => [uuid, id]),
    );
  });
  return [...a].flatMap(([uuid, id]) => (b.has(uuid) ? [`${id}=${b.get(uuid)}`] : [])).join(" ");
}
