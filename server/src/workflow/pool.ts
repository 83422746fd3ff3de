/** Forgetting costs only memory, so the pool starts afresh before labels that were typed and gone can pile up. */
const MAX_POOLED_TEXTS = 200_000;

const pool = new Map<string, string>();

/** One shared copy of a text. It is a real copy: a slice would keep the whole file that it came from alive. */
export function pooled(text: string): string {
  let copy = pool.get(text);
  if (copy === undefined) {
    if (pool.size >= MAX_POOLED_TEXTS) pool.clear();
    copy = detached(text);
    pool.set(copy, copy);
  }
  return copy;
}

/** V8 copies shorter slices by itself. */
const SHORTEST_SLICE = 13;

export function detached(text: string): string {
  return text.length < SHORTEST_SLICE ? text : (JSON.parse(JSON.stringify(text)) as string);
}
