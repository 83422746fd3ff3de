// The hot loops of the bounds take maxima, whose branches a processor mispredicts all the time. On whole numbers they
// need none. Rounding up keeps a bound a bound.

/** The worth of the largest workflow, scaled by this, still fits in 31 bits. */
export const SCALE = 2 ** 14;

export function roundedUp(value: number): number {
  return Math.ceil(value * SCALE) | 0;
}

export function larger(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (a - (difference & (difference >> 31))) | 0;
}
