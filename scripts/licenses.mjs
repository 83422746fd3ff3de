import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The notices of the packages that these source files belong to, which their licences ask us to pass on. */
export function licensesOf(inputs) {
  const folders = new Set(inputs.map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]).filter(Boolean));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return ["Flowkin's bundles hold these packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`) + "\n";
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice|thirdpartynotices)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  const credit = `By ${author?.name ?? author ?? "its authors"}. The package has no licence file.`;
  return [`${name} ${version} (${license})`, ...(texts.length > 0 ? texts : [credit])].join("\n\n");
}
