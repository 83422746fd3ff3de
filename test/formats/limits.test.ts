import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { BOMBS } from "./bombs";
import { ga, read } from "./support";

describe("limits", () => {
  it("refuses each bomb by its cause, under a cap on memory and time, and reads the rest", () => {
    const folder = mkdtempSync(join(tmpdir(), "flowkin-bombs-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [name, text] of BOMBS) writeFileSync(join(folder, name), text());
    writeFileSync(join(folder, "sound.ga"), JSON.stringify(ga([{ tool_id: "cat1" }])));
    for (const [name, head] of [
      ["huge.json", '{"a_galaxy_workflow": "true",'],
      ["data.json", '{"nodes": ['],
    ]) {
      writeFileSync(join(folder, name), head);
      truncateSync(join(folder, name), 200_000_000);
    }

    const command = ["--max-old-space-size=128", "dist/flowkin.js", "inspect", folder, "--json", "--no-cache"];
    const { stdout, signal } = spawnSync(process.execPath, command, { encoding: "utf8", timeout: 60_000 });
    expect(signal).toBeNull();
    const lines = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const errors = lines.map(({ path, problems }) => [
      basename(path),
      problems.find(({ severity }) => severity === "error")?.message,
    ]);
    expect(Object.fromEntries(errors)).toStrictEqual({
      ...Object.fromEntries(BOMBS.map(([name, , cause]) => [name, expect.stringMatching(cause)])),
      "huge.json": expect.stringMatching(/32 MB/),
      "sound.ga": undefined,
    });
  });

  it("reads subworkflows 32 deep, and no deeper", () => {
    const nest = (depth) =>
      ga([depth === 0 ? { tool_id: "cat1" } : { type: "subworkflow", subworkflow: nest(depth - 1) }]);
    expect(read("a.ga", nest(32)).subworkflows).toHaveLength(32);
    expect(read("a.ga", nest(33)).problems[0].message).toMatch(/32 levels/);
  });

  it("cuts long names with a warning, and keeps them whole for the diff", () => {
    const label = "x".repeat(1_001);
    const { nodes, title, problems } = read("a.workflow.json", { title: label, nodes: [{ id: "a", label }] });
    expect([title.length, nodes[0].label.length, nodes[0].operation.length, problems.length]).toEqual([
      1_000, 1_000, 1_000, 2,
    ]);
    expect(nodes[0].attributes.fullName.label).toBe(label);
  });

  it("says so when it stops warning", () => {
    const { problems } = read("a.workflow.json", { nodes: Array(500).fill(null) });
    expect([problems.length, problems.at(-1).message]).toEqual([101, "Warnings past the first 100 are left out."]);
  });
});
