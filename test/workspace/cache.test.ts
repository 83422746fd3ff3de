import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { cacheFolder, MAX_CACHE_FILES } from "../../server/src/workspace/cache";
import { Workspace, type WorkspaceOptions } from "../../server/src/workspace/workspace";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { chain, cwl, folderWith, innerCwl, many, type Files } from "./folder";

/** Past this age a file's times can be trusted. */
const settle = () => sleep(60);

async function settled(files: Files) {
  const folder = folderWith(files);
  await settle();
  return folder;
}

async function start(root: string, options: Partial<WorkspaceOptions> = {}) {
  const workspace = new Workspace({ roots: [root], ...options });
  await workspace.refresh();
  return workspace;
}

/** Starts with the cache, demands what a start without it gives, and says how many files were read. */
async function restart(root: string, options: Partial<WorkspaceOptions> = {}) {
  const [cached, fresh] = [await start(root, options), await start(root, { ...options, cache: false })];
  expect(cached.snapshot().entries).toStrictEqual(fresh.snapshot().entries);
  expect(cached.problems()).toEqual(fresh.problems());
  return cached.filesRead;
}

const cacheFiles = () => readdirSync(cacheFolder()).map((name) => join(cacheFolder(), name));

// Elsewhere the cache folder cannot be moved, and the user's own is not ours to test in.
describe.skipIf(process.platform !== "linux")("the cache", () => {
  beforeEach(() => {
    vi.stubEnv("XDG_CACHE_HOME", folderWith().root);
    vi.stubGlobal("FLOWKIN_READERS", "one build");
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
  });

  it("has a restart read only what changed", async () => {
    const { root, path, write } = await settled({
      ...many(20),
      "broken.ga": "{",
      "other.json": "{}",
      "odd.json": chain("\ud800 é 😀"),
    });
    expect(await restart(root)).toBe(23);
    expect(await restart(root)).toBe(0);
    write({ "3.json": chain("Changed"), "new.json": chain("New") });
    rmSync(path("4.json"));
    await settle();
    expect(await restart(root)).toBe(2);
    expect(await restart(root)).toBe(0);
  });

  it("notices an edit that keeps size and modification time", async () => {
    const { root, path, write } = folderWith({ "a.json": chain("One") });
    utimesSync(path("a.json"), 1000, 1000);
    await settle();
    await start(root);
    write({ "a.json": chain("Two") });
    utimesSync(path("a.json"), 1000, 1000);
    expect(await restart(root)).toBe(1);
  });

  it("does not trust a file that was read within a tick of its last change", async () => {
    const { root, path } = folderWith({ "a.json": chain("One") });
    const clock = vi.spyOn(Date, "now").mockReturnValue(Math.floor(statSync(path("a.json")).ctimeMs) + 3);
    await start(root);
    clock.mockRestore();
    expect(await restart(root)).toBe(1);
  });

  it("follows a referred file, and the folders that may be referred to", async () => {
    const { path, write } = await settled({
      "in/main.cwl": cwl("Main", "../lib/inner.cwl"),
      "lib/inner.cwl": innerCwl("a"),
    });
    const libraries = [path("lib")];
    expect(await restart(path("in"), { libraries })).toBe(2);
    expect(await restart(path("in"), { libraries })).toBe(0);
    write({ "lib/inner.cwl": innerCwl("b") });
    await settle();
    expect(await restart(path("in"), { libraries })).toBe(2);
    expect(await restart(path("in"))).toBe(1);
    expect(await restart(path("in"))).toBe(0);
    expect(await restart(path("in"), { libraries })).toBe(1);
  });

  it("serves other settings, but not another build or a forced scan", async () => {
    const { root } = await settled(many(5));
    await start(root);
    expect(await restart(root, { exclude: ["1.json"] })).toBe(0);
    expect(await restart(root, { withAttributes: true })).toBe(5);
    const workspace = await start(root);
    await workspace.refresh({ force: true });
    expect(workspace.filesRead).toBe(5);
    vi.stubGlobal("FLOWKIN_READERS", "the next build");
    expect(await restart(root)).toBe(5);
  });

  it("is rebuilt after any damage", async () => {
    const { root } = await settled(many(5));
    await start(root);
    const [file] = cacheFiles();
    const bytes = readFileSync(file);
    const flipped = (at: number) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));
    for (const damaged of [
      bytes.subarray(0, 0),
      bytes.subarray(0, 100),
      ...[0, 5, 20, 90, bytes.length - 4].map(flipped),
    ]) {
      writeFileSync(file, damaged);
      expect(await restart(root)).toBe(5);
    }
    expect(await restart(root)).toBe(0);
  });

  it("does without a folder that it cannot write to", async () => {
    const { root, path } = await settled({ "a.json": chain("A") });
    vi.stubEnv("XDG_CACHE_HOME", path("a.json"));
    expect([await restart(root), await restart(root)]).toEqual([1, 1]);
  });

  it("is private, and holds no parameters, scripts, buffers or quoted errors", async () => {
    const { root, path } = await settled({
      "a.json": chain("Public", "x y", { password: "SECRET" }).replace('"label"', '"script":"SECRET","label"'),
      "b.json": chain("Saved"),
      "note.workflow.yml": `nodes: []\ndescription: "ftp://me:SECRET@host, **Password:** SECRET or sk-7fSECRETa81Kq02mZx55Tb"`,
      "broken.workflow.yaml": "nodes: [*SECRET",
      "remote.cwl": cwl("Remote", "https://me:SECRET@example.org/a.cwl"),
    });
    await start(root, { withAttributes: true });
    const workspace = new Workspace({ roots: [root] });
    workspace.setBuffer(path("b.json"), chain("SECRET"));
    await workspace.refresh();
    const [file, ...others] = cacheFiles();
    expect(others).toEqual([]);
    expect(readFileSync(file, "latin1")).toContain("Public");
    expect(readFileSync(file, "latin1")).not.toMatch(/secret/i);
    expect([statSync(file).mode & 0o777, statSync(cacheFolder()).mode & 0o777]).toEqual([0o600, 0o700]);
    await restart(root);
  });

  it("drops its oldest files, and nobody else's", async () => {
    await start((await settled(many(1))).root);
    const plant = (name: string, age: number) => {
      writeFileSync(join(cacheFolder(), name), "");
      utimesSync(join(cacheFolder(), name), Date.now() / 1000 - age, Date.now() / 1000 - age);
    };
    const abandoned = `${"a".repeat(32)}.index.123`;
    for (const name of [abandoned, "notes.txt"]) plant(name, 1e8);
    await start((await settled(many(1))).root);
    expect(readdirSync(cacheFolder())).not.toContain(abandoned);
    for (let number = 0; number < MAX_CACHE_FILES; number++) plant(`${String(number).padStart(32, "0")}.index`, 60);
    const { root } = await settled(many(1));
    await start(root);
    expect(cacheFiles()).toHaveLength(MAX_CACHE_FILES + 1);
    expect(readdirSync(cacheFolder())).toContain("notes.txt");
    expect(await restart(root)).toBe(0);
  });

  it.skipIf(!hasReferenceData)("gives back real workflows as they were read", async () => {
    const root = referencePath("reviews");
    expect(await restart(root)).toBeGreaterThan(0);
    expect(await restart(root)).toBe(0);
  });
});
