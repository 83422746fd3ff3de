import { readFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { readJudgements } from "../server/src/evaluation/judgements";
import { averagePrecision, meanOf, tiesOf } from "../server/src/evaluation/metrics";
import { searchOptions } from "../server/src/search/options";
import { Collection } from "../server/src/similarity/collection";
import type { Part } from "../server/src/similarity/measure";
import { prepareMeasure } from "../server/src/similarity/measures";
import { finish } from "../server/src/workflow/work";
import { Workspace } from "../server/src/workspace/workspace";
import { note, table, target, type Section } from "./harness";
import { reference } from "./sets";

/** The best mean average precision that the papers' measures or plain TF-IDF have on each, by the reference data. */
const BASELINES = { "iwc-topics": 0.652, "taverna-domains": 0.596, "iwc-lineage": 0.856, "recipe-dishes": 0.489 };
const PARTS = ["steps", "annotations", "words"];
const RIVALS = ["modules", "layers", "layers+words"];

export const rankingSection: Section = {
  name: "ranking",
  title: "The quality of the default ranking",
  async run() {
    const tuned = [];
    for (const name of Object.keys(BASELINES)) tuned.push(precisions(await labelledSet(name)));
    const untuned = [precisions(await byRepository("cwl")), precisions(await byRepository("galaxy"))];
    note("Mean average precision. The last two sets, whose groups are repositories, had no part in designing `blend`.");
    table(
      ["Ranking", ...Object.keys(BASELINES), "Mean", "CWL", "Galaxy outside the IWC"],
      [...tuned[0].keys()].map((ranking) => {
        const [ofTuned, ofUntuned] = [tuned, untuned].map((sets) => sets.map((set) => set.get(ranking)!));
        return [ranking, ...[...ofTuned, meanOf(ofTuned)!, ...ofUntuned].map((value) => value.toFixed(3))];
      }),
    );
    const ofBlend = tuned.map((set) => set.get("`blend`")!);
    Object.entries(BASELINES).forEach(([name, atLeast], set) =>
      target(`\`blend\` on ${name}`, ofBlend[set], { atLeast }),
    );
    target("`blend`, mean of the four sets", meanOf(ofBlend)!, { atLeast: 0.68 });
  },
};

interface GroupedSet {
  collection: Collection;
  groups: string[];
}

async function labelledSet(name: string): Promise<GroupedSet> {
  const { judgements } = readJudgements(readFileSync(reference("quality", `${name}.csv`), "utf8"));
  const groups = new Map(
    judgements.flatMap((row) => ("file" in row ? [[resolve(reference("quality"), row.file), row.group]] : [])),
  );
  return groupedSet([...groups.keys()], (path) => groups.get(path));
}

/** At most twelve files of each repository, evenly spread, so that no large one decides the figure. */
async function byRepository(format: string): Promise<GroupedSet> {
  const root = reference("corpus", format);
  const { collection, groups } = await groupedSet([root], (path) => relative(root, path).split(sep)[0]);
  const kept = [...new Set(groups)]
    .filter((group) => !group.endsWith("+iwc"))
    .flatMap((group) => {
      const members = groups.flatMap((other, at) =>
        other === group && collection.entries[at].taskCount > 0 ? at : [],
      );
      return members.filter((_, place) => place % Math.ceil(members.length / 12) === 0);
    });
  return { collection: new Collection(kept.map((at) => collection.entries[at])), groups: kept.map((at) => groups[at]) };
}

async function groupedSet(roots: string[], groupOf: (path: string) => string | undefined): Promise<GroupedSet> {
  const workspace = new Workspace({ roots, cache: false });
  await workspace.refresh();
  const entries = workspace.snapshot().entries.filter(({ subworkflow }) => subworkflow === undefined);
  return { collection: new Collection(entries), groups: entries.map(({ path }) => groupOf(path)!) };
}

function precisions({ collection, groups }: GroupedSet): Map<string, number> {
  const scorersOf = (measure: string) => {
    const scorerFor = finish(prepareMeasure(collection, searchOptions({ measure })));
    return collection.entries.map((entry) => finish(scorerFor(entry)));
  };
  const precisionOf = (score: (query: number, candidate: number) => number): number =>
    meanOf(
      groups.map((group, query) => {
        const others = groups.flatMap((other, at) =>
          at === query ? [] : { score: score(query, at), relevant: other === group },
        );
        const relevant = others.filter((other) => other.relevant).length;
        return relevant > 0 ? averagePrecision(tiesOf(others.sort((a, b) => b.score - a.score)), relevant) : undefined;
      }),
    )!;
  const parts = scorersOf("blend").map((scorer) => groups.map((_, at) => finish(scorer.explain!(at)).parts!));
  const blendOf = (kept: (name: string) => boolean): number =>
    precisionOf((query, at) => weightedMean(parts[query][at].filter(({ name }) => kept(name))));
  const plain = (measure: string): [string, number] => {
    const scorers = scorersOf(measure);
    return [`\`${measure}\``, precisionOf((query, at) => finish(scorers[query].score(at, 0)).score)];
  };
  return new Map([
    ...[...RIVALS, "blend"].map(plain),
    ...PARTS.map((part): [string, number] => [`its ${part} alone`, blendOf((name) => name === part)]),
    ...PARTS.map((part): [string, number] => [`without its ${part}`, blendOf((name) => name !== part)]),
  ]);
}

function weightedMean(parts: Part[]): number {
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  return parts.reduce((sum, { score, weight }) => sum + (score * weight) / total, 0);
}
