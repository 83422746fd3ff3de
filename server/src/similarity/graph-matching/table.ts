import { inChunks, type Work } from "../../workflow/work";
import { matchingCeiling } from "../ceilings";
import { DistinctLists, listsOf, type Lists } from "../lists";
import { Numbering } from "../numbering";
import { GRAPHS_PER_CHUNK, type GraphForms } from "./forms";
import type { Weights } from "./problem";
import { degree, kindSize, kindStart, lowestSlot, shapeOf, SLOTS, type Shape } from "./shape";
import { larger, roundedUp, SCALE } from "./whole-numbers";

export interface GraphTable extends GraphForms {
  /** The distinct ways in which nodes fill their slots, as `degree * SLOTS + slot` for each used slot. */
  profiles: Lists;
  kinds: NodeTypes[];
}

/** The nodes of one kind, told apart by name and profile only. */
interface NodeTypes {
  /** By type: its name and its profile. */
  types: Lists;
  /** By form: its nodes' types. */
  nodes: Lists;
}

const NODES_PER_CHUNK = 200_000;
/** One pass over the collection serves this many query nodes. */
const LANES = 4;

export function* graphTable(forms: GraphForms): Work<GraphTable> {
  const { graphs, names } = forms;
  const profiles = new DistinctLists(
    names.items.length,
    graphs.reduce((ends, { links }) => ends + 2 * links.length, 0),
  );
  const kinds = (graphs[0]?.kindEnds ?? []).map((_, kind) => {
    const nodes = listsOf(graphs.length, (form) => kindSize(graphs[form], kind));
    return { nodes, types: new DistinctLists(nodes.items.length, 2 * nodes.items.length) };
  });
  const list = new Int32Array(SLOTS);
  yield* inChunks(graphs.length, GRAPHS_PER_CHUNK, (from, to) => {
    for (let form = from; form < to; form++) {
      const shape = shapeOf(graphs[form]);
      kinds.forEach(({ nodes, types }, kind) => {
        for (let node = kindStart(shape, kind), place = nodes.starts[form]; node < shape.kindEnds[kind]; node++) {
          list[1] = profiles.add(list, 0, writeProfile(shape, node, list));
          list[0] = names.items[names.starts[form] + node];
          nodes.items[place++] = types.add(list, 0, 2);
        }
      });
    }
  });
  return {
    ...forms,
    profiles: profiles.finished(),
    kinds: kinds.map(({ nodes, types }) => ({ nodes, types: types.finished() })),
  };
}

/**
 * For each form, a value that no mapping exceeds. A node pair earns at most what it would if all the ends that its
 * slots have room for were kept, and each node of either side is in one pair at most.
 */
export function* mappingCeilings(
  table: GraphTable,
  query: Shape,
  rows: readonly Float64Array[],
  weights: Weights,
): Work<Float64Array> {
  const ceilings = new Float64Array(table.graphs.length);
  for (const [kind, { types, nodes }] of table.kinds.entries()) {
    if (kindSize(query, kind) === 0 || types.count === 0) continue;
    const chunk = Math.ceil((NODES_PER_CHUNK * nodes.count) / nodes.items.length);
    const worth = new Int32Array(LANES * types.count);
    const bestOfType = new Float64Array(types.count);
    const fromQuery = new Float64Array(nodes.count);
    const distinct = distinctNodes(query, rows, kind);
    for (let first = 0; first < distinct.length; first += LANES) {
      const copies = new Int32Array(LANES);
      distinct.slice(first, first + LANES).forEach(([node, count], lane) => {
        copies[lane] = count;
        const room = roomByProfile(table.profiles, query, node);
        tabulateWorth(types, rows[node], room, weights, worth.subarray(lane), bestOfType);
      });
      yield* inChunks(nodes.count, chunk, (from, to) => addBest(nodes, worth, copies, fromQuery, from, to));
      yield;
    }
    yield* inChunks(nodes.count, chunk, (from, to) => {
      for (let form = from; form < to; form++) {
        ceilings[form] += Math.min(fromQuery[form], matchingCeiling(nodes, form, bestOfType, kindSize(query, kind)));
      }
    });
  }
  return ceilings;
}

/** Returns its length. */
function writeProfile(shape: Shape, node: number, list: Int32Array): number {
  let length = 0;
  for (let slots = shape.usedSlots[node]; slots !== 0; slots &= slots - 1) {
    list[length++] = degree(shape, node, lowestSlot(slots)) * SLOTS + lowestSlot(slots);
  }
  return length;
}

/** One query node for each row and profile, with how many are like it. */
function distinctNodes(query: Shape, rows: readonly Float64Array[], kind: number): [node: number, copies: number][] {
  const rowNumbers = new Numbering<Float64Array>();
  const distinct = new Map<string, [number, number]>();
  const list = new Int32Array(SLOTS);
  for (let node = kindStart(query, kind); node < query.kindEnds[kind]; node++) {
    const key = `${rowNumbers.add(rows[node])} ${list.subarray(0, writeProfile(query, node, list)).join()}`;
    distinct.set(key, [node, (distinct.get(key)?.[1] ?? 0) + 1]);
  }
  return [...distinct.values()];
}

/** How many of the node's ends each profile has room for. */
function roomByProfile({ count, starts, items }: Lists, query: Shape, node: number): Int32Array {
  const room = new Int32Array(count);
  for (let profile = 0; profile < count; profile++) {
    for (let place = starts[profile]; place < starts[profile + 1]; place++) {
      room[profile] += Math.min(Math.floor(items[place] / SLOTS), degree(query, node, items[place] % SLOTS));
    }
  }
  return room;
}

function tabulateWorth(
  { count, items }: Lists,
  row: Float64Array,
  room: Int32Array,
  { node, end, endBase }: Weights,
  worth: Int32Array,
  best: Float64Array,
): void {
  for (let type = 0; type < count; type++) {
    const similarity = row[items[2 * type]];
    const value = node * similarity + (end * similarity + endBase) * room[items[2 * type + 1]];
    worth[LANES * type] = roundedUp(value);
    if (value > best[type]) best[type] = value;
  }
}

function addBest(
  nodes: Lists,
  worth: Int32Array,
  copies: Int32Array,
  sums: Float64Array,
  from: number,
  to: number,
): void {
  const { starts, items } = nodes;
  for (let form = from; form < to; form++) {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let place = starts[form], end = starts[form + 1]; place < end; place++) {
      const cell = LANES * items[place];
      first = larger(first, worth[cell]);
      second = larger(second, worth[cell + 1]);
      third = larger(third, worth[cell + 2]);
      fourth = larger(fourth, worth[cell + 3]);
    }
    sums[form] += (copies[0] * first + copies[1] * second + copies[2] * third + copies[3] * fourth) / SCALE;
  }
}
