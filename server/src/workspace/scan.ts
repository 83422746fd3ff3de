import { lstatSync, readdirSync, type Dirent, type Stats } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { isCandidatePath, isWorkflowPath } from "../formats/read";
import type { Work } from "../workflow/work";
import { causeOf, realPathOf, statsOf } from "./disk";
import { excludes, IGNORE_FILE, rulesBelow, rulesOfRoot, withIgnoreFile, type Rules } from "./ignore-rules";
import type { Folder, Roots } from "./roots";

/** One look at the disk: which files could be workflows. Links to folders are not followed, so there are no loops. */
export class Scan {
  readonly files: string[] = [];
  /** For a file that can have another name, its own: that of the file that a link leads to. */
  readonly targets = new Map<string, string>();
  /** Each folder that was entered, with the reason if it could not be listed, and each link that was refused. */
  readonly folders = new Map<string, string | undefined>();
  private readonly rules = new Map<string, Rules | undefined>();

  constructor(private readonly roots: Roots) {}

  *everything(): Work<void> {
    for (const root of this.roots.folders) yield* this.walk(root.path, root.real, rulesOfRoot(root));
    for (const file of this.roots.files) this.addLink(file);
  }

  /** Finds what `everything` would find at this path and below it. */
  *place(path: string): Work<void> {
    const root = this.roots.folderOf(path);
    if (path === root?.path) return yield* this.walk(path, root.real, rulesOfRoot(root));
    const found = this.lookAt(path);
    if (found?.kind.isDirectory()) yield* this.enter(path, found.real, basename(path), found.rules);
    else if (found || this.roots.files.has(path)) this.file(path, found);
  }

  file(path: string, found = this.lookAt(path)): void {
    if (this.roots.files.has(path)) this.addLink(path);
    else if (found) this.consider(path, basename(path), found.kind, found.rules);
  }

  /** Whether the file would be found if it were saved. */
  covers(path: string): boolean {
    const root = this.roots.folderOf(path);
    const rules = root && path !== root.path && this.rulesIn(dirname(path), root);
    return !!rules && isCandidatePath(path) && !excludes(rules, basename(path), false);
  }

  private lookAt(path: string): { kind: Stats; real: string; rules: Rules } | undefined {
    const root = this.roots.folderOf(path);
    const rules = root && path !== root.path && this.rulesIn(dirname(path), root);
    const kind = rules && kindAt(path);
    if (!rules || !kind) return undefined;
    const real = join(root.real, path.slice(root.path.length));
    // After a rename that changed only the letter case, the old name still opens on macOS and Windows.
    return kind.isSymbolicLink() || realPathOf(path) === real ? { kind, real, rules } : undefined;
  }

  private *enter(path: string, real: string, name: string, outer: Rules): Work<void> {
    if (excludes(outer, name, true) || this.roots.isFolder(real)) return;
    yield* this.walk(path, real, rulesBelow(outer, name));
  }

  private *walk(folder: string, real: string, inherited: Rules): Work<void> {
    const children = this.list(folder);
    const rules = children.some(({ name }) => name === IGNORE_FILE) ? withIgnoreFile(inherited, folder) : inherited;
    const prefix = folder.endsWith(sep) ? folder : folder + sep;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (index % CHILDREN_AT_A_TIME === 0) yield;
      if (child.isDirectory()) yield* this.enter(prefix + child.name, join(real, child.name), child.name, rules);
      else this.consider(prefix + child.name, child.name, child, rules);
    }
  }

  private list(folder: string): Dirent[] {
    this.folders.set(folder, undefined);
    try {
      return readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (statsOf(folder)) this.folders.set(folder, `The folder cannot be read: ${causeOf(error)}.`);
      return [];
    }
  }

  private consider(path: string, name: string, kind: Dirent | Stats, rules: Rules): void {
    if (!isCandidatePath(name) || excludes(rules, name, false)) return;
    if (kind.isFile()) this.files.push(path);
    else if (kind.isSymbolicLink() && statsOf(path)?.isFile()) this.follow(path);
  }

  /** A link is a reference like any other: a cloned repository must not bring in the user's other files. */
  private follow(link: string): void {
    if (this.roots.allows(link, realPathOf(link) ?? link)) this.addLink(link);
    else if (isWorkflowPath(link) && !this.roots.files.has(link)) {
      this.folders.set(link, "This link leads out of the folders searched. Add the folder that it leads to.");
    }
  }

  private addLink(path: string): void {
    const real = realPathOf(path);
    if (real === undefined) return;
    this.files.push(path);
    const target = this.roots.spelled(real);
    if (target !== path) this.targets.set(path, target);
  }

  /** Undefined if a scan would not enter the folder. */
  private rulesIn(folder: string, root: Folder): Rules | undefined {
    if (this.rules.has(folder)) return this.rules.get(folder);
    let rules: Rules | undefined;
    if (folder === root.path) rules = rulesOfRoot(root);
    else {
      const outer = this.rulesIn(dirname(folder), root);
      const name = basename(folder);
      const kind = outer && kindAt(folder);
      if (outer && !excludes(outer, name, true) && !kind?.isSymbolicLink()) rules = rulesBelow(outer, name);
      // A file can be reported without its new folder, and that folder's removal without the file.
      if (rules && kind && !this.folders.has(folder)) this.folders.set(folder, undefined);
    }
    rules &&= withIgnoreFile(rules, folder);
    this.rules.set(folder, rules);
    return rules;
  }
}

const CHILDREN_AT_A_TIME = 256;

function kindAt(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
