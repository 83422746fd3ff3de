import type { Engine } from "../server/src/engine";
import type { Entry } from "../server/src/workflow/entry";
import { collections, drawQueries } from "./collections";
import { median, note, percentile, table, timed, timeEach, type Section } from "./harness";

const QUERIES = 50;

const lastTool = ({ operations, taskCount }: Entry): string => operations[taskCount - 1];

/** Each makes its query of a workflow. */
const FEATURES: Record<string, (engine: Engine, entry: Entry) => Promise<unknown>> = {
  "Keywords, top 50": (engine, entry) => engine.find({ words: lastTool(entry), top: 50 }),
  "Chain of two, top 50": (engine, entry) => engine.find({ chain: [entry.operations[0], lastTool(entry)], top: 50 }),
  "Chain of two, all": (engine, entry) => engine.find({ chain: [entry.operations[0], lastTool(entry)] }),
  "A step's counterparts": (engine, { path, ids, taskCount }) => engine.counterparts({ path }, ids[taskCount >> 1], 5),
  "A step's followers": (engine, { tools, taskCount }) => engine.followers(tools[taskCount >> 1], 5),
  "Usages of a tool": (engine, entry) => engine.usages(lastTool(entry), 1000),
  "Workspace symbols": (engine, entry) => engine.symbols(lastTool(entry).slice(0, 5), 200),
};

export const findSection: Section = {
  name: "find",
  title: "Search without a query file, and the map",
  async run() {
    const rows = [];
    for await (const { name, engine, files } of collections()) {
      const usable = files.filter(({ taskCount }) => taskCount > 0);
      const queries = drawQueries(usable, QUERIES + 1);
      for (const [feature, run] of Object.entries(FEATURES)) {
        const [first, ...times] = await timeEach(queries, (entry) => run(engine, entry));
        rows.push([name, feature, first, median(times), percentile(times, 95)]);
      }
      rows.push([name, "Reused subworkflows", (await timed(() => engine.subworkflows())).ms]);
      rows.push([name, "The similarity map", (await timed(() => engine.map())).ms]);
    }
    note("The first of each also builds the tables that it needs.");
    table(["Workflows", "What", "First, ms", "Median ms", "p95 ms"], rows);
  },
};
