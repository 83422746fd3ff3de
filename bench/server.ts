import { cpSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver/node";
import { uriOf, type Client } from "../test/lsp/client";
import {
  figure,
  median,
  note,
  percentile,
  sample,
  settings,
  table,
  target,
  timed,
  timeEach,
  type Section,
} from "./harness";
import { edited, hover, memoryOf, startServer, subjectsOf, timeFeatures, type Subject } from "./server-session";
import { filesIn, generatedSet, scaleSet } from "./sets";

export const serverResponsiveness: Section = {
  name: "server",
  title: "The language server's responsiveness, on scale/galaxy",
  run: () =>
    inCopy(filesIn(scaleSet("galaxy")), async (folder, files) => {
      const subjects = await subjectsOf(files, 900);
      const client = await startServer(folder);
      const hovers = {
        "while indexing": await hoversDuring(client, subjects, client.settled()),
        "at rest": await hoversDuring(client, subjects, sleep(3000)),
        "during `graph` searches": await hoversDuring(client, subjects, graphSearches(client, subjects.splice(-12))),
      };
      table(
        ["Hover", "Median (ms)", "p95 (ms)", "Longest (ms)", "Hovers"],
        Object.entries(hovers).map(([when, times]) => [
          when,
          median(times),
          percentile(times, 95),
          Math.max(...times),
          times.length,
        ]),
      );
      for (const [when, times] of Object.entries(hovers))
        target(`Hover ${when}, p95`, percentile(times, 95), { atMost: 50 }, "ms");
      target(
        "A cancelled request ends, longest",
        Math.max(...(await cancellations(client, subjects))),
        { atMost: 100 },
        "ms",
      );
      target(
        "An edit shows in results, longest",
        Math.max(...(await edits(client, sample(files, 10)))),
        { atMost: 500 },
        "ms",
      );
      target(
        "The index is right after 2,000 files change",
        await storm(client, sample(files, 2000)),
        { atMost: 5000 },
        "ms",
      );
      await client.stop();
    }),
};

export const serverFeatures: Section = {
  name: "server-features",
  title: "Every feature through the language server",
  async run() {
    const files = filesIn(settings.folder ?? scaleSet("galaxy"));
    await inCopy(sample(files, 100), (folder) => features("100 files", folder, MEASURES));
    await features(settings.folder ?? "scale/galaxy", settings.folder ?? scaleSet("galaxy"), [
      "blend",
      "layers",
      "modules",
    ]);
  },
};

export const serverMeasures: Section = {
  name: "server-measures",
  title: "Every feature and measure through the language server, on the scale sets",
  onRequest: true,
  async run() {
    for (const set of ["galaxy", "recipes"] as const) await features(`scale/${set}`, scaleSet(set), MEASURES);
  },
};

export const serverAtScale: Section = {
  name: "server-scale",
  title: "The language server on the large generated set",
  async run() {
    const folder = generatedSet(settings.size);
    const files = filesIn(folder);
    const subjects = await subjectsOf(files, 160);
    const start = async () => {
      const client = await startServer(folder, { cache: true });
      await client.request("flowkin/status", {});
      return { client, ms: (await timed(() => client.settled())).ms };
    };
    const first = await start();
    for (const subject of subjects.slice(0, 3)) await hover(first.client, subject, subject.title);
    const afterFirst = await memoryOf(first.client);
    await first.client.stop();

    const stat = await timed(() => files.forEach((file) => statSync(file)));
    const { client, ms } = await start();
    note(
      `${figure(files.length)} files: first indexing ${figure(first.ms)} ms, restart ${figure(ms)} ms, a bare stat of each ${figure(stat.ms)} ms.`,
    );
    await timeFeatures(client, subjects, ["blend", "layers"]);
    const afterAll = await memoryOf(client);
    await timeViews(client);
    const afterViews = await memoryOf(client);
    await client.stop();
    target("Restart of the server, against a bare stat", ms / stat.ms, { atMost: 4 }, "times");
    target("Peak resident memory: first indexing and hovers", afterFirst.peak, { atMost: 700 }, "MB");
    target("Peak resident memory: restart, hovers and searches", afterAll.peak, { atMost: 700 }, "MB");
    target("Peak resident memory: and then near-copies and the map", afterViews.peak, { atMost: 700 }, "MB");
  },
};

export const serverEndurance: Section = {
  name: "server-endurance",
  title: "The language server's heap after 10,000 edits and searches, on scale/galaxy",
  onRequest: true,
  async run() {
    const folder = scaleSet("galaxy");
    const client = await startServer(folder);
    const files = sample(filesIn(folder), 1010);
    await client.settled();
    /** Ten edits of each file, each followed by a search. */
    const work = async (path: string) => {
      const uri = uriOf(path);
      for (let edit = 0; edit < 10; edit++) {
        client.type(uri, edited(path, `${basename(path)} ${edit}`));
        await client.request("flowkin/findSimilar", { query: { uri } });
      }
      client.close(uri);
    };
    for (const path of files.splice(0, 10)) await work(path);
    const before = await memoryOf(client);
    note(`Heap after 100 edits, to warm up: ${figure(before.heap)} MB.`);
    let after = before;
    // The course tells a leak from compiled code and caches that fill once.
    for (let done = 100; done <= files.length; done += 100) {
      const { ms } = await timed(() => timeEach(files.slice(done - 100, done), work));
      after = await memoryOf(client);
      note(`After ${figure(10 * done)} more: ${figure(after.heap)} MB, at ${figure(ms / 1000)} ms an edit and search.`);
    }
    await client.stop();
    target("Growth of the heap", (after.heap / before.heap - 1) * 100, { atMost: 20 }, "%");
  },
};

const MEASURES = ["blend", "layers", "modules", "paths", "edits", "words", "tags", "graph", "features"];

async function features(name: string, folder: string, measures: string[]): Promise<void> {
  const subjects = await subjectsOf(filesIn(folder), 16 * (measures.length + 12));
  const { ms, result: client } = await timed(async () => {
    const client = await startServer(folder);
    await client.settled();
    return client;
  });
  note(`${name}: started and indexed in ${figure(ms)} ms.`);
  await timeFeatures(client, subjects, measures);
  await timeViews(client);
  await client.stop();
}

async function timeViews(client: Client): Promise<void> {
  const views = {
    "Near-copies": "flowkin/duplicates",
    "Reused subworkflows": "flowkin/subworkflows",
    Map: "flowkin/map",
  };
  const times = await timeEach(Object.values(views), (method) => client.send(method, {}));
  table(
    Object.keys(views).map((view) => `${view} (ms)`),
    [times],
  );
}

/** On titles and steps by turns, each in a file that was not asked about before, with a pause between as a hand makes. */
async function hoversDuring(client: Client, subjects: Subject[], work: Promise<unknown>): Promise<number[]> {
  let busy = true;
  const done = work.finally(() => (busy = false));
  await client.request("flowkin/status", {});
  const times: number[] = [];
  while (busy && times.length < 280) {
    const subject = subjects.shift()!;
    times.push((await timed(() => hover(client, subject, times.length % 2 ? subject.step : subject.title))).ms);
    await sleep(10);
  }
  await done;
  return times;
}

async function graphSearches(client: Client, subjects: Subject[]): Promise<void> {
  for (const { uri } of subjects)
    await client.request("flowkin/findSimilar", { query: { uri }, options: { measure: "graph" } });
}

async function cancellations(client: Client, subjects: Subject[]): Promise<number[]> {
  const times: number[] = [];
  for (const { uri } of subjects.splice(-10)) {
    const cancellation = new CancellationTokenSource();
    const request = client.request(
      "flowkin/findSimilar",
      { query: { uri }, options: { measure: "graph", scan: true } },
      cancellation.token,
    );
    const cancelled = request.then(
      () => false,
      ({ code }) => code === LSPErrorCodes.RequestCancelled,
    );
    await sleep(30);
    cancellation.cancel();
    const { ms, result } = await timed(() => cancelled);
    if (result) times.push(ms);
  }
  if (times.length === 0) throw new Error("No request was cancelled.");
  return times;
}

/** As the panel does it: wait for the server to say that answers have changed, then search by a copy of the new text. */
function edits(client: Client, files: string[]): Promise<number[]> {
  const version = () => client.paramsOf("flowkin/statusChanged").at(-1).version;
  return timeEach(files, async (path) => {
    const [before, text] = [version(), edited(path, basename(path))];
    client.type(uriOf(path), text);
    await client.until(() => version() > before);
    const { hits } = await client.request("flowkin/findSimilar", { query: { uri: "untitled:copy", text } });
    if (hits[0].uri !== uriOf(path)) throw new Error(`The edit of ${path} does not show.`);
  });
}

async function storm(client: Client, files: string[]): Promise<number> {
  for (const uri of [...client.buffers.keys()]) client.close(uri);
  for (const path of files) writeFileSync(path, edited(path, "after-the-storm"));
  const { ms, result } = await timed(async () => {
    client.report(files);
    await client.settled();
    return client.request("flowkin/workflows", { filter: "after-the-storm", top: 2 * files.length });
  });
  if (result.length !== files.length) throw new Error(`${result.length} of ${files.length} changes are in the index.`);
  return ms;
}

async function inCopy(files: string[], use: (folder: string, copies: string[]) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "flowkin-bench-"));
  try {
    files.forEach((file, number) => cpSync(file, join(folder, `${number}-${basename(file)}`)));
    await use(folder, filesIn(folder));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
