import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { decodeText, readWorkflow } from "../../server/src/formats/read";
import { without } from "../../server/src/formats/values";
import { entryOf } from "../../server/src/workflow/entry";

export function textOfFile(path: string) {
  try {
    return decodeText(readFileSync(path));
  } catch {
    return undefined;
  }
}

export const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => resolve(join(file.parentPath, file.name)))
    .sort();

export const readFile = (path: string, detailed = true, text = textOfFile(path)!): any =>
  readWorkflow(path, text, { detailed, readFile: textOfFile });

/** Reads content in detail. Anything but text is written as JSON. `others` are the files beside it. */
export function read(name: string, content: any, others: Record<string, string> = {}): any {
  const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
  const files = new Map(Object.entries(others).map(([other, value]) => [resolve("/w", other), value]));
  const reading = readWorkflow(resolve("/w", name), text, { detailed: true, readFile: (path) => files.get(path) });
  return reading && { ...reading, ...reading.workflow, at: ({ start, end }) => text.slice(start, end) };
}

export const nodeOf = (workflow, id: string) => workflow.nodes.find((node) => node.id === id);

/** Sorted, as `source:port > target:port`, with `~>` for a control edge. */
export const wiring = ({ edges }) =>
  edges
    .map(({ source, sourcePort, target, targetPort, kind }) =>
      [
        [source, sourcePort],
        [target, targetPort],
      ]
        .map((end) => end.filter(Boolean).join(":"))
        .join(kind === "data" ? " > " : " ~> "),
    )
    .sort();

export function layers(workflow, field: "labels" | "operations" = "labels") {
  const entry = entryOf(workflow, { path: "" }, "");
  return entry.layerEnds.map((end, layer) => entry[field].slice(entry.layerEnds[layer - 1] ?? 0, end).sort());
}

/** All that a reading means, without places, noise and order. */
export function meaning({ title, description, tags, attributes, annotations, nodes, edges, subworkflows }) {
  const steps = [...nodes, ...subworkflows.map(({ step }) => step)];
  return {
    heading: { title, description, tags, attributes, annotations },
    steps: Object.fromEntries(
      steps.map((step) => [step.id, without(step, ["span", "nameSpan", "noise", "uuid", "file", "displayName"])]),
    ),
    wiring: wiring({ edges }),
  };
}

/** A native Galaxy workflow. Steps are numbered in order. */
export const ga = (steps: any[], rest = {}) => ({
  a_galaxy_workflow: "true",
  steps: Object.fromEntries(steps.map((step, id) => [id, { id, type: "tool", ...step }])),
  ...rest,
});

export const t2flow = (...dataflows: string[]) =>
  `<workflow xmlns="http://taverna.sf.net/2008/xml/t2flow">${dataflows.join("")}</workflow>`;

/** Links are written `processor.port > processor.port`, with a bare name for a port of the dataflow. */
export function dataflow(id: string, { inputs = [], outputs = [], processors = [], links = [], rest = "" }: any) {
  const ports = (names) => names.map((name) => `<port><name>${name}</name></port>`).join("");
  const end = (tag, [first, second]: string[], type) =>
    `<${tag} type="${type ?? (second ? "processor" : "dataflow")}">${second ? `<processor>${first}</processor>` : ""}<port>${second ?? first}</port></${tag}>`;
  const datalinks = links.map((link) => {
    const [source, , sink, type] = link.split(" ");
    return `<datalink>${end("sink", sink.split("."), type)}${end("source", source.split("."), undefined)}</datalink>`;
  });
  return `<dataflow id="${id}" role="${id === "top" ? "top" : "nested"}"><name>${id}</name>
    <inputPorts>${ports(inputs)}</inputPorts><outputPorts>${ports(outputs)}</outputPorts>
    <processors>${processors.join("")}</processors><datalinks>${datalinks.join("")}</datalinks>${rest}</dataflow>`;
}

export const processor = (name: string, type = "Beanshell", bean = "<bean/>", rest = "", maps = "") =>
  `<processor><name>${name}</name><activities><activity><class>net.sf.taverna.${type}Activity</class>${maps}
    <configBean>${bean}</configBean></activity></activities>${rest}</processor>`;

export const nested = (name: string, id: string, maps = "") =>
  processor(name, "Dataflow", `<dataflow ref="${id}"/>`, "", maps);
