// The ways in which an editor's background index goes wrong, each tried on the built server through the protocol.
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver/node";
import { pathOf } from "../../server/src/lsp/uris";
import { chain, folderWith, many } from "../workspace/folder";
import { positionOf, uriOf } from "./client";
import { errorsLogged, listed, ownServer, sharedServer, similar } from "./editor";

const open = sharedServer();
const [A, B] = [chain("A"), chain("B", "fetch align plot")];
const posix = process.platform !== "win32";

describe("changes on disk", () => {
  it("are all found after a switch of branches, with few refreshes of the views", async () => {
    const { client, path, write } = await open(many(120));
    const gone = Array.from({ length: 40 }, (_, number) => path(`${number}.json`));
    for (const file of gone) rmSync(file);
    const written = write({ ...many(60, "new/"), "50.json": chain("Edited") });
    client.received.length = 0;
    for (const file of [...gone, ...written, path("99.json"), path("never.json")]) client.report([file]);
    const files = await listed(client);
    expect(files).toHaveLength(140);
    expect(files).toContain("50.json: Edited");
    expect(client.paramsOf("flowkin/statusChanged").length).toBeLessThan(30);
  });

  it("that nobody reported are found by Reindex", async () => {
    const { client, write } = await open({ "a.json": A });
    write({ "a.json": B });
    expect(await listed(client)).toEqual(["a.json: A"]);
    expect(await client.request("flowkin/reindex", {})).toMatchObject({ indexing: false, workflows: 1 });
    expect(await listed(client)).toEqual(["a.json: B"]);
  });

  it("are not held up by a busy log file, which refreshes nothing by itself", async () => {
    const { client, path, write } = await open({ "a.json": A });
    const busy = setInterval(() => {
      appendFileSync(path("run.log"), "line\n");
      client.report([path("run.log")]);
    }, 5);
    try {
      client.received.length = 0;
      await sleep(150);
      expect(client.received).toEqual([]);
      client.report(write({ "b.json": B }));
      await client.until(() => client.paramsOf("flowkin/statusChanged").some(({ workflows }) => workflows === 2));
    } finally {
      clearInterval(busy);
    }
  });

  it("can name a folder alone", async () => {
    const { client, path, write } = await open({ "a/x.json": A, "a/deep/y.json": A, "ab/x.json": B });
    renameSync(path("a"), path("c"));
    client.report([path("a"), path("c")]);
    expect(await listed(client)).toEqual(["ab/x.json: B", "c/deep/y.json: A", "c/x.json: A"]);
    rmSync(path("c"), { recursive: true });
    client.report([path("c")]);
    expect(await listed(client)).toEqual(["ab/x.json: B"]);
    client.report(write({ "new/in/x.json": A }));
    expect(await listed(client)).toHaveLength(2);
    rmSync(path("new"), { recursive: true });
    client.report([path("new")]);
    expect(await listed(client)).toEqual(["ab/x.json: B"]);
  });

  it("are looked for on request if the client watches nothing", async () => {
    const { root, write } = folderWith({ "a.json": A });
    const client = await ownServer({ folders: [root], plain: true });
    await client.settled();
    write({ "b.json": B });
    await expect.poll(() => listed(client), { timeout: 60_000, interval: 200 }).toHaveLength(2);
    const methods = new Set(client.received.map(({ method }) => method));
    expect([...methods].sort()).toEqual(["flowkin/statusChanged", "window/logMessage"]);
  });

  it.skipIf(!posix)("do not lead into loops or trees of links", async () => {
    const outside = folderWith({ "far.json": B });
    const { client, path } = await open({ "a/x.json": A });
    mkdirSync(path("b"));
    const links = { "a/toB": "../b", "b/toA": "../a", "self.json": "self.json", "a/up": "..", out: outside.root };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, path(link));
    client.report([...Object.keys(links), "out/far.json", "b/toA/x.json"].map(path));
    expect(await listed(client)).toEqual(["a/x.json: A"]);
    await client.request("flowkin/reindex", {});
    expect(await listed(client)).toEqual(["a/x.json: A"]);
  });

  it("obey the rules of a scan, also when those change", async () => {
    const { client, write, path } = await open({ ".gitignore": "out" }, { exclude: ["**/draft*"] });
    client.filesExclude = { hidden: true, shown: false };
    await client.configure({ exclude: ["**/draft*"] });
    const names = ["out/a.json", "node_modules/p/a.json", "x/draft.json", "hidden/a.json", "shown/a.json"];
    client.report(write({ ...Object.fromEntries(names.map((name) => [name, A])), "tsconfig.json": "{ oops" }));
    client.type(uriOf(path("out/a.json")), B);
    expect(await listed(client)).toEqual(["shown/a.json: A"]);
    expect(await client.request("flowkin/skipped", {})).toEqual([]);
    client.report(write({ ".gitignore": "shown" }));
    await client.configure({});
    expect(await listed(client)).toEqual(["out/a.json: B", "x/draft.json: A"]);
  });
});

describe("folders", () => {
  it("may be nested, equally named, added, removed or none", async () => {
    const { client, path, uri } = await open({ "x/flows/a.json": A, "x/flows/in/b.json": B, "y/flows/a.json": A });
    await client.setFolders(["x/flows", "x/flows/in", "y/flows"].map(path));
    expect(await listed(client)).toEqual(["x/flows/a.json: A", "in/b.json: B", "y/flows/a.json: A"]);
    await client.setFolders([path("x/flows")]);
    expect(await listed(client)).toEqual(["a.json: A", "in/b.json: B"]);
    expect(await client.setFolders([])).toMatchObject({ folders: 0, workflows: 0, indexing: false });
    client.type(uri("y/flows/a.json"));
    expect(await client.hover(uri("y/flows/a.json"), '"A"')).toContain("no similar workflow");
  });
});

describe("a query never finds itself", () => {
  it("however its URI is spelled", async () => {
    const { client, uri } = await open({ "é (1)@.json": A, "b.json": B });
    const spelled = uri("").concat("/./%c3%a9%20(1)@.json");
    client.type(spelled, chain("Typed"));
    expect(await similar(client, spelled)).toEqual(["b.json"]);
    expect(await listed(client)).toEqual(["b.json: B", "é (1)@.json: Typed"]);
  });

  it("whichever way a drive letter is written", () => {
    expect(pathOf("file:///C%3A/Flows/a.ga")).toBe(pathOf("file:///c:/Flows/a.ga"));
    expect(pathOf("file:///c:/Flows/a.ga")).not.toBe(pathOf("file:///d:/Flows/a.ga"));
  });

  it.skipIf(!posix)("through a link", async () => {
    const { client, path, uri } = await open({ "a.json": A, "b.json": B });
    symlinkSync("a.json", path("link.json"));
    client.report([path("link.json")]);
    client.type(uri("link.json"), chain("Typed"));
    expect(await listed(client)).toEqual(["a.json: Typed", "b.json: B"]);
    expect(await similar(client, uri("link.json"))).toEqual(["b.json"]);
  });

  it("after a rename of its letter case, with its old tab still open", async () => {
    const { client, path, uri } = await open({ "a.json": A, "b.json": B });
    client.type(uri("a.json"));
    await client.settled();
    renameSync(path("a.json"), path("A.json"));
    client.report([path("a.json"), path("A.json")]);
    expect(await listed(client)).toEqual(["A.json: A", "b.json: B"]);
    expect(await similar(client, uri("A.json"))).toEqual(["b.json"]);
  });

  it("as git's version, and neither that nor an untitled document is ever a hit", async () => {
    const { client, uri } = await open({ "a.json": A, "b.json": B });
    const [git, untitled] = [
      `${uri("a.json").replace("file:", "git:")}?%7B%22ref%22%3A%22HEAD%22%7D`,
      "untitled:Untitled-1",
    ];
    for (const document of [git, untitled]) client.type(document, chain("Other"));
    expect(await listed(client)).toEqual(["a.json: A", "b.json: B"]);
    expect(await similar(client, git)).toEqual(["b.json"]);
    expect(await similar(client, untitled)).toEqual(["a.json", "b.json"]);
    expect((await client.request("flowkin/locate", { workflow: { uri: untitled }, step: "s1" })).uri).toBe(untitled);
  });
});

describe("positions", () => {
  it.each([
    ["CRLF", (text: string) => text.replaceAll("\n", "\r\n")],
    ["a lone CR", (text: string) => text.replaceAll("\n", "\r")],
    ["one line", (text: string) => text.replaceAll("\n", "")],
  ])("hold with emoji, a byte-order mark and %s", async (_, vary) => {
    const text = vary(chain("😀😀 é", "😀 align"));
    const broken = text.replace('"align"}', '"align"} oops');
    const { client, uri } = await open({
      "a.json": `\ufeff${text}`,
      "wide.json": Buffer.from(`\ufeff${text}`, "utf16le"),
      "broken.json": `\ufeff${broken}`,
    });
    const startIn = async (name: string) =>
      (await client.request("flowkin/locate", { workflow: { uri: uri(name) }, step: "s1" })).range.start;
    const errorStart = () => client.diagnostics.get(uri("broken.json"))?.[0].range.start;
    for (const name of ["a.json", "wide.json"]) expect(await startIn(name)).toEqual(positionOf(text, '"align"'));
    expect(errorStart()).toEqual(positionOf(broken, "oops"));

    client.type(uri("a.json"), `\ufeff${text}`);
    client.type(uri("broken.json"), `\ufeff${broken}`);
    await client.settled();
    expect(await startIn("a.json")).toEqual(positionOf(`\ufeff${text}`, '"align"'));
    expect(errorStart()).toEqual(positionOf(`\ufeff${broken}`, "oops"));
  });
});

describe("buffers", () => {
  it("win over the disk until they are closed", async () => {
    const { client, uri, write } = await open({ "a.json": A });
    client.type(uri("a.json"), chain("Typed"));
    client.type(uri("new.json"), chain("Unsaved"));
    client.report(write({ "a.json": chain("From disk") }));
    await client.request("flowkin/reindex", {});
    expect(await listed(client)).toEqual(["a.json: Typed", "new.json: Unsaved"]);
    for (const name of ["a.json", "new.json"]) client.close(uri(name));
    expect(await listed(client)).toEqual(["a.json: From disk"]);
  });

  it("keep their last good reading while half typed, marked as stale and still in place", async () => {
    const { client, uri } = await open({ "a.json": A, "b.json": B });
    const good = chain("Typed");
    client.type(uri("a.json"), good);
    await client.settled();
    client.type(uri("a.json"), good.replace('"nodes"', '"tags": ["half\n\n"nodes"'));
    expect(await listed(client)).toEqual(["a.json: Typed", "b.json: B"]);
    expect(client.diagnostics.get(uri("a.json"))).toMatchObject([{ severity: 1, range: { start: { line: 2 } } }]);
    expect(await client.hover(uri("a.json"), '"align"')).toMatch(/last good version[^]*Counterparts\*\* of align/);
    const search = (name: string) => client.request("flowkin/findSimilar", { query: { uri: uri(name) } });
    expect(await search("a.json")).toMatchObject({ stale: true, hits: [{ stale: false }] });
    expect(await search("b.json")).toMatchObject({ stale: false, hits: [{ stale: true }] });

    client.type(uri("a.json"), good);
    await client.until(() => client.diagnostics.get(uri("a.json"))?.length === 0);
    expect(await search("a.json")).toMatchObject({ stale: false });
  });
});

describe("bad input", () => {
  it("is reported with its cause and place, and the rest is indexed", async () => {
    const aliases = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`).join("\n");
    const { client, uri } = await open({
      "a.json": A,
      "aliases.workflow.yaml": `flowkin: 1\na0: &a0 x\n${aliases}\nnodes: [{ id: x, parameters: { p: *a30 } }]`,
      "brackets.ga": "[".repeat(100_000),
      "cut.t2flow": '<workflow xmlns="http://taverna.sf.net/2008/xml/t2flow">\n<dataflow role="top"><name>Cut</name>',
      "noise.ga": Uint8Array.from({ length: 999 }, (_, at) => at * 31),
      "unrelated.json": "{ oops",
    });
    const skipped = await client.request("flowkin/skipped", {});
    expect(skipped.map(({ file }) => file)).toEqual(["aliases.workflow.yaml", "brackets.ga", "cut.t2flow", "noise.ga"]);
    for (const { uri, message, range } of skipped)
      expect(client.diagnostics.get(uri)).toMatchObject([{ message, range }]);
    expect(client.diagnostics.has(uri("unrelated.json"))).toBe(false);
    expect(await client.settled()).toMatchObject({ workflows: 1, skipped: 4 });
    await expect(similar(client, uri("cut.t2flow"))).rejects.toMatchObject({
      code: LSPErrorCodes.RequestFailed,
      message: expect.stringMatching(/^cut\.t2flow:\d+:\d+: /),
    });
  });

  it("in a message or a setting fails alone", async () => {
    const { client, uri } = await open({ "a.json": A, "b.json": B });
    for (const method of ["flowkin/findSimilar", "flowkin/compare", "textDocument/hover", "flowkin/unknown"]) {
      await expect(client.send(method, { query: 7 })).rejects.toThrow();
    }
    client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: "file:///%00", type: 1 }] });
    client.notify("workspace/didChangeWatchedFiles", { changes: null });
    await client.configure({ measure: "nonsense", exclude: [7, "", "[("], libraries: null });
    expect(await client.hover(uri("a.json"), '"A"')).toContain("nonsense");
    await client.configure({});
    expect(await similar(client, uri("a.json"))).toEqual(["b.json"]);
    client.received.length = 0;
  });

  it("in a title or a label stays text in a hover", async () => {
    const hostile = "[x](command:quit) <img src=x> | `a`\n# b $(zap)";
    const text = chain(hostile, "fetch ![i](http://h/i)");
    const { client, uri } = await open({ "a.json": text, "b).json": text });
    for (const place of ['"[x]', '"![i]']) {
      const hover = (await client.hover(uri("a.json"), place))!;
      const unescaped = hover.replace(/\\./g, "");
      const links = [...unescaped.matchAll(/\]\(([^)]*)\)/g)].map(([, link]) => link.split("?"));
      expect(links.length).toBeGreaterThan(0);
      for (const [command, query] of links) {
        expect(command).toMatch(/^command:flowkin\./);
        expect(JSON.parse(decodeURIComponent(decodeURIComponent(query)))[0].uri).toBeOneOf([
          uri("a.json"),
          uri("b).json"),
        ]);
      }
      expect(unescaped).not.toMatch(/[<|`$#!]/);
    }
  });
});

describe("long work", () => {
  it("is marked as partial and reports its progress to the end, while answers keep coming from whole snapshots", async () => {
    const { client, uri, path, write } = await open({ "a.json": A });
    write(many(1500, "many/"));
    client.received.length = 0;
    client.report([path("many")]);
    const results = [];
    do
      results.push(await client.request("flowkin/findSimilar", { query: { uri: uri("a.json") }, options: { top: 3 } }));
    while (results.at(-1)!.candidates < 1501);
    expect(results.filter(({ candidates, partial }) => candidates > 1 && candidates < 1501 && !partial)).toEqual([]);
    expect(results.some(({ partial }) => partial)).toBe(true);
    const kinds = () => client.paramsOf("$/progress").map(({ value }) => value.kind);
    await client.until(() => kinds().includes("end"));
    expect(kinds().join(" ")).toMatch(/^begin( report)+ end$/);

    const cancellation = new CancellationTokenSource();
    const options = { measure: "edits", scan: true };
    const slow = client.request("flowkin/duplicates", { minScore: 0.01, options }, cancellation.token);
    expect(await client.hover(uri("a.json"), '"align"')).toContain("Counterparts");
    cancellation.cancel();
    await expect(slow).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  });

  it("ends with its client", async () => {
    const client = await ownServer({ folders: [folderWith(many(300)).root] });
    await client.until(() => client.paramsOf("window/workDoneProgress/create").length > 0);
    client.process.stdin.end();
    expect(await once(client.process, "exit")).toEqual([1, null]);
  });
});

describe("the server's own footprint", () => {
  it.skipIf(process.platform !== "linux")("lets two windows share a cache", async () => {
    const [{ root }, cache] = [folderWith(many(30)), folderWith()];
    await sleep(60);
    const start = async () => {
      const client = await ownServer({
        folders: [root],
        settings: { cache: true },
        env: { XDG_CACHE_HOME: cache.root },
      });
      expect(await listed(client)).toHaveLength(30);
      expect(errorsLogged(client)).toEqual([]);
      return client.paramsOf("window/logMessage")[0].message;
    };
    await Promise.all([start(), start()]);
    expect(readdirSync(cache.path("flowkin"))).toHaveLength(1);
    expect(await start()).toContain("30 files and read 0 of them");
  });

  it("keeps no source text: it indexes 40 MB of it in a heap of 32", async () => {
    const { root, path } = folderWith();
    const padding = " ".repeat(400_000);
    for (let number = 0; number < 100; number++) {
      const label = `a label that is long enough to be a slice ${number}`;
      writeFileSync(path(`${number}.workflow.yaml`), `title: ${label}\nnodes:\n- id: ${label}\n#${padding}\n`);
    }
    const client = await ownServer({ folders: [root], nodeArguments: ["--max-old-space-size=32"] });
    expect(await listed(client)).toHaveLength(100);
  });
});
