import { LRUCache } from "lru-cache";
import { inChunks, type Work } from "../../workflow/work";
import type { Collection } from "../collection";
import { layeringsOf } from "../layering";
import { ENTRIES_PER_CHUNK, inverted, type Lists } from "../lists";
import { textSimilarity } from "../text";
import { textTable } from "../texts";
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
    const { vocabulary, ofEntry: tools } = yield* textTable(collection, "tools");
    const postings = yield* inverted(tools, vocabulary.texts.length);
    const weightOf = yield* toolRarity(collection.background);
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

function toolRarity(collection: Collection): Work<(name: string) => number> {
  return collection.derived("tool rarity", function* () {
    const { vocabulary, ofEntry } = yield* textTable(collection, "tools");
    const { starts, items } = ofEntry;
    const holders = new Int32Array(vocabulary.texts.length);
    const lastHolder = new Int32Array(holders.length).fill(-1);
    let files = 0;
    yield* inChunks(ofEntry.count, 8 * ENTRIES_PER_CHUNK, (from, to) => {
      for (let candidate = from; candidate < to; candidate++) {
        if (collection.entries[candidate].subworkflow !== undefined) continue;
        files++;
        for (let place = starts[candidate]; place < starts[candidate + 1]; place++) {
          if (lastHolder[items[place]] !== candidate) holders[items[place]]++;
          lastHolder[items[place]] = candidate;
        }
      }
    });
    return (name: string) => rarity(holders[vocabulary.find(name)] ?? 0, files);
  });
}
