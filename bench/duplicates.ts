import { collections, TARGET_SIZE } from "./collections";
import { table, target, timed, type Section } from "./harness";

export const duplicatesSection: Section = {
  name: "duplicates",
  title: "All near-copies",
  async run() {
    const rows = [];
    for await (const { name, set, engine, files } of collections()) {
      const { ms, result } = await timed(() => engine.duplicates());
      const { groups } = result;
      rows.push([name, groups.length, groups.reduce((sum, { members }) => sum + members.length, 0), ms / 1000]);
      const limit = set === "galaxy" ? 10 : set === "generated" && files.length === TARGET_SIZE ? 120 : undefined;
      if (limit) target(`All near-copies among ${name}`, ms / 1000, { atMost: limit }, "s");
    }
    table(["Workflows", "Groups", "In a group", "Seconds"], rows);
  },
};
