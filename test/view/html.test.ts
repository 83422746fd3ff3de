import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { compareWorkflows } from "../../server/src/diff/comparison";
import { readWorkflow } from "../../server/src/formats/read";
import { drawingOf } from "../../server/src/report/html/drawing";
import { comparisonAsHtml } from "../../server/src/report/html/fragment";
import { comparisonAsPage } from "../../server/src/report/html/page";
import { finish } from "../../server/src/workflow/work";
import { explain, sketch } from "../support/sketches";

function compare(a, b, measure = "layers", names = ["a.ga", "b.ga"]) {
  const [left, right] = [a, b].map((workflow, side) => ({
    workflow,
    format: "flowkin",
    path: `/${side}/${names[side]}`,
    name: names[side],
  }));
  return finish(compareWorkflows(left, right, explain(a, b, { measure })));
}

const textsOf = (html: string, name: string) =>
  [...html.matchAll(new RegExp(`class="${name}"[^>]*>([^<]*)`, "g"))].map(([, text]) => text);

describe("the picture", () => {
  it("has a row with a score for each pair of layers, and a gap for a layer without a partner", () => {
    const html = comparisonAsHtml(compare(sketch("trim > align > call"), sketch("trim > align > sort > call")));
    expect(textsOf(html, "row-score")).toHaveLength(3);
    // `call` has another input, so among the marks of change its row does not claim 100%.
    expect(textsOf(html, "row-score").filter(Boolean)).toEqual(["100%", "100%"]);
    expect([textsOf(html, "of-score")[0], textsOf(html, "of-changes")]).toEqual(["100%", ["differs"]]);
    expect(textsOf(html, "gap a")).toHaveLength(1);
    expect(textsOf(html, "number b")).toEqual(["1", "2", "3", "4"]);
    expect(html).toContain('aria-label="sort, in B, added"');
  });

  it("marks a lost connection on its wire, and on its step in words", () => {
    const comparison = compare(sketch("trim > align > call; trim > call"), sketch("trim > align > call"));
    const { nodes, wires } = drawingOf(comparison).picture;
    const marked = wires.filter(({ status }) => status !== "same");
    expect(
      marked.map(({ source, target, status }) => [nodes[source].side, nodes[source].id, nodes[target].id, status]),
    ).toEqual([["a", "trim", "call", "lost"]]);
    expect(comparisonAsHtml(comparison)).toContain("call, in B, lost a connection");
  });

  it("starts with the changes for versions of one workflow, and else with the score", () => {
    const versions = (a, b) => drawingOf(compare(sketch(a), sketch(b))).picture.versions;
    expect(versions("trim > align > call", "trim > align > sort > call")).toBe(true);
    expect(versions("trim > align > call", "trim > knead > prove > bake")).toBe(false);
  });

  it("shows the node mapping under graph, and what is not mapped", () => {
    const comparison = compare(sketch("boil > steep > pour"), sketch("boil > steeps"), "graph");
    const { nodes, versions } = drawingOf(comparison).picture;
    const mapped = nodes.filter(({ side }) => side === "a").map(({ id, counterpart }) => [id, nodes[counterpart!]?.id]);
    expect(Object.fromEntries(mapped)).toEqual({ boil: "boil", steep: "steeps", pour: undefined });
    expect(versions).toBe(false);
    expect(comparisonAsHtml(comparison)).toMatch(/Node mapping.*steeps.*83%.*pour.*not mapped/);
  });
});

describe("the summary", () => {
  it("keeps 100% for workflows without changes", () => {
    const tool = (version) => sketch("trim > align", { nodes: { align: { version } } });
    expect(comparisonAsHtml(compare(tool("1"), tool("1")))).toMatch(/<strong>100%.*No changes/);
    expect(comparisonAsHtml(compare(tool("1"), tool("2")))).toMatch(/<strong>&gt;99%.*1 version change/);
  });

  it("gives the parts of a score, and says if it is unproven", () => {
    const comparison = compare(
      sketch("trim > align", { title: "Reads" }),
      sketch("trim > sort", { title: "Reads" }),
      "layers+words",
    );
    expect(comparisonAsHtml(comparison)).toMatch(/<td>words<.*?100%.*?50%/);
    expect(comparisonAsHtml(comparison)).not.toContain("unproven");
    comparison.explanation.proven = false;
    expect(comparisonAsHtml(comparison)).toContain("unproven");
  });

  it("tells two files of one name apart", () => {
    expect(comparisonAsHtml(compare(sketch("trim"), sketch("trim"), "layers", ["main.ga", "main.ga"]))).toMatch(
      />0\/main\.ga<.*>1\/main\.ga</,
    );
  });
});

describe("a workflow's text", () => {
  const HOSTILE = `"'></script></template></title><evil onx=1 " onx="1" ' onx='1'>&evil;`;
  const hostile = (version: string) => {
    const text = (place: string) => `${place}${HOSTILE}`;
    const node = (id: string, rest = {}) => ({ id: text(id), label: text(id), operation: text(`run ${id}`), ...rest });
    const varying = {
      version: text(version),
      description: text(version),
      script: `same\n${text(version)}`,
      parameters: { [text("key")]: text(version), password: `hunter${version}` },
    };
    const nodes = [node("in", { kind: "data" }), node("one", varying), node(`only ${version}`)];
    const edges = [
      { source: text("in"), target: text("one") },
      { source: text("one"), target: text(`only ${version}`) },
    ];
    const file = JSON.stringify({ flowkin: 1, title: text(version), nodes, edges });
    return readWorkflow("/x.workflow.json", file, { detailed: true, readFile: () => undefined })!.workflow;
  };

  it.each(["layers", "graph"])("stays text everywhere under %s, and its secrets stay out", (measure) => {
    const page = comparisonAsPage(compare(hostile("1"), hostile("2"), measure, [HOSTILE, `${HOSTILE}2`]));
    const markup = page.replace(/<(script|style)>[^]*?<\/\1>/g, "");
    expect(markup).toContain("&lt;evil onx=1");
    expect(markup).not.toMatch(/<evil|&evil|<\/script|hunter/);
    const tags = markup.match(/<[^>]*>/g)!.map((tag) => tag.replace(/="[^"]*"/g, ""));
    expect(tags.filter((tag) => /onx|["']|style/.test(tag))).toEqual([]);
  });
});

it("saves a page whose policy allows its own script and style, and nothing else", () => {
  const page = comparisonAsPage(compare(sketch("trim"), sketch("sort")));
  const [style, script] = [...page.matchAll(/<(script|style)>([^]*?)<\/\1>/g)].map(([, , text]) =>
    createHash("sha256").update(text).digest("base64"),
  );
  expect(page).toContain(`default-src 'none'; script-src 'sha256-${script}'; style-src 'sha256-${style}';`);
  expect(page).not.toMatch(/\s(src|href)=|@import/);
});
