const assert = require("node:assert/strict");
const vscode = require("vscode");
const { eventually, flowkin } = require("./support.cjs");

/** Waits until what a view of the panel shows passes `check`. */
async function shows(name, check) {
  const { views } = await flowkin();
  return eventually(() => check({ rows: [], message: "", ...views[name].content }));
}

/** Waits until the best hit has this title, and returns its row. */
function bestHitIs(title) {
  return shows("similar", ({ rows, message }) => {
    assert.equal(rows[0]?.label.replace(/^.*? · /, ""), title, message);
    return rows[0];
  });
}

/** Waits until a search for `word` lists exactly these files, by the end of their paths. */
async function indexHas(word, files) {
  await vscode.commands.executeCommand("flowkin.findByKeywords", word);
  await shows("found", ({ rows, message, state }) => {
    const answered = message.endsWith(`“${word}”.`) || message.startsWith(`No workflow has “${word}”`);
    assert.ok(answered, `The view of “${word}” says “${message}” in the state ${state}.`);
    const found = rows.map(({ workflow }) => vscode.Uri.parse(workflow.uri).path);
    const shortened = found.map((path) => files.find((file) => path.endsWith(`/${file}`)) ?? path);
    assert.deepEqual(shortened.sort(), files.toSorted());
  });
}

/** Changes a setting for the length of `run`. */
async function withSetting(name, value, run) {
  const update = (to) => vscode.workspace.getConfiguration().update(name, to, vscode.ConfigurationTarget.Global);
  if (value !== undefined) await update(value);
  try {
    await run();
  } finally {
    await update(undefined);
  }
}

module.exports = { shows, bestHitIs, indexHas, withSetting };
