/**
 * Places a line of things as near to their wishes as their order and distances allow (least squares, by pooling
 * neighbours that collide). `offsets` are their places when packed to the left, and `slack` is the room that remains.
 */
export function spread(wishes: { at: number; weight: number }[], offsets: number[], slack: number): number[] {
  const pools: { shift: number; weight: number; count: number }[] = [];
  wishes.forEach(({ at, weight }, index) => {
    const pool = { shift: at - offsets[index], weight, count: 1 };
    for (let last = pools.at(-1); last && last.shift > pool.shift; last = pools.at(-1)) {
      pool.shift = (pool.shift * pool.weight + last.shift * last.weight) / (pool.weight + last.weight);
      pool.weight += last.weight;
      pool.count += last.count;
      pools.pop();
    }
    pools.push(pool);
  });
  return pools
    .flatMap(({ shift, count }) => Array<number>(count).fill(Math.max(0, Math.min(slack, shift))))
    .map((shift, index) => shift + offsets[index]);
}
