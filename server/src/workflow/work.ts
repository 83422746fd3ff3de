import { setImmediate as nextTurn } from "node:timers/promises";

/**
 * A computation that can be paused. It yields at least every few milliseconds, so that a server can answer other
 * requests, or drop it, in between. Scratch space shared between computations must not be held across a yield.
 */
export type Work<Result> = Generator<void, Result, void>;

/** How long one computation may keep the event loop to itself. */
const SLICE_MS = 2;
/** Enough for most hovers to end within one slice, however much else is under way. */
const HURRIED_SLICE_MS = 20;

const hurried = new WeakSet<AbortSignal>();

/** Gives the work that is paced with this signal most of the time, since someone is waiting for it. */
export function hurry(signal: AbortSignal): void {
  hurried.add(signal);
}

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Runs the work in slices. Rejects with the signal's reason once that is aborted. */
export async function pace<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const deadline = performance.now() + (signal && hurried.has(signal) ? HURRIED_SLICE_MS : SLICE_MS);
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await nextTurn();
  }
}

/** Calls a plain function on successive ranges of `0..count`: hot loops run slower inside a generator. */
export function* inChunks(count: number, size: number, visit: (from: number, to: number) => void): Work<void> {
  for (let from = 0; from < count; from += size) {
    if (from > 0) yield;
    visit(from, Math.min(count, from + size));
  }
}
