const assert = require("node:assert/strict");
const { renameSync, rmSync } = require("node:fs");
const { join } = require("node:path");
const { after, afterEach, describe, it } = require("mocha");
const vscode = require("vscode");
const { chain, closeEditors, eventually, flowkin, FOLDER, type, write } = require("./support.cjs");
const { indexHas, shows, withSetting } = require("./views.cjs");

const { executeCommand } = vscode.commands;
const workflow = (title) => chain(title, ["first", "second"]);

describe("the index", () => {
  afterEach(closeEditors);
  after(() => executeCommand("flowkin.clearSearch"));

  it("follows folders that are made, renamed and deleted outside the editor", async () => {
    write("moves/a/one.workflow.json", workflow("Heron"));
    write("moves/ab/two.workflow.json", workflow("Heron"));
    await indexHas("heron", ["a/one.workflow.json", "ab/two.workflow.json"]);
    renameSync(join(FOLDER, "moves/a"), join(FOLDER, "moves/é c"));
    await indexHas("heron", ["é c/one.workflow.json", "ab/two.workflow.json"]);
    rmSync(join(FOLDER, "moves/é c"), { recursive: true });
    await indexHas("heron", ["ab/two.workflow.json"]);
  });

  it("is right after a storm of changes, while other files never come to rest", async () => {
    let count = 0;
    const noise = setInterval(() => write(`storm/log-${count++}.json`, "{}"), 20);
    try {
      const names = Array.from({ length: 150 }, (_, index) => `storm/${index}.workflow.json`);
      for (const name of names) write(name, workflow("Petrel"));
      await indexHas("petrel", names);
      for (const name of names.slice(0, 100)) rmSync(join(FOLDER, name));
      for (const name of names.slice(110)) write(name, workflow("Gannet"));
      await indexHas("petrel", names.slice(100, 110));
    } finally {
      clearInterval(noise);
      rmSync(join(FOLDER, "storm"), { recursive: true });
    }
    await indexHas("gannet", []);
  });

  it("reads an unsaved buffer, and the disk again once that is dropped", async () => {
    const { document } = await vscode.window.showTextDocument(write("buffer.workflow.json", workflow("Plover")));
    await type(document, workflow("Curlew"));
    await indexHas("curlew", ["buffer.workflow.json"]);
    await closeEditors();
    await indexHas("curlew", []);
    await indexHas("plover", ["buffer.workflow.json"]);
  });

  it("honours files.exclude and flowkin.exclude as they change", async () => {
    const both = ["attic/old.workflow.json", "hall/new.workflow.json"];
    for (const name of both) write(name, workflow("Swift"));
    await indexHas("swift", both);
    await withSetting("files.exclude", { "**/attic": true }, () => indexHas("swift", [both[1]]));
    await withSetting("flowkin.exclude", ["hall"], () => indexHas("swift", [both[0]]));
    await indexHas("swift", both);
  });

  it("searches a library that the command adds, and says where its hits come from", async () => {
    const library = vscode.Uri.joinPath(write("../shelf/lent.workflow.json", workflow("Avocet")), "..");
    await withSetting("flowkin.libraries", undefined, async () => {
      await executeCommand("flowkin.addLibrary", library);
      await indexHas("avocet", ["shelf/lent.workflow.json"]);
      await shows("found", ({ rows }) => assert.match(rows[0].tooltip, /From the library shelf/));
    });
    await indexHas("avocet", []);
  });

  it("follows workspace folders that are added and removed, and holds a file in two of them once", async () => {
    const inner = vscode.Uri.joinPath(write("nest/own.workflow.json", workflow("Dunlin")), "..");
    const outer = vscode.Uri.joinPath(write("../annex/other.workflow.json", workflow("Dunlin")), "..");
    await changeFolders(1, 0, { uri: inner }, { uri: outer });
    try {
      await indexHas("dunlin", ["nest/own.workflow.json", "annex/other.workflow.json"]);
    } finally {
      await changeFolders(1, 2);
    }
    await indexHas("dunlin", ["nest/own.workflow.json"]);
  });

  it("counts a broken file in the status bar, and reindexes", async () => {
    const { statusBar, server } = await flowkin();
    const broken = write("broken.ga", '{ "a_galaxy_workflow": "true", "steps": {');
    await eventually(() => assert.match(statusBar.text, /\d+ workflows \$\(warning\) 1 skipped/));
    await executeCommand("flowkin.reindex");
    const skipped = await server.request("flowkin/skipped", {});
    assert.deepEqual(
      skipped.map(({ file }) => file),
      ["broken.ga"],
    );
    rmSync(broken.fsPath);
    await eventually(() => assert.match(statusBar.text, /\d+ workflows$/));
  });
});

async function changeFolders(start, deleteCount, ...added) {
  const expected = vscode.workspace.workspaceFolders.length - deleteCount + added.length;
  let listener;
  const changed = new Promise((resolve) => (listener = vscode.workspace.onDidChangeWorkspaceFolders(resolve)));
  await eventually(() => assert.ok(vscode.workspace.updateWorkspaceFolders(start, deleteCount, ...added)));
  await changed;
  listener.dispose();
  assert.equal(vscode.workspace.workspaceFolders.length, expected);
}
