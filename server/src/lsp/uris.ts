import { basename, join, parse, relative, resolve, sep } from "node:path";
import { URI } from "vscode-uri";

/**
 * The one way from a URI to a path: it evens out escapes and the case of drive letters. A document that is no file,
 * such as an untitled or a `git:` one, gets a path that no folder holds, so that it can be a query but never a hit.
 */
export function pathOf(uri: string): string {
  const parsed = URI.parse(uri);
  if (parsed.scheme === "file") return resolve(parsed.fsPath);
  return join(NOWHERE, encodeURIComponent(parsed.toString()), basename(parsed.path));
}

export function uriOf(path: string): string {
  if (!path.startsWith(NOWHERE + sep)) return URI.file(path).toString();
  return decodeURIComponent(relative(NOWHERE, path).split(sep)[0]);
}

/** The file on disk that a document is, or that it is git's version of. */
export function fileOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === "file" || parsed.scheme === "git" ? resolve(parsed.fsPath) : undefined;
}

export function isFileUri(uri: string): boolean {
  return URI.parse(uri).scheme === "file";
}

/** It lies below a device, so nothing on disk can be there. */
const NOWHERE = join(parse(resolve()).root, "dev", "null", "documents");
