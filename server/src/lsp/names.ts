import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import { RELATION_WORDS, scoreText } from "../report/score";
import type { Relation } from "../search/relation";
import type { Address } from "../workflow/entry";
import type { Folder } from "../workspace/roots";
import type { Workspace } from "../workspace/workspace";
import type { Scored, WorkflowSummary } from "./protocol";
import { uriOf } from "./uris";

/** What the user sees workflows and files called. */
export class Names {
  constructor(private readonly workspace: Workspace) {}

  summary({ path, subworkflow, title, format }: Address & { title: string; format: string }): WorkflowSummary {
    const folder = this.workspace.folderOf(path);
    return {
      uri: uriOf(path),
      subworkflow,
      title: title || basename(path),
      format,
      file: this.file(path),
      library: folder?.library ? this.folderName(folder) : undefined,
    };
  }

  file(path: string): string {
    const folder = this.workspace.folderOf(path);
    if (!folder) return basename(path);
    const inside = relative(folder.path, path).replaceAll(sep, "/");
    const alone = !folder.library && this.workspace.folders.filter(({ library }) => !library).length === 1;
    return alone && inside ? inside : `${this.folderName(folder)}/${inside}`;
  }

  /** For a message that starts with a path. */
  shorten(message: string): string {
    return message.replace(/^.+?(?=(?::\d+:\d+)?: )/, (path) => (isAbsolute(path) ? this.file(path) : path));
  }

  /** Folders with equal names get those of their parents, as far as it takes to tell them apart. */
  private folderName(folder: Folder): string {
    const others = this.workspace.folders.filter((other) => other !== folder);
    let above = dirname(folder.path);
    const isTaken = (): boolean => others.some(({ path }) => path.endsWith(sep + relative(above, folder.path)));
    while (dirname(above) !== above && isTaken()) above = dirname(above);
    return relative(above, folder.path).replaceAll(sep, "/");
  }
}

export function scored(result: { score: number; proven: boolean; relation?: Relation }): Scored {
  const { score, proven, relation } = result;
  return { score, proven, scoreText: scoreText(result), relation: relation && RELATION_WORDS[relation] };
}
