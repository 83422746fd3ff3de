import { readFileSync, statSync } from "node:fs";
import { Workspace } from "../server/src/workspace/workspace";
import { realFolder, TARGET_SIZE } from "./collections";
import { figure, median, note, settings, table, target, timed, timeEach, type Section } from "./harness";
import { filesIn, generatedSet, reference } from "./sets";

const CORPORA = ["galaxy", "taverna", "cwl", "format2", "n8n", "recipes"];
const ROUNDS = [1, 2, 3];

export const indexingSection: Section = {
  name: "indexing",
  title: "First indexing of each format",
  async run() {
    const folders = settings.folder
      ? [["own", settings.folder]]
      : CORPORA.map((name) => [name, reference("corpus", name)]);
    const rows = [];
    for (const [name, folder] of folders) {
      const files = filesIn(folder);
      const megabytes = files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
      // The operating system has the files in memory from here on, for both sides alike.
      files.forEach((file) => readFileSync(file));
      const bare = name === "galaxy" ? median(await timeEach(ROUNDS, () => files.forEach(readAndParse))) : undefined;
      const times = await timeEach(ROUNDS, () => new Workspace({ roots: [folder] }).refresh({ force: true }));
      const speed = megabytes / (times[0] / 1000);
      rows.push([name, files.length, megabytes, times[0], speed, Math.min(...times), bare ?? ""]);
      if (bare)
        target("Indexing Galaxy files, against reading and `JSON.parse`", times[0] / bare, { atMost: 3 }, "times");
      if (name === "taverna") target("Indexing Taverna files", speed, { atLeast: 30 }, "MB/s");
    }
    note(
      "With the writing of the cache. Targets are held against the first round, in which the code is still being compiled.",
    );
    table(["Files of", "Files", "MB", "First, ms", "MB/s", "Best of 3, ms", "Read and parse, ms"], rows);
  },
};

export const restartSection: Section = {
  name: "restart",
  title: "Restart on unchanged files",
  async run() {
    const rows = [];
    for (const folder of settings.folder ? [settings.folder] : [realFolder(), generatedSet(settings.size)]) {
      const files = filesIn(folder);
      // From a cold disk, the first start would mostly time the disk.
      files.forEach((file) => readFileSync(file));
      const start = async (force = false): Promise<number> => {
        globalThis.gc?.();
        const workspace = new Workspace({ roots: [folder] });
        return (await timed(() => workspace.refresh({ force }).then(() => workspace.snapshot()))).ms;
      };
      const first = await start(true);
      const restarts = [];
      const stats = [];
      for (let round = 0; round < ROUNDS.length; round++) {
        restarts.push(await start());
        stats.push((await timed(() => files.forEach((file) => statSync(file)))).ms);
      }
      rows.push([files.length, first, median(restarts), median(stats)]);
      if (files.length !== TARGET_SIZE) continue;
      const what = `Restart on ${figure(files.length)} files, against a bare \`stat\` of each`;
      target(what, median(restarts) / median(stats), { atMost: 4 }, "times");
    }
    table(["Files", "First start, ms", "Restart, median ms", "Bare `stat`, median ms"], rows);
  },
};

function readAndParse(file: string): void {
  try {
    JSON.parse(readFileSync(file, "utf8"));
  } catch {
    // Real folders have broken files.
  }
}
