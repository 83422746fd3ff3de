const { mkdirSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { setTimeout: delay } = require("node:timers/promises");
const vscode = require("vscode");

const PATIENCE_MS = 45_000;

/** A temporary copy of examples/, which tests may add to. */
const FOLDER = vscode.workspace.workspaceFolders[0].uri.fsPath;

/** What the extension's `activate` returns. */
function flowkin() {
  return vscode.extensions.getExtension("flowkin.flowkin").activate();
}

/** Repeats `check` until it no longer throws, and returns its result. */
async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(50);
    }
  }
}

/** The text of a workflow whose steps run one after the other. */
function chain(title, steps) {
  const nodes = steps.map((id) => ({ id }));
  const edges = steps.slice(1).map((target, index) => ({ source: steps[index], target }));
  return JSON.stringify({ flowkin: 1, title, nodes, edges }, null, 2);
}

/** Writes behind the editor's back, as git does. `path` is relative to the workspace's folder. */
function write(path, text) {
  const file = join(FOLDER, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return vscode.Uri.file(file);
}

/** Replaces a document's text without saving it. */
async function type(document, text) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  await vscode.workspace.applyEdit(edit);
}

/** Closes all editors and drops unsaved changes. */
async function closeEditors() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await vscode.commands.executeCommand("workbench.action.closeAllEditors");
}

module.exports = { FOLDER, flowkin, eventually, chain, write, type, closeEditors };
