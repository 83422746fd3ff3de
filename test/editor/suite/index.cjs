const { readdirSync } = require("node:fs");
const { join } = require("node:path");
const Mocha = require("mocha");

/** Runs every *.test.cjs of this folder inside the extension host. Both launchers call it. */
exports.run = async () => {
  const mocha = new Mocha({ timeout: 120_000, slow: 10_000, grep: process.env.FLOWKIN_TEST_GREP, failZero: true });
  for (const name of readdirSync(__dirname).sort()) {
    if (name.endsWith(".test.cjs")) mocha.addFile(join(__dirname, name));
  }
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} failed`);
};
