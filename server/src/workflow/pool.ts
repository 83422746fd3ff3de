/**
 * Computes once for each text, from a real copy of it: a slice would keep the whole file that it came from alive.
 * Forgetting is harmless, so it starts afresh before texts that were typed and gone can pile up.
 */
export function oncePerText<Result>(limit: number, compute: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      if (known.size >= limit) known.clear();
      const copy = detached(text);
      known.set(copy, (result = compute(copy)));
    }
    return result;
  };
}

export const MAX_POOLED_TEXTS = 200_000;

/** One shared copy of a text. */
export const pooled = oncePerText(MAX_POOLED_TEXTS, (text) => text);

/** V8 copies shorter slices by itself. */
const SHORTEST_SLICE = 13;

export function detached(text: string): string {
  return text.length < SHORTEST_SLICE ? text : (JSON.parse(JSON.stringify(text)) as string);
}
