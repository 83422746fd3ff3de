import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { decodeText } from "../formats/read";
import { FlowkinError } from "../workflow/model";
import { realPathOf, upwardsFrom } from "./disk";
import { git } from "./git-process";

export interface Revision {
  revision: string;
  subject: string;
  author: string;
  /** ISO 8601. */
  date: string;
}

/** A file as a commit has it. */
export interface CommittedFile {
  root: string;
  commit: string;
  /** Where the file was then. */
  path: string;
  text: string;
}

export class NotInRevision extends FlowkinError {}

/** More than anyone scrolls through. An older revision can still be named. */
const MAX_LISTED_REVISIONS = 500;

/** Without the programs that a repository may have set up to compare files or to check signatures. */
const NAMES_ONLY = ["--name-status", "-z", "--find-renames", "--no-ext-diff", "--no-textconv", "--no-relative"];
const LOG = ["log", "--follow", "--no-show-signature", "--no-color", "--encoding=UTF-8", ...NAMES_ONLY];

export async function textAtRevision(path: string, revision: string): Promise<string> {
  return (await fileAtRevision(path, revision)).text;
}

/** Finds the file under the name that it had then. */
export async function fileAtRevision(path: string, revision: string): Promise<CommittedFile> {
  const { root, name } = await placeOf(path);
  const commit = await commitNamed(root, revision);
  if (commit === undefined) throw new FlowkinError(`${root}: Git knows no revision "${revision}".`);
  const under = async (then: string): Promise<CommittedFile | undefined> => {
    const [text] = await textsAt(root, commit, [join(root, then)]);
    return text === undefined ? undefined : { root, commit, path: join(root, then), text };
  };
  const file = (await under(name)) ?? (await under((await history(root, name, [`${commit}..HEAD`])).firstName));
  if (!file) throw new NotInRevision(`${path}: The file is not in revision "${revision}".`);
  return file;
}

/** The commits that changed a file, newest first, also under its earlier names. */
export async function revisionsOf(path: string): Promise<Revision[]> {
  const { root, name } = await placeOf(path);
  return (await history(root, name, [`--max-count=${MAX_LISTED_REVISIONS}`, "HEAD"])).revisions;
}

/** Undefined for what is no file in that commit. Links are followed, but not out of the repository. */
export async function textsAt(root: string, commit: string, paths: string[]): Promise<(string | undefined)[]> {
  const requests = paths.map((path) => {
    const name = nameIn(root, path);
    // The commit itself is no file, so it stands for a name that cannot be asked for.
    return isAbsolute(name) || /^\.\.(\/|$)|[\r\n\0]/.test(name) ? `${commit}\n` : `${commit}:${name}\n`;
  });
  let rest = (await git(root, ["cat-file", "--batch", "--follow-symlinks"], requests.join(""))) ?? Buffer.alloc(0);
  return paths.map(() => {
    const start = rest.indexOf("\n") + 1;
    const [, type, size] = /^(?:[\da-f]+ )?(\w+) (\d+)\n$/.exec(rest.toString("utf8", 0, start)) ?? [];
    const content = rest.subarray(start, start + Number(size));
    rest = rest.subarray(size === undefined ? start : start + content.length + 1);
    return type === "blob" ? decodeText(content) : undefined;
  });
}

async function placeOf(path: string): Promise<{ root: string; name: string }> {
  // The file, and even its folder, may have been deleted.
  const existing = [...upwardsFrom(resolve(path))].find((place) => realPathOf(place) !== undefined) as string;
  const real = join(realPathOf(existing) as string, relative(existing, path));
  const folder = existing === resolve(path) ? dirname(real) : existing;
  const root = resolve(String(await git(folder, ["rev-parse", "--show-toplevel"])).replace(/\r?\n$/, ""));
  return { root, name: nameIn(root, real) };
}

function nameIn(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/");
}

async function commitNamed(root: string, revision: string): Promise<string | undefined> {
  if (/^[-^]|\0/.test(revision)) return undefined;
  if (revision.endsWith("...")) {
    // As in `git diff main...`: where HEAD left that branch.
    const branch = await commitNamed(root, revision.slice(0, -3));
    const base = branch && (await git(root, ["merge-base", branch, "HEAD"]));
    return base ? String(base).trim() : undefined;
  }
  const named = await git(root, ["rev-parse", "--verify", "--quiet", `${revision}^{commit}`]);
  return named && /^[\da-f]+$/m.exec(String(named))?.[0];
}

/** The commits of `range` that changed the file, and its name before them. */
async function history(
  root: string,
  name: string,
  range: string[],
): Promise<{ revisions: Revision[]; firstName: string }> {
  const revisions: Revision[] = [];
  if ((await commitNamed(root, "HEAD")) === undefined) return { revisions, firstName: name };
  let firstName = await committedName(root, name);
  const log = await git(root, [...LOG, "--format=%H%x00%s%x00%an%x00%aI", ...range, "--", firstName]);
  const fields = String(log ?? "").split("\0");
  while (fields.length > 4) {
    const [revision, subject, author, date] = fields.splice(0, 4);
    // A merge lists no file.
    const status = /^\n?[A-Z]\d*$/.test(fields[0]) ? fields[0].trim()[0] : undefined;
    const [, formerName] = fields.splice(0, status === undefined ? 0 : "RC".includes(status) ? 3 : 2);
    if (status !== "D") revisions.push({ revision, subject, author, date });
    if (status === "R") firstName = formerName;
    // What the file was copied from is another file.
    if (status === "C") break;
  }
  return { revisions, firstName };
}

/** The name in HEAD of a file whose renaming is staged. */
async function committedName(root: string, name: string): Promise<string> {
  const staged = await git(root, ["diff-index", "--cached", "--diff-filter=R", ...NAMES_ONLY, "HEAD", "--"]);
  const fields = String(staged ?? "").split("\0");
  return fields.find((_, at) => at % 3 === 1 && fields[at + 1] === name) ?? name;
}
