const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { afterEach, beforeEach, describe, it } = require("mocha");
const { commands, env, Uri, window, workspace } = require("vscode");
const { FOLDER, chain, closeEditors, eventually, flowkin, type, write } = require("./support.cjs");

describe("Comparisons", () => {
  let comparisons, before, after;
  const shown = () => comparisons.active.view.shown;
  const boxes = (state) =>
    [...shown().content.matchAll(new RegExp(`aria-label="(\\w+), in [AB], ${state}`, "g"))].map(([, label]) => label);

  beforeEach(async () => {
    ({ comparisons } = await flowkin());
    before = write("comparing/before.workflow.json", chain("Bread", ["knead", "prove", "bake"]));
    after = write("comparing/after.workflow.json", chain("Bread", ["knead", "prove", "bake", "slice"]));
  });

  afterEach(closeEditors);

  it("opens one tab for two selected files, swaps them, and copies the changes as Markdown", async () => {
    await commands.executeCommand("flowkin.compareSelected", before, [before, after]);
    await commands.executeCommand("flowkin.compare", { uri: before.toString() }, { uri: after.toString() });
    assert.equal(comparisons.open.size, 1);
    await eventually(() => assert.deepEqual(boxes("added"), ["slice"]));

    await commands.executeCommand("flowkin.swapSides");
    await eventually(() => assert.deepEqual(boxes("removed"), ["slice"]));
    assert.equal(comparisons.open.size, 1);

    await commands.executeCommand("flowkin.copyComparison");
    assert.match(await env.clipboard.readText(), /removed[^]*slice/i);
  });

  it("follows unsaved edits, and keeps the picture while a file is half typed", async () => {
    const document = await workspace.openTextDocument(after);
    await commands.executeCommand("flowkin.compare", before, after);
    const { view } = await eventually(() => comparisons.active ?? assert.fail("No comparison is active"));
    await type(document, chain("Bread", ["knead", "prove", "bake", "toast"]));
    await eventually(() => assert.match(view.shown.content, /toast, in B, added/));

    await type(document, '{ "flowkin": 1, "nodes": [');
    await eventually(() => assert.match(view.shown.notice, /last good reading/));
    assert.match(view.shown.content, /toast, in B, added/);
  });

  it("says which file cannot be read, and recovers when it can", async () => {
    const outside = join(mkdtempSync(join(FOLDER, "..", "outside-")), "broken.workflow.json");
    writeFileSync(outside, "{ nodes");
    await commands.executeCommand("flowkin.compare", before, Uri.file(outside));
    await eventually(() => assert.match(shown().notice, /broken\.workflow\.json/));

    await eventually(() => {
      if (!shown().content) writeFileSync(outside, chain("Bread", ["knead", "prove"]));
      assert.deepEqual(boxes("removed"), ["bake"]);
    });
    assert.equal(shown().notice, undefined);
  });

  it("compares with HEAD from Source Control, and with a chosen revision", async () => {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
    const git = (...words) => execFileSync("git", [...identity, ...words], { cwd: join(FOLDER, "history") });
    const commit = (steps) => {
      write("history/tea.workflow.json", chain("Tea", steps));
      git("init", "--quiet");
      git("add", ".");
      git("commit", "--message", steps.at(-1));
    };
    commit(["boil"]);
    commit(["boil", "steep"]);
    const file = write("history/tea.workflow.json", chain("Tea", ["boil", "steep", "pour"]));

    await commands.executeCommand("flowkin.compareWithHead", { resourceUri: file });
    await eventually(() => assert.deepEqual(boxes("added"), ["pour"]));
    assert.equal(comparisons.active.view.panel.title, "tea.workflow.json @ HEAD ↔ tea.workflow.json");

    let picking;
    await eventually(async () => {
      // The editor can dismiss a picker by itself. A user would open it again.
      if (comparisons.active.pair.a.revision === "HEAD")
        picking ??= commands.executeCommand("flowkin.compareWithRevision", file).then(() => (picking = undefined));
      await commands.executeCommand("workbench.action.acceptSelectedQuickOpenItem");
      assert.equal(comparisons.active.pair.a.revision, git("rev-parse", "HEAD").toString().trim());
    });
    await eventually(() => assert.deepEqual(boxes("added"), ["pour"]));

    comparisons.active.view.receive({ action: "reveal", side: "a", step: "steep" });
    const { document, selection } = await eventually(
      () => window.activeTextEditor ?? assert.fail("No editor is active"),
    );
    assert.equal(document.getText(), chain("Tea", ["boil", "steep"]));
    assert.match(document.getText(selection), /steep/);
  });
});
