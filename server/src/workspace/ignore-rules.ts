import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import picomatch from "picomatch";
import { EXTENSIONS } from "../formats/read";
import { readContent, upwardsFrom } from "./disk";
import { repositoryOf, type Folder } from "./roots";

export const IGNORE_FILE = ".gitignore";

/** What is left out of one folder. Scans and single changes both ask `excludes`. */
export interface Rules {
  /** This folder's path from its root, with a `/` after each name. */
  prefix: string;
  globs?: (path: string) => boolean;
  /** Innermost first, each with this folder's path from the file's own folder. */
  ignoreFiles: { forFolders: Ignore; forFiles: Ignore; prefix: string }[];
}

/** Tools fill these with thousands of files, or with copies of the user's own. */
const BULK_FOLDERS = new Set([
  ...[".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages", ".venv", ".tox", ".direnv"],
  ...[".ipynb_checkpoints", "__MACOSX"],
]);

/** A file is asked about only if its extension is one of `EXTENSIONS`. */
export function excludes(rules: Rules, name: string, isFolder: boolean): boolean {
  // macOS leaves a "._" file of its own metadata beside each file that it copies to a foreign disk.
  if (isFolder ? BULK_FOLDERS.has(name) : name.startsWith("._")) return true;
  return (
    (rules.globs?.(rules.prefix + name) ?? false) ||
    isIgnored(rules.ignoreFiles, isFolder ? `${name}/` : name, isFolder)
  );
}

/** The rules that a root inherits from its repository. One that they ignore as a whole was still asked for. */
export function rulesOfRoot({ real, exclude }: Folder): Rules {
  const globs = exclude.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).filter(Boolean);
  const inherited = inheritedIgnoreFiles(real);
  return {
    prefix: "",
    globs: globs.length > 0 ? picomatch(globs, { dot: true, nonegate: true }) : undefined,
    ignoreFiles: isIgnored(inherited, "any name at all", true) ? [] : inherited,
  };
}

export function rulesBelow(rules: Rules, name: string): Rules {
  return {
    prefix: `${rules.prefix}${name}/`,
    globs: rules.globs,
    ignoreFiles: rules.ignoreFiles.map((file) => ({ ...file, prefix: `${file.prefix}${name}/` })),
  };
}

/** Adds the folder's own ignore file. */
export function withIgnoreFile(rules: Rules, folder: string): Rules {
  return { ...rules, ignoreFiles: [...ignoreFileAt(join(folder, IGNORE_FILE), ""), ...rules.ignoreFiles] };
}

function inheritedIgnoreFiles(root: string): Rules["ignoreFiles"] {
  const repository = repositoryOf(root);
  if (repository === undefined) return [];
  const prefixFrom = (folder: string): string =>
    folder === root ? "" : `${relative(folder, root)}/`.replaceAll(sep, "/");
  const above = repository === root ? [] : [...upwardsFrom(dirname(root))];
  return [
    ...above
      .filter((folder) => folder.length >= repository.length)
      .flatMap((folder) => ignoreFileAt(join(folder, IGNORE_FILE), prefixFrom(folder))),
    ...ignoreFileAt(join(repository, ".git", "info", "exclude"), prefixFrom(repository)),
  ];
}

function ignoreFileAt(path: string, prefix: string): Rules["ignoreFiles"] {
  const { text } = readContent(path);
  if (!text || !/^[^#\s]/m.test(text)) return [];
  const lines = text.split(/\r?\n/);
  const [forFolders, forFiles] = [lines, lines.filter(concernsCandidates)].map((patterns) =>
    ignore({ ignorecase: process.platform !== "linux", allowRelativePaths: true }).add(patterns),
  );
  return [{ forFolders, forFiles, prefix }];
}

/** Most patterns end in something that no workflow's name does, and each one would be tried on every file. */
function concernsCandidates(line: string): boolean {
  const pattern = line.trimEnd().toLowerCase();
  if (pattern.startsWith("!")) return true;
  const ending = pattern.split(/[*?\]\\/]/).at(-1) as string;
  return !pattern.endsWith("/") && EXTENSIONS.some((name) => ending.endsWith(`.${name}`) || name.endsWith(ending));
}

function isIgnored(ignoreFiles: Rules["ignoreFiles"], name: string, isFolder: boolean): boolean {
  for (const { forFolders, forFiles, prefix } of ignoreFiles) {
    const { ignored, unignored } = (isFolder ? forFolders : forFiles).test(prefix + name);
    if (ignored || unignored) return ignored;
  }
  return false;
}
