import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Engine, Workspace } from "../../server/src/engine";
import type { Method } from "../../server/src/lsp/protocol";
import { MASK } from "../../server/src/workflow/secrets/text";
import { uriOf } from "../lsp/client";
import { ownServer } from "../lsp/editor";
import { COMMAND_ENV, flowkin, folderWith } from "../support/command";

/** One workflow in each format, with the secret in all that names or describes it and its steps. */
function planted(secret: string): Record<string, unknown> {
  const title = `Fetch with password=${secret}`;
  // The two differ only in their secret, and in most formats they are ids too.
  const [first, second] = ["a", "b"].map((letter) => `get ftp://ann:${secret}${letter}@example.org`);
  const [token, about] = [`ghp_${secret}0123456789`, `**API key**: ${secret}`];
  const tool = (id, label, more = {}) => ({ id, type: "tool", tool_id: token, label, annotation: about, ...more });
  const galaxy = (steps) => ({ a_galaxy_workflow: "true", name: title, annotation: about, tags: [token], steps });
  const reads = { input_connections: { [token]: { id: 0, output_name: "out" } }, tool_version: token };
  const inner = galaxy({ 0: tool(0, first), 1: tool(1, second, reads) });
  const cwl = (steps) => ({ class: "Workflow", cwlVersion: "v1.2", label: title, doc: about, inputs: {}, steps });
  const run = { class: "CommandLineTool", baseCommand: "curl" };
  const processor = (name) => `<processor><name>${name}</name></processor>`;
  const end = (name) => `type="processor"><processor>${name}</processor><port>value</port>`;
  return {
    "native.ga": galaxy({ ...inner.steps, 2: { id: 2, type: "subworkflow", label: token, subworkflow: inner } }),
    "format2.gxwf.yml": {
      class: "GalaxyWorkflow",
      label: title,
      doc: about,
      steps: { [first]: { tool_id: token }, [second]: { tool_id: "sort", doc: about } },
    },
    "nested.cwl": cwl({ [token]: { in: {}, run: cwl({ [title]: { in: {}, label: first, doc: about, run } }) } }),
    "n8n.json": {
      name: title,
      tags: [{ name: token }],
      nodes: [first, second].map((name) => ({ name, type: "n8n-nodes-base.httpRequest", notes: about })),
      connections: { [first]: { main: [[{ node: second }]] } },
    },
    "own.workflow.json": {
      flowkin: 1,
      title,
      description: about,
      nodes: [{ id: first, type: token }, { id: second }, { id: second }],
      edges: [
        { source: first, target: second },
        { source: first, target: "gone" },
      ],
    },
    "taverna.t2flow": `<workflow xmlns="http://taverna.sf.net/2008/xml/t2flow"><dataflow id="1" role="top">
      <annotations><annotation_chain><net.sf.taverna.t2.annotation.AnnotationChainImpl><annotationAssertions>
      <net.sf.taverna.t2.annotation.AnnotationAssertionImpl><annotationBean class="DescriptiveTitle">
      <text>${title}</text></annotationBean></net.sf.taverna.t2.annotation.AnnotationAssertionImpl>
      </annotationAssertions></net.sf.taverna.t2.annotation.AnnotationChainImpl></annotation_chain></annotations>
      <processors>${processor(token)}\n${processor(first)}</processors>
      <datalinks><datalink><sink ${end(first)}</sink><source ${end(token)}</source></datalink></datalinks>
      </dataflow></workflow>`,
  };
}

const NAMES = Object.keys(planted(""));
const folder = folderWith(
  Object.fromEntries(
    Object.entries({ old: "old5ecr3t", new: "new5ecr3t" }).flatMap(([side, secret]) =>
      Object.entries(planted(secret)).map(([name, content]) => [
        `${side}/${name}`,
        typeof content === "string" ? content : JSON.stringify(content, null, 1),
      ]),
    ),
  ),
);
const PAIRS = NAMES.map((name) => ["old", "new"].map((side) => join(folder, side, name)));
// A file that has only just been written is not cached.
for (const path of PAIRS.flat()) utimesSync(path, 1e9, 1e9);

/** The mask shows that the answer does quote the workflow. */
function expectMasked(answer: unknown, about = "") {
  expect(JSON.stringify(answer), about).not.toMatch(/5ecr3t/i);
  expect(JSON.stringify(answer), about).toContain(MASK);
}

test("no answer of the language server shows a secret", async () => {
  const client = await ownServer({ folders: [folder] });
  expect(await client.settled()).toMatchObject({ workflows: 2 * NAMES.length, skipped: 0 });
  const ask = async (method: Method | `${string}/${string}`, params: object) => {
    const answer = await client.send(method, params);
    expectMasked(answer, `${method} ${JSON.stringify(params)}`);
    return answer;
  };
  for (const method of ["duplicates", "subworkflows", "map", "workflows"]) await ask(`flowkin/${method}`, {});
  await ask("flowkin/find", { words: "get" });
  await ask("workspace/symbol", { query: "e" });
  for (const [a, b] of PAIRS.map((paths) => paths.map((path) => ({ uri: uriOf(path) })))) {
    client.type(a.uri);
    const lines = client.buffers.get(a.uri)!.split("\n");
    const selection = [{ start: { line: 0, character: 0 }, end: { line: lines.length, character: 0 } }];
    await ask("flowkin/describe", a);
    await ask("flowkin/findSimilar", { query: a });
    const { steps } = await ask("flowkin/findSimilar", { query: a, selection });
    await ask("textDocument/documentSymbol", { textDocument: a });
    await ask("codeLens/resolve", (await client.send("textDocument/codeLens", { textDocument: a }))[0]);
    await ask("flowkin/compare", { a, b });
    for (const format of ["markdown", "html", "text", "json"]) await ask("flowkin/exportComparison", { a, b, format });

    // A masked id still leads to its own step.
    const places = await Promise.all(
      steps.map(({ id }) => client.request("flowkin/locate", { workflow: a, step: id })),
    );
    expect(new Set(places.map(({ range }) => range.start.line)).size).toBe(steps.length);
    for (const { range } of places) await ask("textDocument/hover", { textDocument: a, position: range.start });
    const { range } = await client.request("flowkin/locate", { workflow: a });
    await ask("textDocument/hover", { textDocument: a, position: range.start });
  }
  expect(JSON.stringify(client.received)).not.toMatch(/5ecr3t/i);
});

test("no result of the library shows a secret, and a secret that changed is a change", async () => {
  const workspace = new Workspace({ roots: [folder], cache: false });
  await workspace.refresh();
  const engine = new Engine(workspace);
  expectMasked(workspace.snapshot().entries);
  for (const answer of [engine.duplicates(), engine.subworkflows(), engine.map(), engine.symbols("e", 99)])
    expectMasked(await answer);
  expectMasked(await engine.find({ words: "get" }));
  for (const [a, b] of PAIRS.map((paths) => paths.map((path) => ({ path })))) {
    const [{ ids, tools }] = workspace.record(a.path).entries;
    const hits = await engine.explain(a, (await engine.search(a)).hits);
    const comparison = await engine.compare(a, b);
    for (const answer of [hits, comparison, engine.counterparts(a, ids[0], 9), engine.usages(tools[0], 9)])
      expectMasked(await answer, a.path);
    expect(JSON.stringify(await engine.followers(tools[0], 9))).not.toMatch(/5ecr3t/i);
    expect(hits.map(({ relation }) => relation)).not.toContain("identical");
    expect(comparison.changes).toContainEqual(expect.objectContaining({ field: "title", secret: true }));
  }
});

test("no command prints a secret, and the cache holds none", () => {
  const [before, after] = ["old/n8n.json", "new/n8n.json"];
  const commands = [
    ...["inspect", "duplicates", "subworkflows", "find get", "search old . --explain", `inspect ${before}`],
    ...[`diff ${before} ${after}`, `compare ${before} ${after}`, "diff old/native.ga new/nested.cwl"],
  ];
  for (const command of commands.flatMap((plain) => [plain, `${plain} --json`])) {
    const { stdout, stderr } = flowkin(folder, ...command.split(" "));
    expectMasked(stdout + stderr, command);
  }
  // Elsewhere the cache folder cannot be moved.
  if (process.platform !== "linux") return;
  const cache = join(COMMAND_ENV.XDG_CACHE_HOME, "flowkin");
  const bytes = Buffer.concat(readdirSync(cache).map((file) => readFileSync(join(cache, file))));
  const texts = [bytes.toString(), bytes.toString("utf16le"), bytes.subarray(1).toString("utf16le")].join("");
  expect(texts).toContain("Fetch with password=");
  expect(texts.match(/5ecr3t/i)).toBeNull();
});
