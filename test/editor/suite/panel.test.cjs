const assert = require("node:assert/strict");
const { afterEach, before, describe, it } = require("mocha");
const vscode = require("vscode");
const { chain, closeEditors, eventually, flowkin, type, write } = require("./support.cjs");
const { bestHitIs, indexHas, shows, withSetting } = require("./views.cjs");

const { executeCommand } = vscode.commands;
const open = (uri) => vscode.window.showTextDocument(uri);
const BREAD = ["mill", "sift", "knead", "prove", "bake"];
const CLOTH = ["shear", "card", "spin", "weave"];

describe("the panel", () => {
  const files = {};
  before(async () => {
    files.bread = write("panel/bread.workflow.json", chain("Rye bread", BREAD));
    files.rolls = write("panel/rolls.workflow.json", chain("Rye rolls", [...BREAD, "glaze"]));
    files.cloth = write("panel/cloth.workflow.json", chain("Wool cloth", CLOTH));
    files.felt = write("panel/felt.workflow.json", chain("Wool felt", ["shear", "card", "full"]));
    files.notes = write("panel/notes.json", '{ "name": "no workflow" }');
    await indexHas("wool", ["cloth.workflow.json", "felt.workflow.json"]);
    await indexHas("rye", ["bread.workflow.json", "rolls.workflow.json"]);
    await executeCommand("flowkin.clearSearch");
  });
  afterEach(async () => {
    await closeEditors();
    await executeCommand("flowkin.unpin");
  });

  it("gives a hit its rank, score, file, reason, matched steps and the parts of its score", async () => {
    await executeCommand("flowkin.findSimilar", files.bread);
    const hit = await bestHitIs("Rye rolls");
    assert.match(hit.label, /^1\. \d\d% · Rye rolls$/);
    const [file, why] = hit.children;
    assert.equal(file.description, "rolls.workflow.json · panel");
    assert.match(why.description, /^contains this workflow; shares .*; adds 1 step$/);
    assert.deepEqual(
      why.children.slice(0, -1).map(({ label }) => label),
      BREAD,
    );
    assert.match(why.children.at(-1).children[0].description, /^[01]\.\d\d × weight [01]\.\d\d$/);
  });

  it("opens a hit at a step, and keeps the list that it was chosen from", async () => {
    await open(files.bread);
    await executeCommand("flowkin.findSimilar");
    const { views, server } = await flowkin();
    const step = (await bestHitIs("Rye rolls")).children[1].children[2];
    const { command } = views.similar.getTreeItem(step);
    await executeCommand(command.command, ...command.arguments);
    const { document, selection } = vscode.window.activeTextEditor;
    assert.equal(document.uri.path, files.rolls.path);
    assert.match(document.lineAt(selection.start.line).text, /"id": "knead"/);

    await type(document, chain("Rye buns", [...BREAD, "glaze"]));
    await bestHitIs("Rye buns");
    await server.request("flowkin/status", { settled: true });
    await views.similar.reload();
    assert.match(views.similar.content.message, /“Rye bread”/);
  });

  it("follows the active workflow, unless it is pinned", async () => {
    await executeCommand("flowkin.findSimilar", files.bread);
    await open(files.cloth);
    await bestHitIs("Wool felt");

    await executeCommand("flowkin.pin");
    await type((await open(files.felt)).document, chain("Wool tweed", CLOTH));
    await bestHitIs("Wool tweed");
    await open(files.bread);
    await executeCommand("flowkin.unpin");
    await bestHitIs("Rye rolls");
  });

  it("keeps a half-typed file's last good reading, marked as stale", async () => {
    const { document } = await open(files.bread);
    await executeCommand("flowkin.findSimilar");
    await bestHitIs("Rye rolls");
    await type(document, document.getText().slice(0, -20));
    await shows("similar", ({ message }) => assert.match(message, /Stale/));
    await bestHitIs("Rye rolls");
    await eventually(() => assert.equal(vscode.languages.getDiagnostics(files.bread).some(isOurs), true));

    await type(document, chain("Wool yarn", CLOTH));
    await bestHitIs("Wool cloth");
    await shows("similar", ({ message }) => assert.doesNotMatch(message, /Stale/));
  });

  it("says why a file cannot be searched by", async () => {
    await executeCommand("flowkin.findSimilar", files.notes);
    await shows("similar", ({ message, rows }) => {
      assert.match(message, /notes\.json.*workflow/);
      assert.deepEqual(rows, []);
    });
  });

  it("searches by an untitled document, which is never a result", async () => {
    await executeCommand("flowkin.findSimilar", files.bread);
    await open(await vscode.workspace.openTextDocument({ language: "json", content: chain("Wool draft", CLOTH) }));
    await bestHitIs("Wool cloth");
    await indexHas("wool", ["cloth.workflow.json", "felt.workflow.json"]);
    await executeCommand("flowkin.clearSearch");
  });

  it("searches by the selected steps", async () => {
    const editor = await open(files.cloth);
    const at = (text) => editor.document.positionAt(editor.document.getText().indexOf(text));
    editor.selection = new vscode.Selection(at('"shear"'), at('"card"').translate(0, 6));
    await executeCommand("flowkin.findBySelection");
    await shows("similar", ({ message }) => assert.match(message, /2 selected steps of “Wool cloth”/));
    await bestHitIs("Wool felt");
  });

  it("ranks by the measure of the settings, and names it in plain words", async () => {
    await executeCommand("flowkin.findSimilar", files.bread);
    await withSetting("flowkin.measure", "layers", async () => {
      await shows("similar", ({ description, rows }) => {
        assert.equal(description, "Same steps, same order");
        assert.equal(rows[0].label, "1. 83% · Rye rolls");
      });
    });
  });

  it("finds a chain of steps, in its order only", async () => {
    await executeCommand("flowkin.findByChain", "sift > glaze");
    await shows("found", ({ rows }) => {
      const found = rows.map(({ label, children }) => [label, children.map((step) => step.label)]);
      assert.deepEqual(found, [["Rye rolls", ["sift", "glaze"]]]);
    });
    await executeCommand("flowkin.findByChain", "glaze, sift");
    await shows("found", ({ message }) => assert.match(message, /^No workflow has the chain glaze → sift/));
    await executeCommand("flowkin.clearSearch");
  });

  it("groups near-copies, and keeps 100% for what is identical", async () => {
    const pottery = JSON.parse(chain("Stoneware", ["wedge", "throw", "fire"]));
    write("copies/a.workflow.json", JSON.stringify(pottery));
    write("copies/b.workflow.json", JSON.stringify(pottery, null, 2));
    pottery.nodes[2].parameters = { degrees: 1280 };
    write("copies/c.workflow.json", JSON.stringify(pottery));
    await executeCommand("flowkin.showNearCopies");
    await shows("nearCopies", ({ rows }) => {
      const labels = rows.find(({ label }) => label === "3 alike · Stoneware")?.children.map(({ label }) => label);
      assert.deepEqual(labels, [
        "100% · a.workflow.json · copies",
        "100% · b.workflow.json · copies",
        ">99% · c.workflow.json · copies",
      ]);
    });
  });

  it("shows which copies of a subworkflow have drifted apart", async () => {
    const galaxy = (name, step) => ({ a_galaxy_workflow: "true", name, steps: { 0: { id: 0, ...step } } });
    for (const [name, tool_version] of Object.entries({ North: "1", South: "1", West: "2" })) {
      const subworkflow = galaxy("Tan hides", { type: "tool", tool_id: "tanner", tool_version });
      write(`drift/${name}.ga`, JSON.stringify(galaxy(name, { type: "subworkflow", subworkflow })));
    }
    await executeCommand("flowkin.showSubworkflows");
    await shows("subworkflows", ({ rows }) => {
      const row = rows.find(({ label }) => label === "2 variants · Tan hides");
      assert.equal(row?.description, "3 uses");
      const users = row.children.map((variant) => variant.children.map(({ description }) => description));
      assert.equal(row.children[1].children[0].label, "Step 0 in West.ga · drift");
      assert.deepEqual(users, [["North", "South"], ["West"]]);
    });
    await vscode.workspace.fs.delete(vscode.Uri.joinPath(files.bread, "../../drift"), { recursive: true });
    await executeCommand("workbench.view.explorer");
  });
});

function isOurs({ source }) {
  return /flowkin/i.test(source);
}
