const assert = require("node:assert/strict");
const { once } = require("node:events");
const { stat } = require("node:fs/promises");
const { after, describe, it } = require("mocha");
const vscode = require("vscode");
const { chain, flowkin, FOLDER, write } = require("./support.cjs");
const { indexHas, shows } = require("./views.cjs");

const { executeCommand } = vscode.commands;

describe("a server that dies", () => {
  after(async () => {
    for (const command of ["flowkin.reindex", "flowkin.clearSearch", "notifications.clearAll"]) {
      await executeCommand(command);
    }
  });

  it("is restarted, also in mid-message, until that seems hopeless, and then on Reindex", async () => {
    const { statusBar } = await flowkin();
    const deaths = { Auk: kill, Eider: killInMidMessage, Scaup: killInMidMessage, Smew: kill };
    for (const [title, die] of Object.entries(deaths)) {
      await die();
      write(`${title}.workflow.json`, chain(title, ["first", "second"]));
      await indexHas(title, [`${title}.workflow.json`]);
    }
    await kill();
    await shows("found", ({ state }) => assert.equal(state, "stopped"));
    assert.match(statusBar.text, /has stopped/);
    await executeCommand("flowkin.reindex");
    await indexHas("Auk", ["Auk.workflow.json"]);
  });
});

async function serverProcess() {
  const { server } = await flowkin();
  return (await server.client)._serverProcess;
}

async function kill() {
  const child = await serverProcess();
  child.kill("SIGKILL");
  await once(child, "close");
}

/** Makes the client write to a dead process before it has seen the pipe close. */
async function killInMidMessage() {
  const { server } = await flowkin();
  const child = await serverProcess();
  // After a file operation, the event loop sends queued messages before it looks at its pipes again.
  await stat(FOLDER);
  child.kill("SIGKILL");
  // Blocks the event loop while the process dies.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  await Promise.all([assert.rejects(server.request("flowkin/skipped", {})), once(child, "close")]);
}
