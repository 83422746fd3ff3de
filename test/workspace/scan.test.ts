import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { Workspace, type WorkspaceOptions } from "../../server/src/workspace/workspace";
import { chain, cwl, folderWith, innerCwl, many, type Files } from "./folder";

const A = chain("A");
const posix = process.platform !== "win32";

async function indexed(roots: string[], options: Partial<WorkspaceOptions> = {}) {
  const workspace = new Workspace({ roots, cache: false, ...options });
  await workspace.refresh();
  return workspace;
}

const namesIn = (workspace: Workspace, root: string) =>
  workspace.snapshot().entries.map(({ path }) => relative(root, path).replaceAll("\\", "/"));

/** A scan, and a look at each file by itself, must both find exactly these. */
async function check(files: Files, expected: string[], { inside = "", exclude = [] as string[] } = {}) {
  const { root, path, write } = folderWith({ [`${inside}/.keep`]: "" });
  const live = await indexed([path(inside)], { exclude });
  const paths = write(files);
  await live.update(paths.filter((file) => !file.endsWith(".gitignore")));
  expect(namesIn(live, root)).toEqual(expected);
  expect(namesIn(await indexed([path(inside)], { exclude }), root)).toEqual(expected);
}

describe("what is indexed", () => {
  it("is found by content, in any letter case, under any name", () =>
    check({ "A.JSON": A, "é ü/日本.json": A, ".hidden/a.json": A, "data.json": "[1]", "a.txt": A, "._a.json": A }, [
      ".hidden/a.json",
      "A.JSON",
      "é ü/日本.json",
    ]));

  it("leaves out the folders of tools", () =>
    check({ "a.json": A, "x/node_modules/p/a.json": A, ".git/a.json": A }, ["a.json"]));

  it("honours nested ignore files, with exceptions", () =>
    check(
      {
        ".gitignore": "\ufeffbuild/\r\n*.tmp.json\r\n/top.json\r\n",
        "sub/.gitignore": "!kept.tmp.json\nlocal.json",
        ...Object.fromEntries(
          "top a.tmp local build/a sub/top sub/kept.tmp sub/a.tmp sub/deep/local"
            .split(" ")
            .map((name) => [`${name}.json`, A]),
        ),
      },
      ["local.json", "sub/kept.tmp.json", "sub/top.json"],
    ));

  it.each([
    "a.json",
    "*.json",
    "*son",
    "a.*",
    "a.jso?",
    "a.jso[mn]",
    "/in/a.json  ",
    "in/*",
    "**/a\\.json",
    "in",
    "in/",
  ])("honours the pattern %s", async (pattern) => {
    const { root } = folderWith({ ".gitignore": `*.pyc\r\n${pattern}\r\n`, "in/a.json": A, "b.yml": A });
    expect(namesIn(await indexed([root]), root)).toEqual(["b.yml"]);
  });

  it("inherits the rules of its repository", () =>
    check(
      {
        ".git/info/exclude": "mine.json",
        ".gitignore": "/flows/old",
        "flows/old/a.json": A,
        "flows/mine.json": A,
        "flows/a.json": A,
      },
      ["flows/a.json"],
      { inside: "flows" },
    ));

  it.each(["out/", "out/*", "*"])("is searched when asked for, although its repository ignores %s", (pattern) =>
    check({ ".git/HEAD": "", ".gitignore": pattern, "out/a.json": A }, ["out/a.json"], { inside: "out" }),
  );

  it("honours globs", () =>
    check({ "drafts/a.json": A, "x/drafts/a.json": A, "x/.y/a.old.json": A }, ["x/drafts/a.json"], {
      exclude: ["./drafts/", "**/*.old.json", "!nothing"],
    }));

  it("includes a named file that is ignored, and a file only once", async () => {
    const { root, path } = folderWith({ ".gitignore": "a.json", "a.json": A, "b.json": A, "sub/c.json": A });
    const workspace = await indexed([root, path("a.json"), path("b.json"), path("sub"), path("sub/../sub")]);
    expect(namesIn(workspace, root)).toEqual(["a.json", "b.json", "sub/c.json"]);
  });

  it("refuses a root that is missing, and only reports such a library", async () => {
    const { root, path } = folderWith({ "a.json": A });
    await expect(indexed([path("typo")])).rejects.toThrow(/typo: There is no such file or folder/);
    const workspace = await indexed([root], { libraries: [path("gone")] });
    expect(workspace.problems()).toMatchObject([{ path: path("gone"), problems: [{ severity: "error" }] }]);
  });

  it("reads only the start of a large file, and reports one only if it claims to be a workflow", async () => {
    const { root, path } = folderWith({ "data.json": "[1, ", "huge.json": "[1, ", "huge.ga": "{", "a.json": A });
    truncateSync(path("data.json"), 30e6);
    for (const name of ["huge.json", "huge.ga"]) truncateSync(path(name), 200e6);
    const before = process.memoryUsage().arrayBuffers;
    const workspace = await indexed([root]);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(10e6);
    expect(workspace.problems()).toMatchObject([
      { path: path("huge.ga"), problems: [{ message: expect.stringContaining("limit of 32 MB") }] },
    ]);
    expect(namesIn(workspace, root)).toEqual(["a.json"]);
  });

  it.skipIf(!posix || process.getuid?.() === 0)("reports what it may not read", async () => {
    const { root, path } = folderWith({ "a.workflow.json": A, "closed/a.json": A });
    for (const name of ["a.workflow.json", "closed"]) chmodSync(path(name), 0);
    const problems = (await indexed([root])).problems();
    chmodSync(path("closed"), 0o700);
    expect(problems.map(({ problems }) => problems[0].message)).toEqual([
      "The folder cannot be read: permission denied.",
      "The file cannot be read: permission denied.",
    ]);
  });
});

describe.skipIf(!posix)("links", () => {
  it("give a file one entry, under its own name if that is indexed", async () => {
    const { root, path } = folderWith({ "in/m.json": A, "out/x.json": A });
    for (const [target, link] of [
      ["m.json", "a.json"],
      ["../out/x.json", "p.json"],
      ["../out/x.json", "q.json"],
      ["nowhere", "dangling.json"],
    ]) {
      symlinkSync(target, path(`in/${link}`));
    }
    symlinkSync("in", path("alias"));
    const roots = [path("in"), path("alias"), path("alias/m.json")];
    const workspace = await indexed(roots, { libraries: [path("out")], exclude: ["x.json"] });
    expect(namesIn(workspace, root)).toEqual(["in/m.json", "in/p.json"]);
    for (const name of ["in/a.json", "alias/m.json"]) expect(workspace.open(path(name)).path).toBe(path("in/m.json"));
    for (const name of ["in/q.json", "out/x.json"]) expect(workspace.open(path(name)).path).toBe(path("in/p.json"));

    rmSync(path("in/p.json"));
    await workspace.update([path("in/p.json")]);
    expect(namesIn(workspace, root)).toEqual(["in/m.json", "in/q.json"]);
  });

  it("do not lead out of the folders given, unless the user names them", async () => {
    const { root, path } = folderWith({ "in/notes.txt": "", "out/x.json": A });
    const link = path("in/p.workflow.json");
    symlinkSync("../out/x.json", link);
    const workspace = await indexed([path("in")]);
    expect(namesIn(workspace, root)).toEqual([]);
    expect(workspace.problems()).toMatchObject([
      { path: link, problems: [{ message: expect.stringMatching(/out of/) }] },
    ]);
    const { version } = workspace;
    await workspace.refresh();
    expect(workspace.version).toBe(version);
    expect(namesIn(await indexed([path("in"), link]), root)).toEqual(["in/p.workflow.json"]);

    rmSync(link);
    await workspace.update([link]);
    expect(workspace.problems()).toEqual([]);
  });

  it("keep a root's spelling, whichever way a change is reported", async () => {
    const { root, path, write } = folderWith({ "real/a.json": A });
    symlinkSync("real", path("alias"));
    const workspace = await indexed([path("alias")]);
    await workspace.update(write({ "real/b.json": A }));
    expect(namesIn(workspace, root)).toEqual(["alias/a.json", "alias/b.json"]);
  });

  it("to a pipe or a device are not read", async () => {
    const { root, path } = folderWith();
    execFileSync("mkfifo", [path("pipe.ga")]);
    symlinkSync("pipe.ga", path("link.ga"));
    const workspace = await indexed([root]);
    expect(workspace.problems()).toEqual([]);
    expect(() => workspace.open(path("link.ga"))).toThrow(/no file/);
  });
});

it("places problems even where the positions of steps are not wanted", () => {
  const { path } = folderWith({ "a.cwl": cwl("Main", "gone.cwl") });
  const [full, quick] = [true, false].map((positions) => new Workspace({ roots: [], positions }).open(path("a.cwl")));
  expect(quick.problems).toEqual(full.problems);
  expect(quick.problems).toMatchObject([{ line: 8 }]);
  expect([full, quick].map(({ workflow }) => workflow.nodes[0].span!.end > 0)).toEqual([true, false]);
});

describe("references", () => {
  const followed = (workspace: Workspace, path: string) => workspace.open(path).workflow.subworkflows.length > 0;
  const files = { "top/in/main.cwl": cwl("Main", "../inner.cwl"), "top/inner.cwl": innerCwl("secret") };

  it("stay inside the folders given", async () => {
    const { path } = folderWith({ ...files, "top/.git/HEAD": "" });
    const main = path("top/in/main.cwl");
    const narrow = await indexed([path("top/in")]);
    expect(followed(narrow, main)).toBe(false);
    expect(narrow.problems()).toMatchObject([{ path: main, problems: [{ severity: "warning" }] }]);
    expect(followed(await indexed([path("top/in")], { libraries: [path("top")] }), main)).toBe(true);
  });

  it.skipIf(!posix)("do not leave through a link to a file or to a folder", async () => {
    const { path } = folderWith({
      "in/main.cwl": cwl("Main", "file.inc", "folder/inner.cwl"),
      "out/inner.cwl": innerCwl("x"),
    });
    symlinkSync("../out/inner.cwl", path("in/file.inc"));
    symlinkSync("../out", path("in/folder"));
    expect(followed(await indexed([path("in")]), path("in/main.cwl"))).toBe(false);
  });

  it("of a lone file reach its repository, or else the current folder, or else its own", async () => {
    const { path, write } = folderWith(files);
    const main = path("top/in/main.cwl");
    const start = process.cwd();
    onTestFinished(() => process.chdir(start));
    expect(followed(await indexed([main]), main)).toBe(false);
    process.chdir(path("top"));
    expect(followed(await indexed([main]), main)).toBe(true);
    expect(followed(await indexed([], { trustCurrentFolder: false }), main)).toBe(false);
    process.chdir(start);
    write({ "top/.git/HEAD": "" });
    expect(followed(await indexed([]), main)).toBe(true);
  });

  it("update their users: from the disk, from a buffer, and when a missing file appears", async () => {
    const { root, path, write } = folderWith({ "main.cwl": cwl("Main", "out/inner.cwl"), ".gitignore": "out" });
    const workspace = await indexed([root]);
    const steps = () => [
      workspace.snapshot().entries[0].ids,
      workspace.open(path("main.cwl")).workflow.nodes.map(({ id }) => id),
    ];
    const expectStep = (id: string) => expect(steps()).toEqual([[id], [id]]);
    expectStep("step0");
    write({ "out/inner.cwl": innerCwl("first") });
    await workspace.update([path("out")]);
    expectStep("step0/first");
    workspace.setBuffer(path("out/inner.cwl"), innerCwl("typed"));
    expectStep("step0/typed");
    workspace.closeBuffer(path("out/inner.cwl"));
    expectStep("step0/first");
    rmSync(path("out"), { recursive: true });
    await workspace.update([path("out")]);
    expectStep("step0");
  });
});

describe("snapshots", () => {
  it("stay the same object while the entries are equal", async () => {
    const { root, path, write } = folderWith({ "a.json": chain("A", "x y", { depth: 1 }) });
    const workspace = await indexed([root]);
    const [first, version] = [workspace.snapshot(), workspace.version];
    await workspace.update(write({ "a.json": chain("A", "x y", { depth: 2 }), "other.json": "{}" }));
    workspace.setBuffer(path("a.json"), `\n${chain("A", "x y")}`);
    expect(workspace.snapshot()).toBe(first);
    expect(workspace.version).toBeGreaterThan(version);
    workspace.setBuffer(path("a.json"), chain("A", "x z"));
    expect(workspace.snapshot().entries[0].labels).toEqual(["x", "z"]);
    expect(first.entries[0].labels).toEqual(["x", "y"]);
  });

  it("are few during indexing, and whole after it", async () => {
    const workspace = new Workspace({ roots: [folderWith(many(256)).root], cache: false });
    const seen = new Set();
    await workspace.refresh({ onProgress: () => seen.add(workspace.snapshot()) });
    expect(seen.size).toBeGreaterThan(3);
    expect(seen.size).toBeLessThanOrEqual(10);
    expect(workspace.snapshot().entries).toHaveLength(256);
  });

  it("follow a change of whether attributes are kept", async () => {
    const { root } = folderWith({ "a.json": A });
    const workspace = await indexed([root]);
    expect(workspace.snapshot().entries[0].attributes).toBeUndefined();
    workspace.configure({ roots: [root], withAttributes: true });
    await workspace.refresh();
    expect(workspace.snapshot().entries[0].attributes).toHaveLength(3);
  });
});
