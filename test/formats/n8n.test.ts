import { describe, expect, it } from "vitest";
import { entriesOf } from "../../server/src/workflow/entry";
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

  it("tells apart names that differ only in a space", () => {
    const reading = read("a.json", { nodes: [node("a "), node("a")], connections: { a: { main: [to("a ")] } } });
    expect([reading.problems, wiring(reading)]).toEqual([[], ["a:main > a :main"]]);
  });

  it("finds a workflow in an export, an answer of the API or a template", () => {
    const file = { nodes: [node("a")], connections: {} };
    for (const wrapped of [[file], { data: [file] }, { workflow: file }, { workflows: [file] }, [{ workflow: file }]])
      expect(read("a.json", wrapped).nodes).toMatchObject([{ id: "a" }]);
    const template = { name: "Mail", description: "Sends", nodes: [node("type")], workflow: file };
    const reading = read("a.json", { workflow: template });
    expect(reading).toMatchObject({ title: "Mail", description: "Sends", nodes: [{ id: "a" }] });
    expect(reading.at(reading.titleSpan)).toBe('"Mail"');
  });

  it("indexes each workflow of an export of several, unless they are too many", () => {
    const file = (id) => ({
      id,
      name: `Flow ${id}`,
      nodes: [node("a"), node("b")],
      connections: { a: { main: [to("b")] } },
    });
    const reading = read("a.json", [file("x"), file("y")]);
    expect(wiring(reading)).toEqual(["x/a:main > x/b:main", "y/a:main > y/b:main"]);
    expect(entriesOf(reading, "a.json", "n8n").slice(1)).toMatchObject([
      { subworkflow: "x", title: "Flow x", labels: ["a", "b"] },
      { subworkflow: "y", title: "Flow y", labels: ["a", "b"] },
    ]);
    const { problems } = read(
      "a.json",
      Array.from({ length: 1700 }, (_, id) => file(id)),
    );
    expect(problems).toMatchObject([
      { severity: "error", message: expect.stringMatching(/1700 workflows.*--separate/) },
    ]);
  });
});
