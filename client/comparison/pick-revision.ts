import { ThemeIcon, window, type QuickPickItem } from "vscode";
import type { Server } from "../server";
import { asText } from "../text";
import { demandTrust } from "./sources";

type Choice = QuickPickItem & { revision: string };

/** One of the commits that changed the file, or any revision by its name. */
export async function pickRevision(server: Server, uri: string): Promise<string | undefined> {
  demandTrust();
  const commits = (await server.request("flowkin/revisions", { uri })).map(
    ({ revision, subject, author, date }): Choice => ({
      label: asText(subject),
      description: asText(`${revision.slice(0, 7)} · ${author} · ${date.slice(0, 10)}`),
      iconPath: new ThemeIcon("git-commit"),
      revision,
    }),
  );
  const picker = Object.assign(window.createQuickPick<Choice>(), {
    title: "Compare with Revision",
    placeholder: "Choose a commit, or type a branch, tag or hash",
    matchOnDescription: true,
    // A comparison that is still loading takes the focus, which would close the picker.
    ignoreFocusOut: true,
    items: commits,
  });
  picker.onDidChangeValue((typed) => (picker.items = [...named(typed.trim()), ...commits]));
  picker.show();
  return new Promise<string | undefined>((resolve) => {
    picker.onDidAccept(() => {
      // Enter can come before the list has caught up with the typing.
      const [chosen] = [...picker.selectedItems, ...named(picker.value.trim()), ...picker.activeItems];
      if (chosen) resolve(chosen.revision);
    });
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}

function named(revision: string): Choice[] {
  if (!/^\S+$/.test(revision)) return [];
  const choice = (name: string, icon: string, description: string): Choice => ({
    label: asText(name),
    description,
    iconPath: new ThemeIcon(icon),
    alwaysShow: true,
    revision: name,
  });
  const base = choice(
    revision.replace(/\.*$/, "..."),
    "git-pull-request",
    "where your branch left it, as in a pull request",
  );
  return revision.endsWith(".") ? [base] : [choice(revision, "git-branch", "branch, tag or hash"), base];
}
