// What users install, tried outside the checkout. Run `npm run package` first.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix, resolve } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";

const MAX_VSIX_BYTES = 2_000_000;
const LICENSES = "dist/THIRD-PARTY-LICENSES.txt";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "flowkin-packages-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

describe("the extension", () => {
  it("is under 2 MB", () => assert.ok(statSync("flowkin.vsix").size < MAX_VSIX_BYTES));

  it("holds its listing, the licences and every file that the manifest names", () => {
    const packed = run("npx", ["vsce", "ls", "--no-dependencies", "--readme-path", "media/listing.md"]).split("\n");
    const named = JSON.stringify([manifest.main, manifest.icon, manifest.contributes])
      .match(/(?<=")(\.\/)?(dist|media|syntaxes)\/[^"]+/g)
      .map(posix.normalize);
    const needed = [
      ...named,
      "dist/language-client.js",
      "dist/server.js",
      LICENSES,
      "media/listing.md",
      "CHANGELOG.md",
      "LICENSE",
    ];
    assert.deepEqual(
      needed.filter((file) => !packed.includes(file)),
      [],
    );
  });
});

describe("the tarball", () => {
  let project;
  before(() => {
    run("npm", ["pack", "--pack-destination", scratch]);
    project = install("tarball", join(scratch, `${manifest.name}-${manifest.version}.tgz`));
  });

  it("has a command that searches", () => checkSearch(project));

  it("has the licences of the bundled packages", () => {
    const notices = readFileSync(join(project, "node_modules/flowkin", LICENSES), "utf8");
    assert.match(notices, /^js-yaml \S+ \(MIT\)\n\n[^]{0,200}Copyright/m);
  });

  it("is a typed library, as the manual's example uses it", () => {
    const [, example] = /```ts\n([^]*?)```/.exec(readFileSync("docs/library.md", "utf8"));
    const misuse = "// @ts-expect-error The declarations are real ones.\nvoid (() => engine.search({ path: 1 }));\n";
    writeFileSync(join(project, "example.mts"), example + misuse);
    const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
    const options = ["--strict", "--module", "nodenext", "--target", "es2023", ...types];
    run(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...options, "example.mts"], project);

    const query = exampleIn(project);
    const lines = run(process.execPath, ["example.mjs", query, "examples"], project).split("\n");
    const expected = search(project, query).slice(0, 3);
    assert.equal(expected.length, 3);
    expected.forEach(({ title, score }, rank) => assert.ok(lines[rank].startsWith(`${score.toFixed(2)} ${title}`)));
  });
});

describe("the repository", () => {
  it("installs from a git URL a command that searches", () => {
    checkSearch(install("git", `git+${pathToFileURL(".").href.replace(/\/$/, "")}`));
  });

  it("ties its lock file to no registry", () => {
    assert.doesNotMatch(readFileSync("package-lock.json", "utf8"), /"resolved":/);
  });

  it("ships no package with a known vulnerability", (test) => {
    const { stdout } = spawnSync("npm", ["audit", "--omit=dev", "--json"], { encoding: "utf8", timeout: 30_000 });
    const { vulnerabilities } = JSON.parse(stdout || "{}");
    if (vulnerabilities) assert.deepEqual(Object.keys(vulnerabilities), []);
    else test.skip("the registry does not answer audits");
  });
});

/** A new project that depends on `source`, with a copy of the examples. */
function install(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  cpSync("examples", join(project, "examples"), { recursive: true });
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], project);
  return project;
}

function checkSearch(project) {
  const results = search(project, exampleIn(project));
  assert.ok(results.length >= 3 && results[0].score > 0.3, JSON.stringify(results));
  assert.ok(statSync(resolve(project, results[0].path)).isFile());
}

function search(project, query) {
  const command = join(project, "node_modules/.bin/flowkin");
  return JSON.parse(run(command, ["search", query, "examples", "--json", "--no-cache"], project)).results;
}

function exampleIn(project) {
  const files = readdirSync(join(project, "examples"), { recursive: true }).sort();
  return join(
    "examples",
    files.find((file) => file.endsWith(".ga")),
  );
}

function run(command, args, cwd) {
  const env = { ...process.env, XDG_CACHE_HOME: scratch };
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}
