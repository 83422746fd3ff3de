import { collections, drawQueries, TARGET_SIZE } from "./collections";
import { median, note, percentile, table, target, timeEach, type Section } from "./harness";

const MEASURES = ["layers", "blend", "modules", "layers+words", "words", "tags"];
const QUERIES = 100;

export const searchSection: Section = {
  name: "search",
  title: "Search under each measure",
  async run() {
    const rows = [];
    for await (const { name, set, engine, files } of collections()) {
      const queries = drawQueries(files, MEASURES.length * (QUERIES + 1));
      const medians = new Map<string, number>();
      for (const [turn, measure] of MEASURES.entries()) {
        // Measures share tables, so each has queries of its own, unless the set is too small for that.
        const own = queries.length < 300 ? queries : queries.filter((_, place) => place % MEASURES.length === turn);
        const [first, ...times] = await timeEach(own, ({ path }) => engine.search({ path }, { measure }));
        rows.push([name, `\`${measure}\``, first, median(times), percentile(times, 95), Math.max(...times)]);
        medians.set(measure, median(times));
        if (set !== "generated" || files.length !== TARGET_SIZE || !["layers", "blend"].includes(measure)) continue;
        target(`\`${measure}\` on ${name}, median`, median(times), { atMost: 50 }, "ms");
        target(`\`${measure}\` on ${name}, p95`, percentile(times, 95), { atMost: 250 }, "ms");
      }
      const ratio = medians.get("blend")! / medians.get("layers")!;
      if (set === "galaxy") target(`\`blend\` against \`layers\` on ${name}`, ratio, { atMost: 3 }, "times");
    }
    note(
      "Top 10 through the engine, with the reading of the query. The first search also builds the measure's tables.",
    );
    table(["Workflows", "Measure", "First, ms", "Median ms", "p95 ms", "Longest, ms"], rows);
  },
};
