import { describe, expect, it } from "vitest";
import { layers, read, wiring } from "./support";

const node = (name, type = "set", rest = {}) => ({ name, type: `n8n-nodes-base.${type}`, typeVersion: 1, ...rest });
const to = (name, type = "main", index = 0) => [{ node: name, type, index }];

describe("n8n files", () => {
  it("keeps the order of a loop whose agent has a model attached", () => {
    const nodes = ["start", "batch", "fetch", "agent", "save", "model", "done"].map((name) => node(name));
    const connections = {
      start: { main: [to("batch")] },
      batch: { main: [to("done"), to("fetch")] },
      fetch: { main: [to("agent")] },
      agent: { main: [to("save")] },
      save: { main: [to("batch")] },
      model: { ai_languageModel: [to("agent", "ai_languageModel")] },
    };
    expect(layers(read("a.json", { nodes, connections }))).toEqual([
      ["model", "start"],
      ["batch"],
      ["done", "fetch"],
      ["agent"],
      ["save"],
    ]);
  });

  it("reads slots, skips empty ones, and warns of lost nodes and repeated names", () => {
    const connections = { a: { main: [null, to("b", "main", 1), to("gone")] } };
    const reading = read("a.json", { nodes: [node("a"), node("b"), node("b")], connections });
    expect(wiring(reading)).toEqual(["a:main 1 > b:main 1"]);
    expect(new Set(reading.nodes.map(({ id }) => id)).size).toBe(3);
    expect(reading.problems.map(({ message }) => message)).toEqual([
      'Two steps are called "b". Connections go to the first.',
      'A connection from "a" is left out: its target does not exist.',
    ]);
  });

  it("takes sticky notes for description, and keeps scripts and switches", () => {
    const nodes = [
      node("n", "stickyNote", { parameters: { content: "Sends mail" } }),
      node("c", "code", { disabled: true, parameters: { jsCode: "x()", mode: "all" } }),
    ];
    const reading = read("a.json", { nodes, tags: [{ name: "mail" }] });
    expect(reading).toMatchObject({ title: "", description: "Sends mail", tags: ["mail"] });
    expect(reading.nodes).toMatchObject([
      { script: "x()", version: "1", parameters: { mode: "all" }, attributes: { disabled: true } },
    ]);
  });

  it("never keeps pinned data or credentials, yet notices other credentials", () => {
    const withLogin = (name) =>
      read("a.json", {
        nodes: [node("a", "gmail", { credentials: { gmail: { name } } })],
        pinData: { a: ["hush"] },
        staticData: { k: "hush" },
      });
    expect(JSON.stringify(withLogin("hush"))).not.toContain("hush");
    expect(withLogin("test").nodes[0].attributes).not.toEqual(withLogin("live").nodes[0].attributes);
  });

  it("finds a workflow in an export, an answer of the API or a template, and refuses several", () => {
    const file = { nodes: [node("a")], connections: {} };
    for (const wrapped of [[file], { data: file }, { workflow: file }])
      expect(read("a.json", wrapped).nodes).toHaveLength(1);
    expect(read("a.json", [file, file]).problems[0].message).toMatch(/holds 2 workflows/);
  });
});
