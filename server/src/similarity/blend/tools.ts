import { LRUCache } from "lru-cache";
import { inChunks, type Work } from "../../workflow/work";
import type { Collection } from "../collection";
import { layeringsOf } from "../layering";
import { ENTRIES_PER_CHUNK, inverted, listsOf, type Lists } from "../lists";
import { textSimilarity } from "../text";
import { Vocabulary } from "../vocabulary";
import { rarity } from "./rarity";

/** Unrelated names share up to about half their letters. Likeness counts from here, and rises to 1. */
const CHANCE_LIKENESS = 0.5;
const MAX_KEPT_NEIGHBOURS = 1_000_000;

/** What a collection's tasks do, and how rare each such tool is. */
export interface ToolTable {
  /** For each candidate, its tasks' tools. */
  tools: Lists;
  /** For each tool, the candidates that have it, as often as they do. */
  postings: Lists;
  /** By tool. */
  weights: Float64Array;
  /** By candidate: the sum of its tasks' weights. */
  totals: Float64Array;
  /** By candidate. Those with one number have the same tools in the same layers. */
  layeringOf: Int32Array;
  weightOf(name: string): number;
  /** Of a normalised name and a tool's: 0 unless they are more alike than by chance. */
  likeness(name: string, tool: number): number;
  /** The tools whose likeness to a normalised name is above 0. */
  neighbours(name: string): Work<Neighbour[]>;
}

export interface Neighbour {
  tool: number;
  likeness: number;
}

export function toolTable(collection: Collection): Work<ToolTable> {
  return collection.derived("tools", function* () {
    const { vocabulary, tools, postings } = yield* toolUses(collection);
    const { weightOf } = yield* toolUses(collection.background);
    const weights = Float64Array.from(vocabulary.texts, weightOf);
    const totals = new Float64Array(tools.count);
    yield* inChunks(tools.count, 16 * ENTRIES_PER_CHUNK, (from, to) => {
      for (let candidate = from; candidate < to; candidate++) {
        for (let place = tools.starts[candidate]; place < tools.starts[candidate + 1]; place++)
          totals[candidate] += weights[tools.items[place]];
      }
    });
    const { layeringOf } = yield* layeringsOf(collection, tools);
    const kept = new LRUCache<string, Neighbour[]>({
      maxSize: MAX_KEPT_NEIGHBOURS,
      sizeCalculation: (list) => list.length + 1,
    });
    function* neighbours(name: string): Work<Neighbour[]> {
      const found = kept.get(name) ?? aboveChance(yield* vocabulary.tabulated(name));
      kept.set(name, found);
      return found;
    }
    const likeness = (name: string, tool: number): number => likenessAt(textSimilarity(name, vocabulary.texts[tool]));
    return { tools, postings, weights, totals, layeringOf, weightOf, likeness, neighbours };
  });
}

function aboveChance(similarities: Float64Array): Neighbour[] {
  const neighbours: Neighbour[] = [];
  for (let tool = 0; tool < similarities.length; tool++) {
    if (similarities[tool] > CHANCE_LIKENESS) neighbours.push({ tool, likeness: likenessAt(similarities[tool]) });
  }
  return neighbours;
}

function likenessAt(similarity: number): number {
  return Math.max(0, (similarity - CHANCE_LIKENESS) / (1 - CHANCE_LIKENESS));
}

function toolUses(
  collection: Collection,
): Work<Pick<ToolTable, "tools" | "postings" | "weightOf"> & { vocabulary: Vocabulary }> {
  const { entries } = collection;
  return collection.derived("tool uses", function* () {
    const vocabulary = new Vocabulary();
    const tools = listsOf(entries.length, (candidate) => entries[candidate].taskCount);
    const holders: number[] = [];
    const lastHolder: number[] = [];
    let files = 0;
    yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
      for (let candidate = from; candidate < to; candidate++) {
        const entry = entries[candidate];
        const isFile = entry.subworkflow === undefined;
        if (isFile) files++;
        for (let task = 0; task < entry.taskCount; task++) {
          const tool = (tools.items[tools.starts[candidate] + task] = vocabulary.add(entry.tools[task]));
          if (tool === holders.length) [holders[tool], lastHolder[tool]] = [0, -1];
          if (isFile && lastHolder[tool] !== candidate) holders[tool]++;
          lastHolder[tool] = candidate;
        }
      }
    });
    const postings = yield* inverted(tools, holders.length);
    return {
      vocabulary,
      tools,
      postings,
      weightOf: (name: string) => rarity(holders[vocabulary.find(name)] ?? 0, files),
    };
  });
}
