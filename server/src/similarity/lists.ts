import { inChunks, type Work } from "../workflow/work";

/** Many lists of integers in two arrays: list `n` is `items[starts[n]]` up to `items[starts[n + 1]]`. */
export interface Lists {
  count: number;
  starts: Int32Array;
  items: Int32Array;
}

/** How many entries a table takes in between two pauses. */
export const ENTRIES_PER_CHUNK = 1024;
/** How many plain numbers are worked out between two pauses. */
export const VALUES_PER_CHUNK = 131_072;

/** Empty lists of the given lengths. */
export function listsOf(count: number, lengthOf: (list: number) => number): Lists {
  const starts = new Int32Array(count + 1);
  for (let list = 0; list < count; list++) starts[list + 1] = starts[list] + lengthOf(list);
  return { count, starts, items: new Int32Array(starts[count]) };
}

/** A list for each entry. `itemOf` is called in order, with the item's place in its list and in all items. */
export function* filledLists<Entry>(
  entries: readonly Entry[],
  lengthOf: (entry: Entry) => number,
  itemOf: (entry: Entry, at: number, place: number) => number,
): Work<Lists> {
  const lists = listsOf(entries.length, (list) => lengthOf(entries[list]));
  const { starts, items } = lists;
  yield* inChunks(entries.length, ENTRIES_PER_CHUNK, (from, to) => {
    for (let list = from; list < to; list++) {
      for (let place = starts[list]; place < starts[list + 1]; place++) {
        items[place] = itemOf(entries[list], place - starts[list], place);
      }
    }
  });
  return lists;
}

/**
 * For each item below `itemCount`, the lists that hold it, in order. `values` stand beside the items, and come along.
 * Lists that are not `kept` are left out.
 */
export function* inverted(
  { count, starts, items }: Lists,
  itemCount: number,
  { values, kept }: { values?: Float64Array; kept?(list: number): boolean } = {},
): Work<Lists & { values: Float64Array }> {
  const lengths = new Int32Array(itemCount);
  yield* inChunks(count, 16 * ENTRIES_PER_CHUNK, (from, to) => {
    for (let list = from; list < to; list++) {
      if (!kept || kept(list))
        for (let place = starts[list]; place < starts[list + 1]; place++) lengths[items[place]]++;
    }
  });
  const postings = {
    ...listsOf(itemCount, (item) => lengths[item]),
    values: new Float64Array(values ? starts[count] : 0),
  };
  const next = postings.starts.slice();
  yield* inChunks(count, 8 * ENTRIES_PER_CHUNK, (from, to) => {
    for (let list = from; list < to; list++) {
      if (kept && !kept(list)) continue;
      for (let place = starts[list]; place < starts[list + 1]; place++) {
        const target = next[items[place]]++;
        postings.items[target] = list;
        if (values) postings.values[target] = values[place];
      }
    }
  });
  return postings;
}

/** Numbers the distinct ones among lists, so that equal layers and equal workflows are scored once. */
export class DistinctLists implements Lists {
  count = 0;
  starts: Int32Array;
  items: Int32Array;
  /** A hash table of list numbers plus one. Joining each list into a key for a Map is ten times slower. */
  private readonly slots: Int32Array;

  constructor(mostLists: number, mostItems: number) {
    this.starts = new Int32Array(mostLists + 1);
    this.items = new Int32Array(mostItems);
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * mostLists + 2)));
  }

  /** The number of the list `source[from]` up to `source[to]`. */
  add(source: Int32Array, from: number, to: number): number {
    const { starts, items, slots } = this;
    let hash = to - from;
    for (let place = from; place < to; place++) {
      hash = Math.imul(hash ^ source[place], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let slot = hash & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const list = slots[slot] - 1;
      if (starts[list + 1] - starts[list] !== to - from) continue;
      let place = from;
      while (place < to && source[place] === items[starts[list] + place - from]) place++;
      if (place === to) return list;
    }
    let end = starts[this.count];
    for (let place = from; place < to; place++) items[end++] = source[place];
    starts[++this.count] = end;
    slots[slot] = this.count;
    return this.count - 1;
  }

  /** Without the spare room and the hash table. */
  finished(): Lists {
    const { count, starts, items } = this;
    return { count, starts: starts.slice(0, count + 1), items: items.slice(0, starts[count]) };
  }
}
