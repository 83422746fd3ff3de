import { expect, it } from "vitest";
import { MEASURES as OFFERED } from "../../client/measures";
import manifest from "../../package.json";
import { settingsFrom } from "../../server/src/lsp/settings";
import { DEFAULT_SEARCH_OPTIONS } from "../../server/src/search/options";
import { MEASURES } from "../../server/src/similarity/measures";
import { FEATURES, SCHEMES } from "../../server/src/similarity/options";

const { contributes } = manifest;
const settings = Object.assign({}, ...contributes.configuration.map(({ properties }) => properties));

it("has a setting for each option, with the engine's default", () => {
  const defaults = Object.entries<any>(settings).map(([name, setting]) => [name.split(".")[1], setting.default]);
  const { scan, ...search } = DEFAULT_SEARCH_OPTIONS;
  expect(scan).toBe(false);
  expect(settingsFrom(Object.fromEntries(defaults), "/")).toEqual({ ...settingsFrom({}, "/"), search });
  expect(settings["flowkin.scheme"].enum).toEqual(SCHEMES);
  expect(Object.keys(settings["flowkin.featureWeights"].properties)).toEqual(FEATURES);
});

it("offers every measure, and no other", () => {
  const offered = new Set(OFFERED.flatMap(({ name }) => name.split("+")));
  expect(offered).toEqual(new Set(Object.keys(MEASURES)));
  for (const name of offered) expect(settings["flowkin.measure"].markdownDescription).toContain(`\`${name}\``);
});

it("leads from menus, buttons and links only to commands that exist", () => {
  const known = [
    ...contributes.commands.map(({ command }) => command),
    ...contributes.views.flowkin.map(({ id }) => `${id}.focus`),
  ];
  const used = JSON.stringify(contributes).match(/(?<=[cC]ommand(:|":"))flowkin\.[\w.]+/g)!;
  expect(used.filter((command) => !known.includes(command))).toEqual([]);
});
