import { fork } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { Argument, Command } from "commander";
import { count } from "../server/src/cli/options";
import { figure, note, Skipped, table, type Section, type Settings, type Target } from "./harness";
import { SECTIONS } from "./sections";

const named = (name: string): Section => SECTIONS.find((section) => section.name === name)!;

if (process.env.FLOWKIN_BENCH_SECTION) void runHere(named(process.env.FLOWKIN_BENCH_SECTION));
else {
  void new Command("npm run bench --")
    .addArgument(new Argument("[section...]", "the sections to run").choices(SECTIONS.map(({ name }) => name)))
    .option("--seed <number>", "draws the queries; by default a new one for each run", count)
    .option("--folder <path>", "your own workflows, in place of the real collections")
    .option("--size <count>", "how many workflows the large generated set has", count, 100_000)
    .action(async (names: string[], { seed = randomInt(1, 1e6), folder, size }, command: Command) => {
      const own = folder && resolve(process.env.INIT_CWD ?? ".", folder);
      if (own && !statSync(own, { throwIfNoEntry: false })?.isDirectory()) command.error(`${own} is not a folder.`);
      const sections = names.length > 0 ? names.map(named) : SECTIONS.filter((section) => !section.onRequest);
      await runAll(sections, { seed, folder: own, size });
    })
    .parseAsync();
}

async function runAll(sections: Section[], settings: Settings): Promise<void> {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  const hardware = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${process.platform}`;
  note(`# Benchmark\n\n${hardware}, Node ${process.versions.node}, \`--seed ${settings.seed}\``);
  const all: Target[] = [];
  for (const section of sections) {
    note(`## ${section.title} (\`${section.name}\`)`);
    const targets = await runApart(section, settings);
    if (targets.length > 0) printTargets(targets);
    all.push(...targets);
  }
  const missed = all.filter(({ met }) => !met);
  note(`## Summary\n\n${all.length - missed.length} of ${all.length} targets met, in ${figure(process.uptime())} s.`);
  if (missed.length > 0) printTargets(missed);
}

/** No section profits from another's compiled code or cache, or pays for its garbage. */
async function runApart({ name }: Section, settings: Settings): Promise<Target[]> {
  const cache = mkdtempSync(join(tmpdir(), "flowkin-bench-cache-"));
  const env = {
    FLOWKIN_BENCH: JSON.stringify(settings),
    FLOWKIN_BENCH_SECTION: name,
    FLOWKIN_BENCH_USER_CACHE: process.env.XDG_CACHE_HOME ?? "",
    XDG_CACHE_HOME: cache,
  };
  const heap = `--max-old-space-size=${Math.round((0.6 * totalmem()) / 2 ** 20)}`;
  const child = fork(__filename, {
    env: { ...process.env, ...env },
    execArgv: [...process.execArgv, "--expose-gc", heap],
  });
  const targets: Target[] = [];
  child.on("message", (target: Target) => targets.push(target));
  const [code] = await once(child, "close");
  rmSync(cache, { recursive: true, force: true });
  if (code !== 0) {
    note("**This section failed.**");
    process.exitCode = 1;
  }
  return targets;
}

async function runHere(section: Section): Promise<void> {
  try {
    await section.run();
  } catch (error) {
    if (!(error instanceof Skipped)) throw error;
    note(`Skipped: ${error.message}`);
  }
}

function printTargets(targets: Target[]): void {
  table(
    ["What", "Target", "Measured", "Result"],
    targets.map(({ what, goal, measured, met }) => [what, goal, measured, met ? "met" : "**missed**"]),
  );
}
