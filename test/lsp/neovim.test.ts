import { execFile, spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { chain, folderWith } from "../workspace/folder";

const NEOVIM = process.env.FLOWKIN_NVIM ?? "nvim";
const missing = spawnSync(NEOVIM, ["--version"]).error !== undefined;
if (missing) console.log("No Neovim in FLOWKIN_NVIM or on PATH: the test in Neovim is skipped.");

it.skipIf(missing)("gives hovers and diagnostics in Neovim, set up as the manual says", async () => {
  const [, setup] = /```lua\n([^]*?)```/.exec(readFileSync("docs/language-server.md", "utf8"))!;
  const { root, path } = folderWith({
    ".git/HEAD": "",
    "setup.lua": setup,
    "bin/flowkin": `#!/bin/sh\nexec "${process.execPath}" "${resolve("dist/flowkin.js")}" "$@"\n`,
    "mine.json": chain("Mine"),
    "other.json": chain("Other", "fetch align plot"),
    "broken.ga": '{\n"a_galaxy_workflow": "true",\n"steps": {},\n}',
  });
  chmodSync(path("bin/flowkin"), 0o755);
  const homes = Object.fromEntries(["CACHE", "STATE", "DATA"].map((kind) => [`XDG_${kind}_HOME`, path(".git")]));
  const env = { ...process.env, ...homes, PATH: `${path("bin")}${delimiter}${process.env.PATH}` };
  const options = ["--clean", "-n", "-i", "NONE", "--headless", "-l", resolve("test/lsp/neovim.lua")];
  const seen = JSON.parse((await promisify(execFile)(NEOVIM, options, { cwd: root, env })).stdout);

  expect(seen.title).toMatch(/Similar workflows[^]*\d+%\*\* \[Other\]\(file:/);
  expect(seen.step).toMatch(/followed by[^]*\d+%\*\* in \[Other\]/);
  expect(seen.typed).toMatchObject([{ line: 2, column: Buffer.byteLength('"é😀": 1 ') }]);
  expect(seen.broken).toMatchObject([{ line: 2, message: expect.stringMatching(/comma/i) }]);
});
