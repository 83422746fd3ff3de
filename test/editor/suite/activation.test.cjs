const assert = require("node:assert/strict");
const { describe, it } = require("mocha");
const vscode = require("vscode");
const { flowkin } = require("./support.cjs");

describe("activation", () => {
  it("registers every command of the manifest", async () => {
    await flowkin();
    const registered = await vscode.commands.getCommands();
    const { commands } = vscode.extensions.getExtension("flowkin.flowkin").packageJSON.contributes;
    const missing = commands.filter(({ command }) => !registered.includes(command));
    assert.deepEqual(missing, []);
  });
});
