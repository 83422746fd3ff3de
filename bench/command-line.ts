import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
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
  type Section,
} from "./harness";
import { filesIn, generatedSet } from "./sets";

const STARTS = 21;
const QUERIES = 100;

export const startSection: Section = {
  name: "start",
  title: "The command on the examples",
  async run() {
    const [bare, search, uncached] = [[], [], []] as number[][];
    const args = ["search", "examples/galaxy/chip-seq.ga", "examples"];
    for (let start = 0; start < STARTS; start++) {
      bare.push((await timed(() => execFileSync(process.execPath, ["-e", "0"]))).ms);
      search.push((await timed(() => flowkin(...args))).ms);
      uncached.push((await timed(() => flowkin(...args, "--no-cache"))).ms);
    }
    table(
      ["Whole process", "Median ms"],
      [
        ["`node -e 0`", median(bare)],
        [`\`flowkin ${args.join(" ")}\``, median(search)],
        ["The same with `--no-cache`", median(uncached)],
      ],
    );
    target(
      "`flowkin search` on the examples, against `node -e 0`",
      median(search) / median(bare),
      { atMost: 4 },
      "times",
    );
  },
};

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
