import { describe, expect, it } from "vitest";
import { decodeText, isCandidatePath, mayBeWorkflow, refuseOversized } from "../../server/src/formats/read";
import { entriesOf } from "../../server/src/workflow/entry";
import { filesIn, ga, meaning, read, readFile, t2flow, textOfFile } from "./support";

const EXAMPLES = filesIn("examples").filter((path) => isCandidatePath(path) && !/[/\\]tools[/\\]/.test(path));
const GALAXY = JSON.stringify(ga([{ tool_id: "cat1" }]), null, 2);

describe("recognition", () => {
  it.each([
    ["export.JSON", GALAXY, "galaxy"],
    ["Untitled-1", GALAXY, "galaxy"],
    ["a.ga", "class: GalaxyWorkflow\nsteps: {}", "gxformat2"],
    ["a.gxwf.yml", "steps: { a: { tool_id: x } }", "gxformat2"],
    ["a.workflow.json", '{"nodes": [{"name": "a", "type": "x", "typeVersion": 1}]}', "n8n"],
    ["a.yml", "flowkin: 1\ndescription: 'class: GalaxyWorkflow'\nnodes: []", "flowkin"],
  ])("goes by the content of %s", (name, text, format) => {
    expect(read(name, text)).toMatchObject({ format, problems: [], workflow: {} });
  });

  it.each([
    ["manifest.json", '{"bin": {"flowkin": "dist/flowkin.js"}, "dependencies": {"flowkin": "1"}}'],
    ["broken.json", '{"nodes": [1, 2,'],
    ["graph.json", '{"nodes": [{"id": "a"}], "edges": [], "connections": {}}'],
    ["a-job.ga", "forward:\n  class: File"],
    ["expected.gxwf.yml", "- target: [steps]"],
    ["argo.yml", "kind: Workflow\nspec: { class: Workflow }"],
    ["notes.xml", "<doc>\nclass: Workflow\n</doc>"],
    ["empty.json", ""],
  ])("is silent about %s", (name, text) => expect(read(name, text)).toBeUndefined());

  it("passes over lock files and large data by name or head", () => {
    expect(["a/package-lock.json", "a.png", "A.T2FLOW"].map(isCandidatePath)).toEqual([false, false, true]);
    expect(['[{"x": 1}', GALAXY, '{"edges": ['].map((head) => mayBeWorkflow("a.json", head))).toEqual([
      false,
      true,
      true,
    ]);
    expect(refuseOversized("a.json", '{"nodes": [')).toBeUndefined();
    expect(refuseOversized("a.json", GALAXY)!.problems[0].message).toMatch(/32 MB/);
  });
});

describe("damaged files", () => {
  const conflict = (text) => text.replace("\n", "\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n");
  it.each([
    ["a.ga", GALAXY.slice(0, 70), /truncated/, 5],
    ["a.ga", GALAXY.replace('"cat1"', '"cat1",'), /trailing comma/, 7],
    ["a.json", conflict(GALAXY), /merge conflict/, 2],
    ["a.cwl", conflict("class: Workflow\nsteps: {}"), /merge conflict/, 2],
    ["a.t2flow", conflict(t2flow("\n")), /merge conflict/, 2],
    ["a.ga", "version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 2\n", /Git LFS/, 1],
    ["a.t2flow", "\n<!DOCTYPE html>\n<html><body>404<br></body></html>", /HTML page/, 1],
    ["a.json", `\`\`\`json\n${GALAXY}\n\`\`\``, /code fence/, 1],
    ["a.ga", GALAXY.replace('"steps": ', '"steps":\u00a0'), /no-break space/, 3],
    ["a.cwl", "class: Workflow\nsteps:\n\u00a0\u00a0a: {}", /no-break space/, 3],
    ["a.gxwf.yml", "404: Not Found", /HTTP error/, 1],
    ["a.ga", '{"err_msg": "hush"}', /no "steps"/, 1],
    ["a.workflow.json", " \n", /empty/, 1],
    ["a.ga", "{\0\n\0", /UTF-16/, 1],
    ["a.t2flow", t2flow("\r<dataflow>\r").slice(0, -11), /truncated/, 2],
    ["a.t2flow", t2flow("\r\n<a>\r\n</hush>"), /does not match/, 3],
    ["a.t2flow", t2flow("\n<a>1 < hush</a>"), /&lt;/, 2],
    ["a.t2flow", "<s:scufl/>", /Taverna 1/, 1],
    ["a.ga", '{"steps":\n hush}', /double quotes/, 2],
    ["a.cwl", "class: Workflow\nkey: *hush", /unidentified alias/, 2],
    ["a.cwl", "class: Workflow\nkey: !hush x", /tag/, 2],
    ["a.cwl", "class: Workflow\nsteps:\n  a: [b,\n  c: d\n  e: f", /not closed/, 4],
  ])("%s gets its cause and line, and quotes no value: %#", (name, text, cause, line) => {
    const { workflow, problems } = read(name, text);
    expect([workflow, problems]).toMatchObject([
      undefined,
      [{ severity: "error", message: expect.stringMatching(cause), line }],
    ]);
    expect(problems[0].message).not.toContain("hush");
  });
});

describe.each(EXAMPLES.map((path) => [path.split(/[/\\]/).pop(), path]))("the example %s", (_, path) => {
  const text = textOfFile(path)!;

  it("reads without a problem, and gives the same entries quickly and in detail", () => {
    const [quick, detailed] = [false, true].map((mode) => readFile(path, mode));
    expect([quick.problems, quick.workflow.edges.length > 2]).toEqual([[], true]);
    expect(entriesOf(quick.workflow, path, "", true)).toEqual(entriesOf(detailed.workflow, path, "", true));
  });

  it("means the same however it is saved", () => {
    const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
    const files = [Buffer.from(windows), Buffer.from(windows, "utf16le"), Buffer.from(windows, "utf16le").swap16()];
    const variants = [...files.map(decodeText), windows, text.replaceAll("\n", "\r")];
    if (text.startsWith("{"))
      variants.push(JSON.stringify(JSON.parse(text)), `// note\n${text.replace("\n", " /* a, */\n")}`);
    const expected = meaning(readFile(path).workflow);
    for (const variant of variants) expect(meaning(readFile(path, true, variant).workflow)).toEqual(expected);
  });
});
