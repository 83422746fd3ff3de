import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { flowkin, folderWith, pipeline } from "../support/command";

const before = pipeline("Tea", "boil", "steep", "pour");
const folder = folderWith({
  "a.json": before,
  "b.json": { ...before, nodes: before.nodes.map((node) => (node.id === "1" ? { ...node, version: "2" } : node)) },
  "c.json": { ...before, edges: before.edges.slice(1) },
  "d.json": { ...before, nodes: before.nodes.slice(1), edges: before.edges.slice(1) },
  "ports.json": { flowkin: 1, nodes: [{ id: "boil" }, { id: "pour" }], edges: [{ source: "boil", target: "pour" }] },
  "ports.ga": {
    steps: [
      { id: 0, tool_id: "boil" },
      { id: 1, tool_id: "pour", input_connections: { water: { id: 0 } } },
    ],
  },
  "keys/a.json": pipeline("https://ann:5ecr3t@example.org", "GET /?api_key=5ecr3t"),
  "keys/b.json": pipeline("https://ann:5ecr3t@example.org", "GET /?api_key=5ecr3t", "pour"),
  "library/coffee.json": pipeline("Coffee", "boil", "brew", "pour"),
  "library/cocoa.json": pipeline("Cocoa", "boil", "stir", "pour"),
});

test("diff --json has the documented fields", () => {
  const { status, lines } = flowkin(folder, "diff", "c.json", "b.json", "--json", "--fail-on", "lost-connection");
  expect(status).toBe(0);
  expect(lines).toMatchObject([
    {
      score: expect.any(Number),
      layers: expect.arrayContaining([{ a: 1, b: 2, score: 1 }]),
      steps: [
        { a: "0", b: "0", status: "same", changes: [] },
        { a: "1", b: "1", status: "changed", changes: [{ field: "version", before: null, after: "2" }] },
        { a: "2", b: "2", status: "same", changes: [] },
      ],
      connections: { lost: [], added: [{ source: "0", target: "1", port: null }] },
    },
  ]);
});

test.each([
  [["a.json", "a.json", "--fail-on", "change"], 0, /^No changes/],
  [["a.json", "b.json", "--fail-on", "change", "--format", "markdown"], 1, /^#### 1 version change$/m],
  [["a.json", "c.json", "--format", "html"], 0, /^<!doctype html>[^]*no longer reads/i],
  [["a.json", "b.json", "--fail-on", "change", "--fail-on", "lost-connection"], 1, /^1 version change/],
  [["a.json", "d.json", "--fail-on", "lost-connection"], 1, /^1 input left unconnected, 1 removed step/m],
  [["a.json", "missing.json"], 2, /missing.json: .*no such file/i],
  [["a.json"], 2, /two files/],
])("diff %j exits with %i", (args, code, output) => {
  const { status, stdout, stderr } = flowkin(folder, "diff", ...args);
  expect(status).toBe(code);
  expect(code === 2 ? stderr : stdout).toMatch(output);
});

test("between two systems, other names of ports are no change of wiring", () => {
  const [{ connections, noise }] = flowkin(folder, "diff", "ports.json", "ports.ga", "--json").lines;
  expect([connections, noise.ports]).toEqual([{ lost: [], added: [] }, 1]);
});

test("a report does not give away the folders around its files", () => {
  const files = ["a.json", "c.json"].map((name) => join(folder, name));
  const { stdout } = flowkin(join(folder, "library"), "diff", ...files, "--format", "html");
  expect(stdout).toContain("<title>a.json ↔ c.json</title>");
  expect(stdout).not.toContain(basename(folder));
});

test.each(["inspect keys/a.json", "inspect keys --json", "search keys/a.json keys --explain", "find GET --in keys"])(
  "%s masks a secret in a title or label",
  (command) => {
    const { stdout } = flowkin(folder, ...command.split(" "));
    expect(stdout).toContain("api_key=••••••");
    expect(stdout).not.toContain("5ecr3t");
  },
);

test("compare shows the layers, or under graph the mapping", () => {
  const shown = (measure) => flowkin(folder, "compare", "a.json", "library/coffee.json", "--measure", measure).stdout;
  expect(shown("layers")).toMatch(/^Similarity: \d+% \(layers\)[^]*^3 : 3 +100% +pour +pour +100%$/m);
  expect(shown("graph")).toMatch(/^boil +boil +100%$/m);
});

test("with --in, compare gives the score that search gives", () => {
  const [{ results }] = flowkin(folder, "search", "a.json", "library", "--json").lines;
  const [{ score }] = flowkin(folder, "compare", "a.json", results[0].path, "--in", "library", "--json").lines;
  expect(score).toBe(results[0].score);
});
