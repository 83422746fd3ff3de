import { ConfigurationTarget, ThemeIcon, window, workspace, type Disposable, type Uri } from "vscode";
import type { Settings } from "../server/src/lsp/protocol";
import { registerCommands } from "./commands";
import { MEASURES } from "./measures";
import { asText, inPercent } from "./text";

/** The commands that change a setting. */
export function registerSettingCommands(): Disposable[] {
  return registerCommands({
    "flowkin.chooseMeasure": chooseMeasure,
    "flowkin.chooseMinScore": chooseMinScore,
    "flowkin.addLibrary": addLibrary,
  });
}

async function chooseMeasure(): Promise<void> {
  const current = setting("measure");
  const items = MEASURES.map(({ name, words, detail }) => ({
    label: words,
    description: name,
    detail,
    iconPath: new ThemeIcon(name === current ? "check" : "blank"),
  }));
  const chosen = await window.showQuickPick(items, {
    title: "Choose the Measure",
    placeHolder: "What makes two workflows similar?",
    matchOnDescription: true,
  });
  if (chosen) await change("measure", chosen.description);
}

async function chooseMinScore(): Promise<void> {
  const parse = (text: string): number => Number(`${text.replace(",", ".").replace("%", "").trim()}e-2`);
  const text = await window.showInputBox({
    title: "Set the Least Score of a Near-Copy",
    prompt: "In percent. A higher score finds fewer and closer copies.",
    value: inPercent(setting("minScore")),
    validateInput: (value) => (parse(value) >= 0.01 && parse(value) <= 1 ? undefined : "Enter a number from 1 to 100."),
  });
  if (text) await change("minScore", parse(text));
}

async function addLibrary(folder?: Uri): Promise<void> {
  const folders = folder?.fsPath
    ? [folder]
    : await window.showOpenDialog({
        title: "Add a Library of Workflows",
        openLabel: "Add Library",
        canSelectFiles: false,
        canSelectFolders: true,
        canSelectMany: true,
      });
  if (!folders) return;
  const paths = folders.map(({ fsPath }) => fsPath);
  await change("libraries", [...new Set([...setting("libraries"), ...paths])]);
  void window.showInformationMessage(asText(`Flowkin now searches ${paths.join(" and ")} too.`));
}

function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  return workspace.getConfiguration("flowkin").get(name) as Settings[Name];
}

/** In the user's settings, which leaves the workspace's files alone, unless the workspace's would override them. */
async function change<Name extends keyof Settings>(name: Name, value: Settings[Name]): Promise<void> {
  const configuration = workspace.getConfiguration("flowkin");
  const overridden = configuration.inspect(name)?.workspaceValue !== undefined;
  await configuration.update(name, value, overridden ? ConfigurationTarget.Workspace : ConfigurationTarget.Global);
}
