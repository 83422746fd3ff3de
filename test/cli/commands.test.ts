import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { COMMAND, COMMAND_ENV, flowkin, folderWith, pipeline } from "../support/command";

const folder = folderWith({
  "a.workflow.json": pipeline("Peaks", "bowtie2", "filter", "macs2"),
  "b.workflow.json": pipeline("Peaks", "bowtie2", "filter", "macs2"),
  "c.workflow.json": pipeline("Soup", "chop", "boil"),
  "d.ga": "<<<<<<< HEAD\n",
  "settings.json": { theme: "dark" },
});

describe("inspect", () => {
  it("prints a line for each workflow and each broken file, and none for other files", () => {
    const { status, lines, stderr } = flowkin(folder, "inspect", "--json");
    expect(lines.map(({ path }) => path)).toEqual(["a.workflow.json", "b.workflow.json", "c.workflow.json", "d.ga"]);
    expect(lines[2]).toEqual({
      path: "c.workflow.json",
      format: "flowkin",
      title: "Soup",
      nodes: [
        { id: "0", kind: "task", label: "chop", operation: "chop" },
        { id: "1", kind: "task", label: "boil", operation: "boil" },
      ],
      edges: [{ source: "0", target: "1", kind: "data" }],
      layers: [["0"], ["1"]],
      problems: [],
    });
    expect(lines[3]).toMatchObject({ nodes: [], layers: [], problems: [{ severity: "error", line: 1 }] });
    expect([status, stderr]).toEqual([0, ""]);
  });

  it("shows the layers of one file, and a table of several", () => {
    expect(flowkin(folder, "inspect", "c.workflow.json").stdout).toMatch(/2 steps, 2 layers.*1 +0 +chop.*2 +1 +boil/s);
    expect(flowkin(folder, "inspect").stdout).toMatch(/flowkin +2 +2 +c\.workflow\.json +Soup\n.*d\.ga +\(broken\)/);
  });
});

describe("find", () => {
  it("finds a chain with a gap", () => {
    const { lines } = flowkin(
      folder,
      "find",
      "--chain",
      "Bowtie,macs",
      "--in",
      "a.workflow.json",
      "--in",
      "c.workflow.json",
      "--json",
    );
    expect(lines).toMatchObject([{ path: "a.workflow.json", title: "Peaks", steps: [{ id: "0" }, { id: "2" }] }]);
  });

  it("finds words", () => {
    expect(flowkin(folder, "find", "soups", "boiling").stdout).toBe("Soup  c.workflow.json\n  boil\n\n1 workflow\n");
  });
});

describe("duplicates", () => {
  it("lists groups, and fails only when asked to", () => {
    const { status, lines } = flowkin(folder, "duplicates", "--json");
    const members = ["a", "b"].map((name) => ({ path: `${name}.workflow.json`, score: 1, relation: "identical" }));
    expect([status, lines]).toMatchObject([0, [{ members }]]);
    expect(flowkin(folder, "duplicates", "--fail-on", "duplicate")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^#1 {2}100% {2}identical to #2 {2}Peaks {2}a\.workflow\.json\n/),
    });
    expect(flowkin(folder, "duplicates", "--exclude", "b.*", "--fail-on", "duplicate").status).toBe(0);
  });
});

describe("subworkflows", () => {
  const galaxy = (name, steps) => ({
    a_galaxy_workflow: "true",
    name,
    steps: Object.fromEntries(steps.map((step, id) => [id, { id, ...step }])),
  });
  const tool = (tool_id, tool_version = "1", label?) => ({ type: "tool", tool_id, tool_version, label });
  const using = (name, ...steps) => galaxy("User", [{ type: "subworkflow", subworkflow: galaxy(name, steps) }]);

  it("compares a copy with the file that it was taken from", () => {
    const files = folderWith({
      "original.ga": galaxy("Clean", [tool("fastp", "2")]),
      "user.ga": using("Clean", tool("fastp")),
      "namesake.ga": galaxy("Clean", [tool("fastp"), tool("bwa"), tool("macs2")]),
      "wrapper.ga": { ...using("Count", tool("wc")), name: "Count" },
    });
    expect(flowkin(files, "subworkflows", "--json").lines).toEqual([
      {
        title: "Clean",
        drifted: true,
        variants: [
          { uses: [{ path: "user.ga", subworkflow: "0" }] },
          { drift: "settings", uses: [{ path: "original.ga" }] },
        ],
      },
    ]);
  });

  it("groups copies into variants, and tells what has drifted", () => {
    const files = folderWith({
      "old.ga": using("Clean", tool("fastp", "0.9")),
      "one.ga": using("Clean", tool("fastp")),
      "relabelled.ga": using("Clean", tool("fastp", "1", "Trim reads")),
      "with-report.ga": using("Clean", tool("fastp"), tool("multiqc")),
      "x/a.ga": using("Count", tool("wc")),
      "x/b.ga": using("Count", tool("wc")),
      "x/namesake.ga": using("Count", tool("featurecounts")),
    });
    const uses = (...paths) => paths.map((path) => ({ path, subworkflow: "0" }));
    const { status, lines } = flowkin(files, "subworkflows", "--json", "--fail-on", "drift");
    expect(lines).toEqual([
      {
        title: "Clean",
        drifted: true,
        variants: [
          { uses: uses("one.ga", "relabelled.ga") },
          { drift: "settings", uses: uses("old.ga") },
          { drift: "steps", uses: uses("with-report.ga") },
        ],
      },
      { title: "Count", drifted: false, variants: [{ uses: uses(join("x", "a.ga"), join("x", "b.ga")) }] },
    ]);
    expect(status).toBe(1);
    expect(flowkin(files, "subworkflows", "x", "--fail-on", "drift")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Count: 2 uses, all alike\n/),
    });
  });
});

it("runs the language server", async () => {
  const server = spawn(process.execPath, [COMMAND, "lsp", "--stdio"], { env: COMMAND_ENV });
  const closed = once(server, "close");
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });
  server.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  let answer = "";
  for await (const chunk of server.stdout) if ((answer += chunk).includes("hoverProvider")) server.stdin.end();
  await closed;
  expect(answer).toMatch(/^Content-Length: .*"hoverProvider"/s);
});
