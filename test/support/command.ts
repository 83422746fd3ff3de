import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";

export const COMMAND = resolve("dist/flowkin.js");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "flowkin-command-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Keeps the tests out of the user's cache. */
export const COMMAND_ENV = { ...process.env, XDG_CACHE_HOME: join(scratch, "cache") };

/** A new folder with these files. What is not text is written as JSON. */
export function folderWith(files: Record<string, unknown>) {
  const folder = mkdtempSync(join(scratch, "files-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

/** Runs the built command in a folder. `lines` is its output as JSON. */
export function flowkin(cwd: string, ...args: string[]) {
  const options = { cwd, env: COMMAND_ENV, encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  return {
    status,
    stdout,
    stderr,
    get lines() {
      return stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    },
  };
}

/** A workflow in the Flowkin format whose steps run one after the other. */
export function pipeline(title: string, ...labels: string[]) {
  return {
    flowkin: 1,
    title,
    nodes: labels.map((label, id) => ({ id: String(id), label })),
    edges: labels.slice(1).map((_, id) => ({ source: String(id), target: String(id + 1) })),
  };
}
