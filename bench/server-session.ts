import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Client, uriOf } from "../test/lsp/client";
import { median, percentile, sample, table, timeEach } from "./harness";

/** A workflow to ask about, with the places of its title and of its first task. */
export interface Subject {
  uri: string;
  title: object;
  step: object;
  tool: string;
}

export function startServer(folder: string, settings: object = {}): Promise<Client> {
  const nodeArguments = ["--expose-gc", "--require", resolve("bench/memory-probe.cjs")];
  return Client.start({ folders: [folder], settings, nodeArguments });
}

/** In MB. `heap` is what a collection leaves. */
export async function memoryOf(client: Client): Promise<{ resident: number; peak: number; heap: number }> {
  const before = client.paramsOf("probe/memory").length;
  client.process.kill("SIGUSR2");
  await client.until(() => client.paramsOf("probe/memory").length > before);
  const { resident, peak, heap } = client.paramsOf("probe/memory")[before];
  return { resident: resident / 1e6, peak: peak / 1e6, heap: heap / 1e6 };
}

/** Asks a server of its own, so that the one that is timed has not seen the files. Those without a task are left out. */
export async function subjectsOf(files: string[], count: number): Promise<Subject[]> {
  const client = await Client.start();
  const subjects: Subject[] = [];
  for (const uri of sample(files, count).map(uriOf)) {
    const [layer] = await client.send("textDocument/documentSymbol", { textDocument: { uri } });
    if (layer?.name !== "Layer 1") continue;
    const { range } = await client.request("flowkin/locate", { workflow: { uri } });
    subjects.push({ uri, title: range.start, step: layer.selectionRange.start, tool: layer.children[0].name });
  }
  await client.stop();
  return subjects;
}

export async function hover(client: Client, { uri }: Subject, position: object): Promise<void> {
  const result = await client.send("textDocument/hover", { textDocument: { uri }, position });
  if (!result) throw new Error(`There is no hover at ${JSON.stringify(position)} in ${uri}.`);
}

/** Gives one step a label that no workflow has. For the files of the scale sets. */
export function edited(path: string, mark: string): string {
  const workflow = JSON.parse(readFileSync(path, "utf8"));
  workflow.nodes.at(-1).label = `edited ${mark}`;
  return JSON.stringify({ ...workflow, title: mark });
}

/** Prints a row for each feature. The first request of each may have tables to build, so it has a column of its own. */
export async function timeFeatures(client: Client, subjects: Subject[], measures: string[]): Promise<void> {
  const document = ({ uri }: Subject) => ({ textDocument: { uri } });
  const pair = (subject: Subject) => ({
    a: { uri: subject.uri },
    b: { uri: subjects.at(subjects.indexOf(subject) - 1)!.uri },
  });
  const features: Record<string, (subject: Subject) => Promise<unknown>> = {
    "hover on a title": (subject) => hover(client, subject, subject.title),
    "hover on a step": (subject) => hover(client, subject, subject.step),
    ...Object.fromEntries(
      measures.map((measure) => [
        `find similar, explained: \`${measure}\``,
        ({ uri }: Subject) => client.request("flowkin/findSimilar", { query: { uri }, options: { measure } }),
      ]),
    ),
    "find by selection": ({ uri, step }) =>
      client.send("flowkin/findSimilar", { query: { uri }, selection: [{ start: step, end: step }] }),
    "find by words": ({ tool }) => client.request("flowkin/find", { words: tool, top: PANEL_ROWS }),
    "find by chain": ({ tool }) => client.request("flowkin/find", { chain: [tool, "a"], top: PANEL_ROWS }),
    "compare, as the webview's HTML": (subject) => client.request("flowkin/compare", pair(subject)),
    "compare, as Markdown": (subject) =>
      client.request("flowkin/exportComparison", { ...pair(subject), format: "markdown" }),
    "code lens": async (subject) =>
      client.send("codeLens/resolve", (await client.send("textDocument/codeLens", document(subject)))[0]),
    outline: (subject) => client.send("textDocument/documentSymbol", document(subject)),
    "workspace symbols": ({ tool }) => client.send("workspace/symbol", { query: tool.slice(0, 6) }),
    references: (subject) =>
      client.send("textDocument/references", { ...document(subject), position: subject.step, context: {} }),
  };
  const rows = [];
  const share = Math.floor(subjects.length / Object.keys(features).length);
  for (const [index, [name, ask]] of Object.entries(features).entries()) {
    // Each feature has files of its own, unless there are too few to go round.
    const own =
      share >= FEWEST_SUBJECTS
        ? subjects.slice(index * share, (index + 1) * share)
        : subjects.slice(0, FEWEST_SUBJECTS);
    const [first, ...times] = await timeEach(own, ask);
    rows.push([name, first, median(times), percentile(times, 95), times.length]);
  }
  table(["Request", "First (ms)", "Median (ms)", "p95 (ms)", "Requests"], rows);
}

const FEWEST_SUBJECTS = 10;
const PANEL_ROWS = 200;
