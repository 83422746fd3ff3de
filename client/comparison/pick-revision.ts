import { ThemeIcon, window, type QuickPickItem } from "vscode";
import type { Server } from "../server";
import { asText } from "../text";
import { demandTrust } from "./sources";

/** One of the commits that changed the file, or any revision by its name. */
export async function pickRevision(server: Server, uri: string): Promise<string | undefined> {
  demandTrust();
  const commits = await server.request("flowkin/revisions", { uri });
  const choices: (QuickPickItem & { revision?: string })[] = [
    ...commits.map(({ revision, subject, author, date }) => ({
      label: asText(subject),
      description: asText(`${revision.slice(0, 7)} · ${author} · ${date.slice(0, 10)}`),
      iconPath: new ThemeIcon("git-commit"),
      revision,
    })),
    { label: "Branch, tag or hash…", iconPath: new ThemeIcon("git-branch"), alwaysShow: true },
  ];
  const title = "Compare with Revision";
  const picked = await window.showQuickPick(choices, { title, matchOnDescription: true });
  if (!picked) return undefined;
  return picked.revision ?? (await window.showInputBox({ title, placeHolder: "Such as main, v1.2 or HEAD~3" }))?.trim();
}
