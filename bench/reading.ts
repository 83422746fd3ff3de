import { dump } from "js-yaml";
import { readWorkflow } from "../server/src/formats/read";
import { entriesOf } from "../server/src/workflow/entry";
import type { Workflow } from "../server/src/workflow/model";
import { note, table, target, timeEach, type Section } from "./harness";

/** The most steps in any workflow of the Layer Decomposition paper's collection. */
const LARGEST_REAL = 437;

export const reading: Section = {
  name: "reading",
  title: "Reading ten times the largest real workflow",
  async run() {
    note(
      `Generated files of ${LARGEST_REAL} steps and of ten times as many. Times are the best of 7. Memory is what a detailed reading keeps.`,
    );
    const rows: (string | number)[][] = [];
    const growth = { time: [] as number[], memory: [] as number[] };
    for (const [name, write] of Object.entries(WRITERS)) {
      const texts = [1, 10].map((factor) => write(Array.from({ length: factor * LARGEST_REAL }, (_, step) => step)));
      const figures: [string, (text: string, copies: number) => Promise<number> | number][] = [
        ["ms, for the index", (text, copies) => bestTime(copies, () => entriesOf(read(name, text, false), name, ""))],
        ["ms, in detail", (text, copies) => bestTime(copies, () => read(name, text, true))],
        ["MB kept", (text, copies) => megabytesKept(copies, () => read(name, text, true))],
      ];
      for (const [what, measure] of figures) {
        const [large, small] = [await measure(texts[1], 1), await measure(texts[0], 10)];
        rows.push([name, what, small, large, large / small]);
        growth[what === "MB kept" ? "memory" : "time"].push(large / small);
      }
    }
    table(["File", "Figure", `${LARGEST_REAL} steps`, `${10 * LARGEST_REAL} steps`, "Growth"], rows);
    target("Reading time at ten times the steps, worst format", Math.max(...growth.time), { atMost: 12 }, "times");
    target("Reading memory at ten times the steps, worst format", Math.max(...growth.memory), { atMost: 12 }, "times");
  },
};

function read(name: string, text: string, detailed: boolean): Workflow {
  const found = readWorkflow(name, text, { detailed, readFile: () => undefined });
  if (!found?.workflow || found.problems.length > 0) throw new Error(`${name} was not read.`);
  return found.workflow;
}

/** A small file is read ten times in a row, so that both sizes make as much garbage. */
async function bestTime(copies: number, run: () => unknown): Promise<number> {
  return Math.min(...(await timeEach([1, 2, 3, 4, 5, 6, 7], () => Array.from({ length: copies }, run)))) / copies;
}

function megabytesKept(copies: number, run: () => unknown): number {
  const heap = (): number => (globalThis.gc?.(), process.memoryUsage().heapUsed);
  const kept = Array.from({ length: copies }, run);
  // Against the heap afterwards: the one before still holds what earlier runs left.
  heap();
  const held = heap();
  kept.length = 0;
  return (held - heap()) / 1e6 / copies;
}

/** Each step but the first takes what the one before it and one further back give. */
const sourcesOf = (step: number): number[] => (step === 0 ? [] : [step - 1, step >> 1]);
const byStep = (steps: number[], write: (step: number) => object, prefix = "s"): object =>
  Object.fromEntries(steps.map((step) => [prefix + step, write(step)]));
const tool = (step: number): string => `tool_${step % 97}`;
const inputs = (step: number): object => ({ files: sourcesOf(step).map((source) => `s${source}/out`) });

const WRITERS: Record<string, (steps: number[]) => string> = {
  "large.ga": (steps) => {
    const write = (id: number): object => ({
      id,
      tool_id: tool(id),
      tool_state: JSON.stringify({ lines: id }),
      input_connections: { files: sourcesOf(id).map((source) => ({ id: source, output_name: "out" })) },
    });
    return JSON.stringify({ steps: byStep(steps, write, "") }, null, 4);
  },
  "large.gxwf.yml": (steps) =>
    dump({ class: "GalaxyWorkflow", steps: byStep(steps, (step) => ({ tool_id: tool(step), in: inputs(step) })) }),
  "large.cwl": (steps) => {
    const tools = steps.map((step) => ({ id: `t${step}`, class: "CommandLineTool", baseCommand: tool(step) }));
    const write = (step: number): object => ({ run: `#t${step}`, in: inputs(step) });
    return dump({ $graph: [...tools, { id: "main", class: "Workflow", steps: byStep(steps, write) }] });
  },
  "large.t2flow": (steps) => {
    const activity =
      "<activity><class>BeanshellActivity</class><configBean><b><script>x;</script></b></configBean></activity>";
    const end = (tag: string, step: number): string => `<${tag}><processor>s${step}</processor><port>p</port></${tag}>`;
    const processors = steps.map(
      (step) => `<processor><name>s${step}</name><activities>${activity}</activities></processor>`,
    );
    const links = steps.flatMap((step) =>
      sourcesOf(step).map((from) => `<datalink>${end("sink", step)}${end("source", from)}</datalink>`),
    );
    return `<workflow><dataflow><processors>${processors.join("\n")}</processors><datalinks>${links.join("\n")}</datalinks></dataflow></workflow>`;
  },
  "large-n8n.json": (steps) =>
    JSON.stringify({
      nodes: steps.map((step) => ({ name: `s${step}`, type: tool(step), typeVersion: 1 })),
      connections: byStep(steps, (step) => ({ main: [sourcesOf(step).map((other) => ({ node: `s${other}` }))] })),
    }),
  "large.workflow.json": (steps) =>
    JSON.stringify({
      nodes: steps.map((id) => ({ id, label: tool(id) })),
      edges: steps.flatMap((step) => sourcesOf(step).map((source) => ({ source, target: step }))),
    }),
};
