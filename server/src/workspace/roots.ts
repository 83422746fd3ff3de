import { basename, dirname, join, relative, resolve } from "node:path";
import { isWithin, realPathOf, statsOf, upwardsFrom } from "./disk";

export interface RootOptions {
  /** Files or folders. A file that is named here is read even if it is ignored. */
  roots: string[];
  /** Further folders, whose hits say where they come from. */
  libraries?: string[];
  /** Globs, relative to each folder. */
  exclude?: string[];
  /** Further globs for single folders, by their path in `roots`. */
  excludeIn?: Record<string, string[]>;
  /** Whether a lone file may refer to others in the current folder. An editor's current folder is an accident. */
  trustCurrentFolder?: boolean;
}

export interface Folder {
  /** As the user spelled it. The paths of its files start so. */
  path: string;
  real: string;
  library: boolean;
  exclude: string[];
}

/** Where the workspace lies. Folders may be nested or repeated: a file belongs to the innermost. */
export class Roots {
  readonly folders: Folder[] = [];
  readonly files = new Set<string>();
  /** Those that do not exist, at least for now. */
  readonly missing: { path: string; library: boolean }[] = [];
  private readonly byReal = new Map<string, Folder>();
  private readonly byPath = new Map<string, Folder>();

  constructor(private readonly options: RootOptions) {
    for (const root of options.roots) this.add(root, false);
    for (const library of options.libraries ?? []) this.add(library, true);
  }

  /** Of a path in the index's spelling. */
  folderOf(path: string): Folder | undefined {
    return innermost(path, this.byPath);
  }

  isFolder(real: string): boolean {
    return this.byReal.has(real);
  }

  /** How the index spells a real path. */
  spelled(real: string): string {
    const folder = innermost(real, this.byReal);
    return folder ? join(folder.path, relative(folder.real, real)) : real;
  }

  /** The same for a path that may be gone, or be a link itself. */
  spelledPlace(path: string): string {
    if (this.byPath.has(path) || dirname(path) === path) return path;
    const parent = realPathOf(dirname(path));
    return parent ? this.spelled(join(parent, basename(path))) : join(this.spelledPlace(dirname(path)), basename(path));
  }

  /** Whether the workflow in `from` may refer to the file with this real path. */
  allows(from: string, real: string): boolean {
    if (isWithin(real, this.byReal)) return true;
    const place = this.spelledPlace(from);
    return !this.folderOf(place) && isWithin(real, new Set([this.homeOf(dirname(place))]));
  }

  /** How far the references of a lone file in this folder reach. */
  private homeOf(folder: string): string {
    const current = this.options.trustCurrentFolder === false ? undefined : realPathOf(".");
    return repositoryOf(folder) ?? (current && isWithin(folder, new Set([current])) ? current : folder);
  }

  private add(given: string, library: boolean): void {
    const path = resolve(given);
    const real = realPathOf(path);
    if (real === undefined) this.missing.push({ path, library });
    else if (!statsOf(real)?.isDirectory()) this.files.add(path);
    else if (!this.byReal.has(real)) {
      const exclude = [...(this.options.exclude ?? []), ...(this.options.excludeIn?.[given] ?? [])];
      const folder = { path, real, library, exclude };
      this.folders.push(folder);
      this.byReal.set(real, folder);
      this.byPath.set(path, folder);
    }
  }
}

export function repositoryOf(folder: string): string | undefined {
  for (const place of upwardsFrom(folder)) if (statsOf(join(place, ".git"))) return place;
  return undefined;
}

function innermost(path: string, folders: Map<string, Folder>): Folder | undefined {
  for (const place of upwardsFrom(path)) if (folders.has(place)) return folders.get(place);
  return undefined;
}
