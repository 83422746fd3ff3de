import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { MEASURES } from "../server/src/similarity/measures";
import { drawQueries, realCollection, realFolder, TARGET_SIZE } from "./collections";
import {
  COMMAND,
  figure,
  flowkin,
  median,
  note,
  sample,
  settings,
  table,
  target,
  timed,
  timeEach,
  type Section,
} from "./harness";
import { filesIn, generatedSet, scaleSet } from "./sets";

const SEARCH = ["search", "examples/galaxy/chip-seq.ga", "examples"];
const STARTS = 15;
const QUERIES = 100;
const RUNS = 3;

export const startSection: Section = {
  name: "start",
  title: "The command on the examples",
  async run() {
    const rows = [await startTimes("as it is")];
    // Node reads these certificates at each start, which makes a bare start slower and the ratio smaller.
    if (process.env.NODE_EXTRA_CA_CERTS) {
      delete process.env.NODE_EXTRA_CA_CERTS;
      rows.push(await startTimes("without `NODE_EXTRA_CA_CERTS`"));
    }
    note(`Whole processes of \`flowkin ${SEARCH.join(" ")}\`, in median ms.`);
    table(["Environment", "`node -e 0`", "`search`", "With `--json`", "With `--no-cache`"], rows);
  },
};

async function startTimes(environment: string): Promise<(string | number)[]> {
  const runs = [
    () => execFileSync(process.execPath, ["-e", "0"]),
    () => flowkin(...SEARCH),
    () => flowkin(...SEARCH, "--json"),
    () => flowkin(...SEARCH, "--no-cache"),
  ];
  const rounds: number[][] = [];
  for (let round = 0; round < STARTS; round++) rounds.push(await timeEach(runs, (run) => run()));
  const medians = runs.map((_, at) => median(rounds.map((times) => times[at])));
  const what = `\`flowkin search\` on the examples against \`node -e 0\`, environment ${environment}`;
  target(what, medians[1] / medians[0], { atMost: 4 }, "times");
  return [environment, ...medians];
}

export const commandLineSection: Section = {
  name: "command-line",
  title: "The command on large collections",
  async run() {
    const { files } = await realCollection();
    const real = drawQueries(files, QUERIES + 2).map(({ path }) => path);
    const rows = await commandsOn(realFolder(), real, true);
    if (!settings.folder) {
      const folder = generatedSet(settings.size);
      const large = await commandsOn(folder, sample(filesIn(folder), QUERIES + 2), false);
      rows.push(...large);
      const peak = Math.max(...large.map(({ megabytes }) => megabytes));
      if (settings.size === TARGET_SIZE)
        target(`Peak resident memory at ${figure(TARGET_SIZE)}`, peak, { atMost: 700 }, "MB");
    }
    note("Whole processes. All but the first on each collection find the cache filled.");
    table(
      ["Files", "Command", "Seconds", "Peak resident, MB"],
      rows.map(({ files, what, ms, megabytes }) => [files, what, ms / 1000, megabytes]),
    );
  },
};

export const commandMeasuresSection: Section = {
  name: "command-measures",
  title: "The command under every measure, and its near-copies",
  onRequest: true,
  async run() {
    const small = sample(filesIn(realFolder()), 100);
    const folders = settings.folder
      ? [settings.folder]
      : [realFolder(), scaleSet("recipes"), generatedSet(settings.size)];
    const sets = [
      { paths: small, files: small },
      ...folders.map((folder) => ({ paths: [folder], files: filesIn(folder) })),
    ];
    const measures = Object.keys(MEASURES);
    const rows = [...measures.map((measure) => [`\`search --measure ${measure}\``]), ["`duplicates`"]];
    for (const { paths, files } of sets) {
      const queries = sample(files, measures.length * RUNS);
      flowkin("find", "anything", ...paths.flatMap((path) => ["--in", path]));
      const commands = [
        ...measures.map((measure) =>
          queries.splice(0, RUNS).map((query) => ["search", query, ...paths, "--measure", measure]),
        ),
        [["duplicates", ...paths]],
      ];
      for (const [row, runs] of commands.entries()) {
        const peaks: number[] = [];
        const times = await timeEach(runs, (args) => peaks.push(peakMegabytes(args)));
        rows[row].push(`${figure(median(times) / 1000)} s, ${figure(Math.max(...peaks))} MB`);
      }
    }
    note(`Whole processes with the cache filled: the median of ${RUNS} queries, and the highest resident memory.`);
    table(["Command", ...sets.map(({ files }) => `${figure(files.length)} files`)], rows);
  },
};

interface Run {
  files: number;
  what: string;
  ms: number;
  megabytes: number;
}

async function commandsOn(folder: string, queries: string[], everyCommand: boolean): Promise<Run[]> {
  const [first, second, ...others] = queries;
  const queryFolder = mkdtempSync(join(tmpdir(), "flowkin-bench-queries-"));
  others.forEach((query, number) => copyFileSync(query, join(queryFolder, `${number}-${basename(query)}`)));
  const commands = {
    "`search`, first run": ["search", first, folder],
    "`search`": ["search", second ?? first, folder],
    ...(others.length > 0 && {
      [`\`search\`, a folder of ${others.length}`]: ["search", queryFolder, folder, "--json"],
    }),
    "`find WORDS`": ["find", "sort", "--in", folder],
    "`find --chain`": ["find", "--chain", "bowtie2,macs2", "--in", folder],
    ...(everyCommand && { "`duplicates`": ["duplicates", folder], "`inspect`": ["inspect", folder, "--json"] }),
  };
  const files = filesIn(folder).length;
  const runs: Run[] = [];
  for (const [what, args] of Object.entries(commands)) {
    const { ms, result: megabytes } = await timed(() => peakMegabytes(args));
    runs.push({ files, what, ms, megabytes });
  }
  rmSync(queryFolder, { recursive: true });
  return runs;
}

function peakMegabytes(args: string[]): number {
  const probe = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
  const options = { encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, stderr } = spawnSync(process.execPath, ["--import", probe, COMMAND, ...args], options);
  if (status !== 0) throw new Error(`flowkin ${args.join(" ")} failed: ${stderr}`);
  return (Number(stderr.trim().split("\n").pop()) * 1024) / 1e6;
}
