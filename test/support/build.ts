import { execFileSync } from "node:child_process";
import { hasReferenceData, REFERENCE_DATA } from "./reference-data";

/** Tests of the command line and the language server run the bundles that users run. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
  if (!hasReferenceData) console.log(`No reference data in ${REFERENCE_DATA}: the tests on real files are skipped.`);
}
