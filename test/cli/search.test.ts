import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { COMMAND, COMMAND_ENV, flowkin, folderWith, pipeline } from "../support/command";

const peaks = pipeline("Peaks", "trim", "bowtie2", "macs2");
const folder = folderWith({
  "a.workflow.json": peaks,
  "copy.workflow.json": peaks,
  "tuned.workflow.json": { ...peaks, nodes: peaks.nodes.map((node) => ({ ...node, parameters: { threads: 2 } })) },
  "more/lönger one.workflow.json": pipeline("Peaks and plots", "trim", "bowtie2", "macs2", "plot"),
  "more/broken.ga": '{\n"a_galaxy_workflow": "true",\n',
  "package.json": { name: "unrelated" },
});

describe("search", () => {
  it("prints a table that keeps 100% for what is identical, and warns of a broken candidate", () => {
    const { status, stdout, stderr } = flowkin(folder, "search", "a.workflow.json", "--measure", "layers");
    expect(stdout.split("\n")).toEqual([
      "1.  100%  Peaks            copy.workflow.json",
      "          identical",
      "2.  >99%  Peaks            tuned.workflow.json",
      "          same steps, other versions or parameters; shares trim > bowtie2 > macs2",
      `3.   75%  Peaks and plots  ${join("more", "lönger one.workflow.json")}`,
      "          contains this workflow; shares trim > bowtie2 > macs2; adds 1 step",
      "",
    ]);
    expect(stderr).toMatch(/^warning: skipped more.broken\.ga:\d+:\d+: .+\n$/);
    expect(status).toBe(0);
  });

  it("prints JSON whose paths open from the current folder", () => {
    const args = ["../a.workflow.json", "..", "--json", "--top", "3", "--measure", "layers", "--scan", "--no-cache"];
    const { lines } = flowkin(join(folder, "more"), "search", ...args);
    expect(lines).toEqual([
      {
        query: join("..", "a.workflow.json"),
        ms: expect.any(Number),
        results: [
          { path: join("..", "copy.workflow.json"), title: "Peaks", format: "flowkin", score: 1 },
          { path: join("..", "tuned.workflow.json"), title: "Peaks", format: "flowkin", score: 1 },
          { path: "lönger one.workflow.json", title: "Peaks and plots", format: "flowkin", score: 0.75 },
        ],
      },
    ]);
  });

  it("explains a search by some steps, and leaves out what is excluded", () => {
    const args = ["--step", "1", "--step", "2", "--exclude", "{copy,tuned}.*", "--explain", "--json"];
    const { results } = flowkin(folder, "search", "a.workflow.json", ...args).lines[0];
    expect(results).toMatchObject([{ title: "Peaks and plots", why: "shares bowtie2 > macs2; adds 2 steps" }]);
    expect(results[0].parts.length).toBeGreaterThan(0);
  });

  it("runs each workflow of a folder, which never finds itself", () => {
    const { status, lines, stderr } = flowkin(folder, "search", ".", "--json");
    expect(lines.map(({ results }) => results.length)).toEqual([3, 3, 3, 3]);
    for (const { query, results } of lines) expect(results.map(({ path }) => path)).not.toContain(query);
    expect([status, stderr.match(/broken\.ga/g)?.length]).toEqual([0, 1]);
  });

  it("keeps its cache out of the user's folders", () => {
    flowkin(folder, "search", "a.workflow.json");
    expect(readdirSync(folder, { recursive: true })).toHaveLength(7);
    if (process.platform === "linux") expect(existsSync(COMMAND_ENV.XDG_CACHE_HOME)).toBe(true);
  });
});

it.each([
  ["search more/broken.ga", /^error: more.broken\.ga:\d+:\d+: /],
  ["search package.json", /package\.json: This is not a workflow/],
  ["search missing.ga", /missing\.ga: .*no such/i],
  ["search a.workflow.json nowhere", /nowhere: There is no such file or folder/],
  ["search ", /query is empty/],
  ["duplicates ", /path is empty/],
  ["search a.workflow.json --top 1.5", /--top.*whole number above 0/],
  ["search a.workflow.json --measure layers+nope", /no measure "nope".*modules/],
  ["search a.workflow.json --filter-size 12", /--filter-size needs --filter/],
  ["search a.workflow.json --filter modules --filter-size 120%", /filter size/],
  ["search a.workflow.json --mismatch-allowance 2", /from 0 to 1/],
  ["search a.workflow.json --step 9", /no step/],
  ["duplicates --min-score 0", /above 0/],
  ["duplicates --fail-on change", /duplicate/],
  ["find --chain a,,b", /is empty/],
  ["serch", /Did you mean search/],
])("exits with 2 and says why: %s", (command, message) => {
  const { status, stdout, stderr } = flowkin(folder, ...command.split(" "));
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stdout]).toEqual([2, ""]);
});

it("prints its help with exit code 0", () => {
  expect(flowkin(folder, "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("duplicates") });
});

it("never lets a workflow's text act on the terminal", () => {
  const odd = "\x1b[2J\x9b1m\u202e\nforged";
  const files = folderWith({
    "a.workflow.json": pipeline(`one${odd}`, `cut${odd}`, "sort", "join", "plot"),
    "b.workflow.json": pipeline(`one${odd}`, `cut${odd}`, "sort", "join", "plot", "x"),
  });
  const commands = [
    "search a.workflow.json --explain",
    "inspect a.workflow.json",
    "find cut",
    "duplicates --min-score 0.3",
  ];
  for (const command of [...commands, "inspect --json"]) {
    const { stdout, stderr } = flowkin(files, ...command.split(" "));
    expect(stdout).toContain("forged");
    expect(stdout + stderr).not.toMatch(/[^\n\P{Cc}]|\u202e|^forged/mu);
  }
});

it("ends quietly, with its exit code, when the reader of its output has left", async () => {
  const args = [COMMAND, "duplicates", "--exclude", "more", "--fail-on", "duplicate"];
  const child = spawn(process.execPath, args, { cwd: folder, env: COMMAND_ENV });
  child.stdout.destroy();
  const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  expect([status, errors.join("")]).toEqual([1, ""]);
});
