import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { chain, cwl, folderWith, innerCwl } from "../workspace/folder";
import { Client, uriOf } from "./client";
import { errorsLogged } from "./editor";

const RUNS = Number(process.env.FLOWKIN_MODEL_RUNS ?? 12);

const FOLDERS = ["a", "ab", "a/in"];
const FILES = ["x.json", "X2.json", "a/x.json", "ab/x.json", "a/in/x.json", "main.cwl", "a/inner.cwl", "ab/inner.cwl"];
const GOOD = [
  chain("One", "fetch align count"),
  chain("Two", "fetch align count"),
  chain("One", "fetch align count", { depth: 2 }),
  chain("Three", "fetch trim align plot"),
  cwl("Main", "a/inner.cwl", "ab/inner.cwl"),
  innerCwl("align"),
  innerCwl("count"),
  "{}",
];
// A broken buffer keeps its last good reading, which a fresh index cannot know, so only files on disk are broken here.
const BROKEN = chain("Cut").slice(0, 60);

const [file, folder] = [FILES, FOLDERS].map((items) => fc.constantFrom(...items));
const textFor = (name: string) =>
  fc.constantFrom(...GOOD.filter((text) => text.startsWith("{") === name.endsWith(".json")));
const action = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("write"), file, fc.constantFrom(...GOOD, BROKEN)) },
  { weight: 3, arbitrary: file.chain((name) => fc.tuple(fc.constant("type"), fc.constant(name), textFor(name))) },
  fc.tuple(fc.constantFrom("save", "close"), file),
  fc.tuple(fc.constant("delete"), fc.oneof(file, folder)),
  fc.tuple(fc.constant("rename"), file, file),
  fc.tuple(fc.constant("rename"), folder, folder),
  fc.tuple(
    fc.constant("write"),
    fc.constantFrom(".gitignore", "a/.gitignore"),
    fc.constantFrom("", "a", "in/", "x.json", "!x.json"),
  ),
  fc.tuple(fc.constantFrom("ask", "settle")),
);

let live: Client;
let fresh: Client;
beforeAll(async () => void ([live, fresh] = await Promise.all([Client.start(), Client.start()])));
afterAll(() => Promise.all([live.stop(), fresh.stop()]));

it("answers like a fresh index after any edits, saves, renames and deletions", async () => {
  let hits = 0;
  const property = fc.asyncProperty(
    fc.array(action, { minLength: 10, maxLength: 40, size: "max" }),
    async (actions) => {
      const { root, path, write } = folderWith({
        "x.json": GOOD[0],
        "a/x.json": GOOD[3],
        "main.cwl": GOOD[4],
        "a/inner.cwl": GOOD[5],
      });
      for (const client of [live, fresh]) for (const uri of [...client.buffers.keys()]) client.close(uri);
      await fresh.setFolders([]);
      await live.setFolders([root]);
      /** Open documents whose text has been on disk. They leave the index with their file. */
      const saved = new Set<string>();

      for (const [kind, name = "x.json", argument = ""] of actions as string[][]) {
        const [place, uri] = [path(name), uriOf(path(name))];
        if (kind === "write") live.report(write({ [name]: argument }));
        else if (kind === "type") {
          if (existsSync(place) && (!live.buffers.has(uri) || readFileSync(place, "utf8") === argument)) saved.add(uri);
          else saved.delete(uri);
          live.type(uri, argument);
          await live.request("flowkin/status", {});
        } else if (kind === "save" && live.buffers.has(uri)) {
          write({ [name]: live.buffers.get(uri)! });
          saved.add(uri);
          live.notify("textDocument/didSave", { textDocument: { uri } });
          await live.request("flowkin/status", {});
        } else if (kind === "close" && live.buffers.has(uri)) live.close(uri);
        else if (kind === "delete") {
          rmSync(place, { recursive: true, force: true });
          live.report([place]);
        } else if (kind === "rename" && canRename(place, path(argument))) {
          mkdirSync(dirname(path(argument)), { recursive: true });
          renameSync(place, path(argument));
          live.report([place, path(argument)]);
        } else if (kind === "ask") await answers(live, [uri]);
        else if (kind === "settle") await live.settled();
      }

      const gone = FILES.map(path).filter((place) => saved.has(uriOf(place)) && !existsSync(place));
      for (const [uri, text] of live.buffers) if (!gone.map(uriOf).includes(uri)) fresh.type(uri, text);
      await Promise.all([fresh.setFolders([root]), live.settled()]);
      const uris = FILES.map(path)
        .filter((place) => !gone.includes(place))
        .map(uriOf);
      const [actual, expected] = await Promise.all([answers(live, uris), answers(fresh, uris)]);
      expect(actual).toEqual(expected);
      hits += expected.files.filter(({ similar }) => similar.hits?.length > 0).length;
    },
  );
  await fc.assert(property, { seed: 20_270_102, numRuns: RUNS });
  expect(hits).toBeGreaterThan(RUNS);
  expect([...errorsLogged(live), ...errorsLogged(fresh)]).toEqual([]);
});

function canRename(from: string, to: string) {
  if (!existsSync(from) || to.startsWith(`${from}/`) || from.startsWith(`${to}/`)) return false;
  return !existsSync(to) || statSync(to).isFile() || readdirSync(to).length === 0;
}

async function answers(client: Client, uris: string[]) {
  const ask = (method: string, params: object = {}) =>
    client.send(method, params).then(
      (result) => (result?.ms === undefined ? result : { ...result, ms: 0 }),
      (error) => error.message,
    );
  const files = uris.map(async (uri) => ({
    similar: await ask("flowkin/findSimilar", { query: { uri } }),
    hover: await ask("textDocument/hover", { textDocument: { uri }, position: { line: 4, character: 5 } }),
    diagnostics: client.diagnostics.get(uri) ?? [],
  }));
  return {
    files: await Promise.all(files),
    workflows: await ask("flowkin/workflows"),
    skipped: await ask("flowkin/skipped"),
    duplicates: await ask("flowkin/duplicates"),
    found: await ask("flowkin/find", { chain: ["fetch", "align"] }),
    symbols: await ask("workspace/symbol", { query: "a" }),
  };
}
