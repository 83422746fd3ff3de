import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { chain, cwl, folderWith, innerCwl } from "../workspace/folder";
import { positionOf, uriOf } from "./client";
import { listed, ownServer, sharedServer, similar } from "./editor";

const open = sharedServer();

const MINE = chain("Peaks", "trim bowtie macs", { depth: 1 });
const FILES = {
  "mine.json": MINE,
  "copy.json": MINE,
  "tuned.json": chain("Peaks", "trim bowtie macs", { depth: 2 }),
  "longer.json": chain("Coverage", "trim bowtie sort macs plot"),
  "far.json": chain("Weather", "download forecast"),
};

/** A Galaxy workflow that embeds a subworkflow of one tool. */
function embedding(name: string, version: string) {
  const step = { id: 0, type: "tool", tool_id: "samtools", tool_version: version, tool_state: "{}" };
  const subworkflow = { a_galaxy_workflow: "true", name: "Sorter", steps: { 0: step } };
  const steps = {
    0: { id: 0, type: "tool", tool_id: "fastp" },
    1: { id: 1, type: "subworkflow", label: "sorting", subworkflow },
  };
  return JSON.stringify({ a_galaxy_workflow: "true", name, steps }, null, 1);
}

describe("searching", () => {
  it("ranks and explains, and keeps 100% for what is identical", async () => {
    const { client, uri } = await open(FILES, { top: 3 });
    const result = await client.request("flowkin/findSimilar", { query: { uri: uri("mine.json") } });
    expect(result).toMatchObject({
      query: { title: "Peaks" },
      measure: "blend",
      partial: false,
      proven: true,
      candidates: 5,
    });
    expect(result.hits).toMatchObject([
      { file: "copy.json", score: 1, scoreText: "100%", relation: "identical" },
      { file: "tuned.json", score: 1, scoreText: ">99%" },
      { file: "longer.json", title: "Coverage", why: expect.stringContaining("bowtie") },
    ]);
    expect(result.hits[2].matches).toContainEqual({
      a: { id: "s0", label: "trim" },
      b: { id: "s0", label: "trim" },
      score: 1,
      scoreText: "100%",
    });
  });

  it("gives a pair one score in the panel, the hover, the lens and the comparison, under the measure that is set", async () => {
    const { client, uri } = await open(FILES);
    const [a, scores] = [{ uri: uri("longer.json") }, new Set()];
    for (const settings of [
      {},
      { measure: "layers" },
      { measure: "modules", scheme: "uniform" },
      { measure: "graph" },
    ]) {
      await client.configure(settings);
      const [hit] = (await client.request("flowkin/findSimilar", { query: a })).hits;
      const [lens] = await client.send("textDocument/codeLens", { textDocument: a });
      expect((await client.request("flowkin/compare", { a, b: hit })).score).toBe(hit.score);
      expect(await client.hover(a.uri, '"Coverage"')).toContain(`**${hit.scoreText}** [Peaks]`);
      expect((await client.send("codeLens/resolve", lens)).command.title).toContain(`Peaks (${hit.scoreText}`);
      scores.add(hit.score);
    }
    expect(scores.size).toBeGreaterThan(2);
    await client.configure({ codeLens: false });
    expect(await client.send("textDocument/codeLens", { textDocument: a })).toEqual([]);
  });

  it("indexes again for a request whose scheme needs more", async () => {
    const scripted = (script: string) => chain("T", "run").replace('"label"', `"script":"${script}","label"`);
    const { client, uri } = await open({
      "q.json": scripted("abcd"),
      "a.json": scripted("wxyz"),
      "b.json": scripted("abcd"),
    });
    const { hits } = await client.request("flowkin/findSimilar", {
      query: { uri: uri("q.json") },
      options: { measure: "modules", scheme: "weighted" },
    });
    expect(hits.map(({ file }) => file)).toEqual(["b.json", "a.json"]);
  });

  it("tells the client when only a parameter has changed", async () => {
    const { client, uri, write } = await open(FILES);
    const { version } = await client.settled();
    client.report(write({ "copy.json": FILES["tuned.json"] }));
    await client.until(() => client.paramsOf("flowkin/statusChanged").at(-1).version > version);
    expect(await client.hover(uri("mine.json"), '"Peaks"')).not.toContain("100%");
  });

  it("goes by a selection, by words and by a chain", async () => {
    const { client, uri } = await open(FILES);
    const text = FILES["longer.json"];
    const bySelection = (from: string, to: string) =>
      client.request("flowkin/findSimilar", {
        query: { uri: uri("longer.json") },
        selection: [{ start: positionOf(text, from), end: positionOf(text, to) }],
      });
    const { steps, hits } = await bySelection("trim", '{"id":"s2"');
    expect(steps?.map(({ label }) => label)).toEqual(["trim", "bowtie"]);
    expect(hits[0].file).toBe("copy.json");
    await expect(bySelection("flowkin", "title")).rejects.toThrow(/touches no step/);
    expect((await client.request("flowkin/find", { words: "forecast" })).hits).toMatchObject([{ file: "far.json" }]);
    expect((await client.request("flowkin/find", { chain: ["trim", "plot"] })).hits).toMatchObject([
      { file: "longer.json" },
    ]);
    expect(await client.request("flowkin/workflows", { filter: "PEAKS tun" })).toMatchObject([{ file: "tuned.json" }]);
  });

  it("covers libraries, says so, and has the client watch them", async () => {
    const library = folderWith({ "iwc/a.json": MINE, "iwc/broken.ga": "{" });
    const { client, uri } = await open({ "mine.json": MINE }, { libraries: [library.path("iwc"), "missing"] });
    const { hits } = await client.request("flowkin/findSimilar", { query: { uri: uri("mine.json") } });
    expect(hits).toMatchObject([{ file: "iwc/a.json", library: "iwc" }]);
    expect((await client.request("flowkin/skipped", {})).map(({ file }) => file)).toEqual(["missing", "iwc/broken.ga"]);
    expect(client.diagnostics.has(uriOf(library.path("iwc/broken.ga")))).toBe(false);
    const { watchers } = client.paramsOf("client/registerCapability").at(-1).registrations[0].registerOptions;
    expect(watchers).toContainEqual({ globPattern: { baseUri: uriOf(library.path("iwc")), pattern: "**/*" } });
    await client.configure({});
    expect(await listed(client)).toEqual(["mine.json: Peaks"]);
  });

  it("gives near-copies and the map", async () => {
    const { client } = await open(FILES);
    const { groups } = await client.request("flowkin/duplicates", { minScore: 0.99 });
    expect(groups.map(({ members }) => members.map(({ file }) => file).sort())).toEqual([
      ["copy.json", "mine.json", "tuned.json"],
    ]);
    const { points } = await client.request("flowkin/map", {});
    expect(points.map(({ title }) => title).sort()).toEqual(["Coverage", "Peaks", "Weather"]);
  });

  it("knows embedded subworkflows", async () => {
    const text = embedding("Old", "1.0");
    const { client, uri } = await open({ "old.ga": text, "new.ga": embedding("New", "2.0") });
    expect((await client.request("flowkin/subworkflows", {})).subworkflows).toMatchObject([
      { title: "Sorter", variants: [{ uses: [{ usedBy: "New", subworkflow: "1" }] }, { uses: [{ usedBy: "Old" }] }] },
    ]);
    expect(await client.hover(uri("old.ga"), '"sorting"')).toMatch(/\[Sorter\].*subworkflow in new\.ga/);
    const { range } = await client.request("flowkin/locate", {
      workflow: { uri: uri("old.ga"), subworkflow: "1" },
      step: "0",
    });
    expect(range.start.line).toBe(positionOf(text, "samtools").line);
  });
});

describe("standard features", () => {
  it("hover on a step: counterparts and followers; elsewhere nothing", async () => {
    const { client, uri } = await open({ ...FILES, "package.json": '{ "title": "x" }' });
    const hover = await client.hover(uri("mine.json"), '"bowtie"');
    expect(hover).toMatch(/\*\*\d+%\*\* in \[Coverage\]\(command:flowkin\.reveal/);
    expect(hover).not.toContain("100%");
    expect(hover).toContain("in the 4 workflows that use bowtie: macs (3), sort (1)");
    expect(await client.hover(uri("mine.json"), '"edges"')).toBeUndefined();
    expect(await client.hover(uri("package.json"), '"x"')).toBeUndefined();
    expect(await client.request("flowkin/describe", { uri: uri("package.json") })).toBeNull();
    expect(await client.request("flowkin/describe", { uri: uri("far.json") })).toMatchObject({ title: "Weather" });
  });

  it("reports no change of answers when a file is only looked at, but when an edit is thrown away", async () => {
    const { client, uri } = await open(FILES);
    const version = async () => (await client.settled()).version;
    const before = await version();
    client.type(uri("mine.json"));
    expect(await version()).toBe(before);
    client.close(uri("mine.json"));
    expect(await version()).toBe(before);

    client.type(uri("mine.json"), FILES["tuned.json"]);
    const edited = await version();
    expect(edited).toBeGreaterThan(before);
    client.close(uri("mine.json"));
    expect(await version()).toBeGreaterThan(edited);
  });

  it("tells a change of settings from an edit", async () => {
    const { client, uri } = await open(FILES);
    const { settingsVersion } = await client.settled();
    client.type(uri("mine.json"), FILES["tuned.json"]);
    expect(await client.settled()).toMatchObject({ settingsVersion });
    expect((await client.configure({ measure: "layers" })).settingsVersion).toBeGreaterThan(settingsVersion);
  });

  it("outline, symbols and references", async () => {
    const { client, uri } = await open(FILES);
    const outline = await client.send("textDocument/documentSymbol", { textDocument: { uri: uri("far.json") } });
    expect(outline).toMatchObject([
      {
        name: "Layer 1",
        children: [{ name: "download", selectionRange: { start: positionOf(FILES["far.json"], '"download"') } }],
      },
      { name: "Layer 2", children: [{ name: "forecast" }] },
    ]);
    const [symbol] = await client.send("workspace/symbol", { query: "plot" });
    expect(await client.send("workspaceSymbol/resolve", symbol)).toMatchObject({
      containerName: "Coverage",
      location: { uri: uri("longer.json"), range: { start: positionOf(FILES["longer.json"], '"plot"') } },
    });
    const references = async (text: string) =>
      (await client.at("textDocument/references", uri("mine.json"), text)).map(
        (found: any) => `${found.uri.split("/").pop()}:${found.range.start.line}`,
      );
    expect((await references('"macs"')).sort()).toEqual([
      "copy.json:5",
      "longer.json:6",
      "mine.json:5",
      "tuned.json:5",
    ]);
    expect((await references('"Peaks"')).slice(0, 3)).toEqual(["copy.json:1", "tuned.json:1", "longer.json:1"]);
  });

  it("follow a step into the file that defines it", async () => {
    const [main, inner] = [cwl("Main", "inner.cwl", "missing.cwl"), `# A comment\n${innerCwl("deep")}`];
    const { client, uri } = await open({ "main.cwl": main, "inner.cwl": inner, "other.cwl": innerCwl("deep") });
    expect(
      await client.request("flowkin/locate", { workflow: { uri: uri("main.cwl") }, step: "step0/deep" }),
    ).toMatchObject({
      uri: uri("inner.cwl"),
      range: { start: positionOf(inner, "deep") },
    });
    const [layer] = await client.send("textDocument/documentSymbol", { textDocument: { uri: uri("main.cwl") } });
    expect(layer.children.map((step: any) => step.selectionRange.start)).toContainEqual(positionOf(main, "step0"));
    const start = positionOf(main, "step0");
    const { steps } = await client.request("flowkin/findSimilar", {
      query: { uri: uri("main.cwl") },
      selection: [{ start, end: start }],
    });
    expect(steps).toMatchObject([{ id: "step0/deep" }]);
    expect(client.diagnostics.get(uri("main.cwl"))).toMatchObject([
      { severity: 2, range: { start: positionOf(main, "run: missing.cwl") } },
    ]);
  });

  it("serve a client that can do nothing optional", async () => {
    const { root, path } = folderWith(FILES);
    const client = await ownServer({ folders: [root], plain: true, settings: { exclude: ["copy.json"] } });
    await client.settled();
    const uri = uriOf(path("mine.json"));
    expect((await similar(client, uri))[0]).toBe("tuned.json");
    const hover = await client.hover(uri, '"Peaks"');
    expect(hover).toContain(`[Peaks](${uriOf(path("tuned.json"))})`);
    expect(hover).not.toContain("command:");
    expect(await client.send("workspace/symbol", { query: "weather" })).toMatchObject([
      { location: { range: { start: { line: 1 } } } },
    ]);
    const [first] = await client.send("textDocument/documentSymbol", { textDocument: { uri } });
    expect(first).toMatchObject({ name: "trim", containerName: "Layer 1", location: { uri } });
  });
});

describe("comparing", () => {
  it("sets the buffer against a revision, and exports nothing from a broken one", async () => {
    const { client, uri, root } = await open({ "mine.json": MINE });
    const git = (...words: string[]) =>
      execFileSync(
        "git",
        ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false", ...words],
        { cwd: root, stdio: "pipe" },
      );
    git("init");
    git("add", ".");
    git("commit", "-m", "First");
    const b = { uri: uri("mine.json") };
    const [{ revision, subject }] = await client.request("flowkin/revisions", b);
    const a = { ...b, revision };
    expect(subject).toBe("First");
    expect(await client.request("flowkin/revisionText", a)).toBe(MINE);
    expect(await client.request("flowkin/compare", { a, b })).toMatchObject({
      scoreText: "100%",
      names: { a: `mine.json @ ${revision.slice(0, 7)}` },
    });

    client.type(b.uri, `\n${MINE.replace(',{"source":"s1","target":"s2"}', "")}`);
    expect((await client.request("flowkin/compare", { a, b })).html).toMatch(/lost connection/i);
    expect(await client.request("flowkin/exportComparison", { a, b, format: "markdown" })).toMatch(/lost connection/i);
    expect(
      JSON.parse(await client.request("flowkin/exportComparison", { a, b, format: "json" })).connections.lost,
    ).toMatchObject([{ source: "s1", target: "s2" }]);
    const lineIn = async (workflow: typeof b) =>
      (await client.request("flowkin/locate", { workflow, step: "s0" })).range.start.line;
    expect([await lineIn(a), await lineIn(b)]).toEqual([3, 4]);

    client.type(b.uri, MINE.slice(0, 50));
    expect(await client.request("flowkin/compare", { a, b })).toMatchObject({ stale: true });
    await expect(client.request("flowkin/exportComparison", { a, b, format: "markdown" })).rejects.toThrow(
      /has an error/,
    );
    await expect(client.request("flowkin/compare", { a: { ...b, revision: "nowhere" }, b })).rejects.toThrow(
      /no revision "nowhere"/,
    );
  });
});
