/** Collects items, and hands them on `waitMs` after the first of each batch, however many keep coming. */
export function batched<Item>(waitMs: number, send: (items: Item[]) => void): (item: Item) => void {
  const waiting: Item[] = [];
  return (item) => {
    if (waiting.push(item) === 1) setTimeout(() => send(waiting.splice(0)), waitMs);
  };
}
