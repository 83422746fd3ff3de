import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { revisionsOf, textAtRevision } from "../../server/src/workspace/git";
import { workflowAtRevision } from "../../server/src/workspace/versions";
import { COMMAND, COMMAND_ENV, flowkin, folderWith, pipeline } from "../support/command";

const env = { ...COMMAND_ENV, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
const FLOWKIN = `"${process.execPath}" "${COMMAND}"`;
const WIRED = pipeline("Tea", "boil", "steep");
const UNWIRED = { ...WIRED, edges: [] };
const LOST = 'Lost connection: "steep" no longer reads "boil"';

/** A repository with these files in its first commit. */
function repository(files: Record<string, unknown>) {
  const root = folderWith(files);
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: root, env, encoding: "utf8", stdio: "pipe" }).trim();
  const commit = (subject: string) => {
    git("add", "-A");
    git("-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", subject);
  };
  const write = (name: string, content: unknown) =>
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  git("init", "-b", "main");
  commit("First");
  return { root, git, commit, write, path: (name: string) => join(root, name) };
}

describe("revisions", () => {
  test("a file is followed through renames, also one that is only staged", async () => {
    const { git, commit, write, path } = repository({ "a *é.txt": "one\n".repeat(20), "other.txt": "" });
    git("mv", "a *é.txt", "b.txt");
    commit("Rename");
    write("b.txt", "one\n".repeat(21));
    commit("Edit");
    git("mv", "--", "b.txt", "-c.txt");
    const revisions = await revisionsOf(path("-c.txt"));
    expect(revisions.map(({ subject }) => subject)).toEqual(["Edit", "Rename", "First"]);
    const texts = await Promise.all(revisions.map(({ revision }) => textAtRevision(path("-c.txt"), revision)));
    expect(texts.map((text) => text.length / 4)).toEqual([21, 20, 20]);
  });

  test("a file is found after its folder was deleted, and through a link", async () => {
    const { path } = repository({ "gone/a.txt": "a", "b.txt": "b" });
    rmSync(path("gone"), { recursive: true });
    symlinkSync("b.txt", path("link.txt"));
    expect(await textAtRevision(path("gone/a.txt"), "HEAD")).toBe("a");
    expect(await textAtRevision(path("link.txt"), "main")).toBe("b");
  });

  test("what a CWL workflow refers to is read at the same revision", async () => {
    const cwl = (step, run) => `cwlVersion: v1.2\nclass: Workflow\nsteps:\n  ${step}: {run: ${run}, in: {}}`;
    const tool = (command) => `cwlVersion: v1.2\nclass: CommandLineTool\nbaseCommand: ${command}`;
    const { write, path } = repository({
      "main.cwl": cwl("outer", "parts/inner.cwl"),
      "parts/inner.cwl": cwl("inner", "../tool.cwl"),
      "tool.cwl": tool("committed"),
    });
    write("tool.cwl", tool("edited"));
    rmSync(path("parts"), { recursive: true });
    const { workflow, problems } = await workflowAtRevision(path("main.cwl"), "HEAD");
    expect(problems).toEqual([]);
    expect(JSON.stringify(workflow.nodes)).toMatch(/outer\/inner.*committed/);
  });

  test("what is missing is named", async () => {
    const { write, path } = repository({ "a.txt": "" });
    write("new.txt", "new");
    await expect(textAtRevision(path("new.txt"), "HEAD")).rejects.toThrow('not in revision "HEAD"');
    await expect(textAtRevision(path("a.txt"), "nowhere")).rejects.toThrow('no revision "nowhere"');
    await expect(revisionsOf(join(folderWith({}), "a.txt"))).rejects.toThrow("Git says");
    await expect(workflowAtRevision(path("a.txt"), "HEAD")).rejects.toThrow("a.txt @ HEAD: This is not a workflow");
  });

  test("a revision never becomes an option", async () => {
    const { path } = repository({ "a.txt": "" });
    for (const revision of [`--output=${path("written")}`, "--all", "HEAD\nHEAD", "^HEAD", ""]) {
      await expect(textAtRevision(path("a.txt"), revision)).rejects.toThrow("no revision");
    }
    expect(existsSync(path("written"))).toBe(false);
  });

  test("no program that the repository names is run", async () => {
    const { git, commit, write, path } = repository({
      "a.txt": "a\n".repeat(9),
      ".gitattributes": "*.txt diff=x filter=x",
    });
    git("mv", "a.txt", "b.txt");
    commit("Rename");
    write("b.txt", "edited");
    for (const key of [
      "core.fsmonitor",
      "core.pager",
      "diff.external",
      "diff.x.textconv",
      "filter.x.clean",
      "filter.x.smudge",
    ]) {
      git("config", key, `touch "${path("ran")}"; true`);
    }
    expect(await revisionsOf(path("b.txt"))).toHaveLength(2);
    expect(await textAtRevision(path("b.txt"), "HEAD~1")).toBe("a\n".repeat(9));
    expect(existsSync(path("ran"))).toBe(false);
    git("status");
    expect(existsSync(path("ran"))).toBe(true);
  });

  test("a partial clone does not fetch", async () => {
    const { root, git, commit, write, path } = repository({ "a.txt": "old" });
    write("a.txt", "new");
    commit("Edit");
    git("config", "uploadpack.allowFilter", "true");
    git("clone", "--filter=blob:none", `file://${root}`, "clone");
    await expect(textAtRevision(path("clone/a.txt"), "HEAD~1")).rejects.toThrow("never fetches");
    expect(git("-C", "clone", "rev-list", "--objects", "--missing=print", "HEAD")).toMatch(/^\?/m);
  });
});

describe("with git", () => {
  const ODD = "-tea (é) $1.workflow.json";

  test("--rev compares with the file, or with a second revision", () => {
    const { root, commit, write } = repository({ "tea.json": WIRED });
    write("tea.json", UNWIRED);
    const edited = flowkin(root, "diff", "tea.json", "--rev", "HEAD", "--fail-on", "lost-connection");
    expect([edited.status, edited.stdout.split("\n")[0]]).toEqual([1, LOST]);
    commit("Edit");
    write("tea.json", "broken");
    expect(flowkin(root, "diff", "tea.json", "--rev", "HEAD~1", "--rev", "HEAD").stdout).toContain(LOST);
  });

  test("--rev shows a new or deleted file as added or removed, and refuses one that is nowhere", () => {
    const { root, write, path } = repository({ "tea.json": WIRED });
    write("new.json", WIRED);
    rmSync(path("tea.json"));
    const run = (file) => flowkin(root, "diff", file, "--rev", "HEAD", "--fail-on", "lost-connection");
    expect(run("new.json")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^2 added steps/) });
    expect(run("tea.json")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^2 removed steps/) });
    expect(run("typo.json")).toMatchObject({ status: 2, stderr: expect.stringContaining("no such file") });
  });

  test("--rev main... is where the branch left main", async () => {
    const { git, commit, write, path } = repository({ "a.txt": "fork" });
    git("branch", "topic");
    write("a.txt", "later");
    commit("Move on");
    git("checkout", "topic");
    expect(await textAtRevision(path("a.txt"), "main...")).toBe("fork");
  });

  function changedRepository() {
    // Only their names say that these are workflows.
    const unmarked = { ...WIRED, flowkin: undefined };
    const files = { [ODD]: unmarked, "gone.workflow.json": pipeline("Gone", "roast"), "broken.workflow.json": WIRED };
    const made = repository({ ...files, "old.workflow.json": pipeline("Soup", "chop", "fry", "simmer") });
    made.write(ODD, { ...unmarked, edges: [] });
    made.write("broken.workflow.json", "{");
    made.write("new.workflow.json", { flowkin: 1, nodes: [{ id: "whisk" }] });
    made.git("mv", "old.workflow.json", "renamed.workflow.json");
    rmSync(made.path("gone.workflow.json"));
    made.git("add", "-A");
    return made;
  }
  const EXPECTED = [LOST, '1 removed step:\n  "roast"', '1 added step:\n  "whisk"'];

  test("as an external diff, it goes on after a broken file", () => {
    const { root, git, write } = changedRepository();
    write(".gitattributes", "*.workflow.json diff=flowkin");
    git("config", "diff.flowkin.command", `${FLOWKIN} diff --`);
    const { status, stdout, stderr } = spawnSync("git", ["diff", "HEAD"], { cwd: root, env, encoding: "utf8" });
    expect(status).toBe(0);
    for (const expected of EXPECTED) expect(stdout).toContain(expected);
    expect(stdout).toContain("No changes from a/old.workflow.json to b/renamed.workflow.json");
    expect(stderr).toMatch(/not compared: .*broken.workflow.json:1:/);
  });

  test("as a difftool, set up as the manual says", () => {
    const { git } = changedRepository();
    const [, command] = /difftool\.flowkin\.cmd 'flowkin (.*)'/.exec(readFileSync("docs/diff.md", "utf8"))!;
    git("config", "difftool.flowkin.cmd", `${FLOWKIN} ${command}`);
    const output = git("difftool", "--tool=flowkin", "--no-prompt", "HEAD", "--", ".", ":!broken*");
    for (const expected of EXPECTED) expect(output).toContain(expected);
  });
});
