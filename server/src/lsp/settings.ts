import { homedir } from "node:os";
import { resolve } from "node:path";
import { DEFAULT_MIN_SCORE } from "../search/duplicates";
import { DEFAULT_SEARCH_OPTIONS, type SearchOptions } from "../search/options";
import type { Settings } from "./protocol";

/** The settings that the server acts on. Those of search are checked when they are used, so that the error is seen. */
export interface ServerSettings extends Pick<Settings, "libraries" | "exclude" | "minScore" | "codeLens" | "cache"> {
  search: Partial<SearchOptions>;
}

/** Whatever a client sent as the section `flowkin`. */
export function settingsFrom(section: unknown, firstFolder: string | undefined): ServerSettings {
  const given: Partial<Settings> = Object.fromEntries(
    Object.entries(section ?? {}).filter(([, value]) => value !== null && value !== ""),
  );
  const isSearchOption = (name: string): boolean => name in DEFAULT_SEARCH_OPTIONS || name === "filter";
  const search: Partial<SearchOptions> = Object.fromEntries(
    Object.entries(given).filter(([name]) => isSearchOption(name)),
  );
  const home = homedir();
  return {
    search,
    libraries: texts(given.libraries).map((path) =>
      resolve(
        firstFolder ?? home,
        path.replace(/^~(?=$|[/\\])/, () => home),
      ),
    ),
    exclude: texts(given.exclude),
    minScore: given.minScore ?? DEFAULT_MIN_SCORE,
    codeLens: given.codeLens !== false,
    cache: given.cache !== false,
  };
}

/** The globs that VS Code's `files.exclude` turns on. One with a condition on sibling files hides nothing from us. */
export function globsOfFilesExclude(setting: unknown): string[] {
  return Object.entries(setting ?? {}).flatMap(([glob, value]) => (value === true ? glob : []));
}

function texts(setting: unknown): string[] {
  return [setting].flat().filter((item): item is string => typeof item === "string" && item.trim() !== "");
}
