import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

/** One part of the benchmark. It runs in a process of its own, in which `gc()` can be called, and prints Markdown. */
export interface Section {
  name: string;
  title: string;
  /** Runs only when it is named. */
  onRequest?: boolean;
  run(): void | Promise<void>;
}

export interface Settings {
  seed: number;
  /** A folder of the user's own workflows, which stands in for the real collections. */
  folder?: string;
  /** How many workflows the large generated set has. */
  size: number;
}

export interface Target {
  what: string;
  goal: string;
  measured: string;
  met: boolean;
}

/** The same in every process of a run. */
export const settings: Settings = JSON.parse(process.env.FLOWKIN_BENCH ?? "{}");

/** Ends a section that lacks something, with a message and without failing the run. */
export class Skipped extends Error {}

export function note(text: string): void {
  console.log(`${text}\n`);
}

export function table(header: string[], rows: (string | number)[][]): void {
  const cells = [header, ...rows].map((row) => row.map((cell) => (typeof cell === "number" ? figure(cell) : cell)));
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => (row[column] ?? "").length)));
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  note(cells.map((row) => `| ${widths.map((width, at) => (row[at] ?? "").padEnd(width)).join(" | ")} |`).join("\n"));
}

/** Reports a figure against its target. The section's targets are printed as one table after it. */
export function target(
  what: string,
  measured: number,
  goal: { atMost: number } | { atLeast: number },
  unit = "",
): void {
  const [words, limit] = "atMost" in goal ? ["at most", goal.atMost] : ["at least", goal.atLeast];
  const met = "atMost" in goal ? measured <= limit : measured >= limit;
  const shown = (value: number): string => `${figure(value)} ${unit}`.trim();
  process.send?.({ what, goal: `${words} ${shown(limit)}`, measured: shown(measured), met } satisfies Target);
}

/** Three significant digits, or all of a whole number's. */
export function figure(value: number): string {
  return value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

export async function timed<Result>(run: () => Result | Promise<Result>): Promise<{ ms: number; result: Result }> {
  const start = performance.now();
  const result = await run();
  return { ms: performance.now() - start, result };
}

/** The milliseconds that each item takes, one after the other. */
export async function timeEach<Item>(items: readonly Item[], run: (item: Item) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (const item of items) times.push((await timed(() => run(item))).ms);
  return times;
}

export const median = (values: number[]): number => percentile(values, 50);

/** By nearest rank. */
export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil((values.length * percent) / 100) - 1)];
}

/** Numbers from 0 up to 1, which the seed fixes (Mulberry32). */
export function randomNumbers(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Draws items by the run's seed, none twice. */
export function sample<Item>(items: readonly Item[], count: number): Item[] {
  const random = randomNumbers(settings.seed);
  const pool = [...items];
  return Array.from({ length: Math.min(count, pool.length) }, (_, drawn) => {
    const place = drawn + Math.floor(random() * (pool.length - drawn));
    [pool[drawn], pool[place]] = [pool[place], pool[drawn]];
    return pool[drawn];
  });
}

export const COMMAND = resolve("dist/flowkin.js");

/** Runs the built command and returns its output. Its cache is the run's own. */
export function flowkin(...args: string[]): string {
  return execFileSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
}
