const assert = require("node:assert/strict");
const { rmSync } = require("node:fs");
const { setTimeout: delay } = require("node:timers/promises");
const { before, describe, it } = require("mocha");
const vscode = require("vscode");
const { eventually, flowkin, write } = require("./support.cjs");

// The editor's file watcher starts a moment after its window, and says nothing of what it has missed.
before("wait for the file watcher", async () => {
  const { server } = await flowkin();
  await server.request("flowkin/status", { settled: true });
  const probe = await eventually(async () => {
    const file = write("probe.ga", "{");
    await delay(500);
    assert.equal(server.status.skipped, 1);
    return file;
  });
  rmSync(probe.fsPath);
  await eventually(() => assert.equal(server.status.skipped, 0));
});

describe("activation", () => {
  it("registers every command of the manifest", async () => {
    await flowkin();
    const registered = await vscode.commands.getCommands();
    const { commands } = vscode.extensions.getExtension("flowkin.flowkin").packageJSON.contributes;
    const missing = commands.filter(({ command }) => !registered.includes(command));
    assert.deepEqual(missing, []);
  });
});
