import type { Item } from "./item";

/** Straightening one chain can make room for its neighbour. */
const ROUNDS = 3;

/** Puts each lane, and each chain of boxes, on one vertical for as long as the items beside it leave room. */
export function straighten(lines: Item[][], roomOf: (line: Item[], index: number) => [from: number, to: number]): void {
  const places = new Map(lines.flatMap((line) => line.map((item, index) => [item, [line, index] as const])));
  const followers = new Set([...places.keys()].map(nextInChain));
  const starts = [...places.keys()].filter((item) => !followers.has(item));
  for (let round = 0; round < ROUNDS; round++) {
    for (const start of round % 2 === 0 ? starts : starts.toReversed()) {
      let run: Item[] = [];
      let [from, to] = [-Infinity, Infinity];
      const align = (): void => {
        const mean = run.reduce((sum, { x }) => sum + x, 0) / run.length;
        for (const item of run) item.x = Math.max(from, Math.min(to, mean));
      };
      for (let item: Item | undefined = start; item; item = nextInChain(item)) {
        const [left, right] = roomOf(...(places.get(item) as [Item[], number]));
        if (left > to || right < from) {
          align();
          [run, from, to] = [[], left, right];
        }
        run.push(item);
        [from, to] = [Math.max(from, left), Math.min(to, right)];
      }
      align();
    }
  }
}

function nextInChain(item: Item): Item | undefined {
  const ofItsKind = (others: Item[]): Item[] =>
    others.filter(({ box }) => (box === undefined) === (item.box === undefined));
  const below = ofItsKind(item.below);
  return below.length === 1 && ofItsKind(below[0].above).length === 1 ? below[0] : undefined;
}
