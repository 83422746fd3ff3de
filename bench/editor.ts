import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { median, note, Skipped, target, type Section } from "./harness";

export const activationSection: Section = {
  name: "activation",
  title: "Activation of the extension",
  run() {
    execFileSync("npm", ["run", "package"], { stdio: "pipe" });
    const { status, stdout, stderr } = spawnSync(process.execPath, ["bench/activation.mjs", resolve("flowkin.vsix")], {
      encoding: "utf8",
      // The editor is installed in the user's own cache folder, not in the section's.
      env: { ...process.env, XDG_CACHE_HOME: process.env.FLOWKIN_BENCH_USER_CACHE },
    });
    const missing = /Error: (No (editor|chromium) .*)/.exec(stderr);
    if (missing) throw new Skipped(missing[1]);
    if (status !== 0) throw new Error(stderr);
    const times: number[] = JSON.parse(stdout);
    note(`Loading and activating, as VS Code's "Show Running Extensions" reports it: ${times.join(", ")} ms.`);
    target("Extension activation, median", median(times), { atMost: 50 }, "ms");
  },
};
