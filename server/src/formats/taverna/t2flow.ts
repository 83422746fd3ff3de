import { idOf, Level, type Body } from "../../workflow/inline";
import type { Edge, WorkflowNode } from "../../workflow/model";
import type { Format } from "../format";
import type { Source } from "../source";
import type { Unwanted } from "../syntax/tags";
import { child, childText, contentOf, itemsOf, parseXml, type Element } from "../syntax/xml";
import { filled } from "../values";
import { IDENTIFYING_FIELDS, identityOf, settingsOf } from "./activities";
import { annotation, DESCRIPTION, newest, otherAnnotations, TITLE } from "./annotations";
import { otherChildren, portDetails, processorDetails } from "./details";

export const taverna: Format = {
  name: "taverna",
  fileName: /\.t2flow$/i,
  marker: /xmlns(?::[\w.-]+)?\s*=\s*["']http:\/\/taverna\.sf\.net\/2008\/xml\/t2flow/,
  markup: true,
  read(source, named) {
    const root = parseXml(source.text, source.detailed ? isHistory : isDetail);
    if (root?.name !== "workflow") {
      if (!named) return undefined;
      const cause =
        root?.name === "scufl" ? "Taverna 1's SCUFL format is not supported" : "its root must be <workflow>";
      throw source.refusal(`This is not a Taverna 2 workflow: ${cause}.`);
    }
    const dataflows = root.children.filter(({ name }) => name === "dataflow");
    const top = dataflows.find(({ attributes }) => attributes.role === "top") ?? dataflows.at(0);
    if (!top) throw source.refusal("The workflow has no <dataflow>.", root.span);
    const byId = new Map(dataflows.map((dataflow) => [dataflow.attributes.id, dataflow]));
    const unused = new Set(dataflows.filter((dataflow) => dataflow !== top));
    const { workflow } = readDataflow(source, top, (id) => {
      const dataflow = byId.get(id);
      if (dataflow) unused.delete(dataflow);
      return dataflow;
    });
    for (const dataflow of unused) {
      source.leaveOut("This dataflow is left out: no processor runs it.", dataflow.span, contentOf(dataflow));
    }
    if (source.detailed) workflow.noise = filled({ ...workflow.noise, bookkeeping: root.attributes.producedBy });
    return workflow;
  },
};

/** Finds a nested dataflow by its id. */
type Dataflows = (id: string | undefined) => Element | undefined;

/** The ids that a dataflow had before, which can be most of a file. */
const isHistory: Unwanted = (name, _, inner) =>
  name === "annotation_chain_2_2" && inner().includes('.IdentificationAssertion"');

const DETAILS = new Set(["dispatchStack", "iterationStrategyStack", "raven", "creators", "curationEventList"]);

/** All that a quick reading never looks at. */
const isDetail: Unwanted = (name, ancestors, inner) => {
  if (ancestors[ancestors.length - 2] === "configBean") return !IDENTIFYING_FIELDS.has(name);
  const parent = ancestors[ancestors.length - 1];
  if (parent === "annotations") return !inner().includes(TITLE) && !inner().includes(DESCRIPTION);
  if (parent === "useCaseDescription") return name !== "command";
  if (parent === "port") return name !== "name" && name !== "annotations";
  if (name === "map") return /^<\S+ from="([^"]*)" to="\1"/.test(inner());
  return DETAILS.has(name) || (parent === "processor" && name.endsWith("Ports"));
};

const PORTS = [
  { list: "inputPorts", prefix: "in:", operation: "input" },
  { list: "outputPorts", prefix: "out:", operation: "output" },
];

function readDataflow(source: Source, dataflow: Element, dataflows: Dataflows): Body {
  const level = new Level();
  for (const { list, prefix, operation } of PORTS) {
    for (const port of itemsOf(dataflow, list)) {
      const label = childText(port, "name") ?? operation;
      const description = annotation(port, DESCRIPTION);
      const node: WorkflowNode = { id: prefix + idOf(label), kind: "data", label, operation, description };
      source.add(level, source.detailed ? { ...node, ...portDetails(port) } : node, port.span);
    }
  }
  for (const processor of itemsOf(dataflow, "processors")) {
    const activity = itemsOf(processor, "activities").at(0);
    const identity = identityOf(activity);
    const label = childText(processor, "name") ?? identity.operation;
    const description = annotation(processor, DESCRIPTION);
    const node: WorkflowNode = { id: idOf(label), kind: "task", label, description, ...identity };
    if (source.detailed) Object.assign(node, processorDetails(processor, node));
    source.add(level, node, processor.span, activity && nestedBody(source, activity, dataflows));
  }
  for (const { attributes, span } of itemsOf(dataflow, "conditions")) {
    const [from, to] = [attributes.control, attributes.target].map((name) => idOf(name?.trim() ?? ""));
    source.connect(level, { source: from, target: to, kind: "control" }, span);
  }
  const merged = new Map<string, number>();
  for (const link of itemsOf(dataflow, "datalinks")) source.connect(level, edgeOf(link, merged), link.span);

  const title = newest(dataflow, TITLE);
  const name = source.name(childText(title, "text") ?? "", title?.span);
  const workflow = level.finish(name, annotation(dataflow, DESCRIPTION) ?? "", []);
  if (source.detailed) {
    const parts = ["name", "inputPorts", "outputPorts", "processors", "conditions", "datalinks", "annotations"];
    workflow.titleSpan = ((name ? child(title, "text") : child(dataflow, "name")) ?? dataflow).span();
    workflow.annotations = filled({
      name: childText(dataflow, "name"),
      ...otherAnnotations(dataflow, [TITLE, DESCRIPTION]),
    });
    workflow.attributes = otherChildren(dataflow, parts);
    workflow.noise = filled({ uuid: dataflow.attributes.id });
  }
  return level.withPortNodes(workflow);
}

/** `merged` counts the links into each merge so far: their order in the file is that of the merged list. */
function edgeOf(link: Element, merged: Map<string, number>): Edge {
  const [from, to] = [child(link, "source"), child(link, "sink")];
  const [source, sourcePort] = endOf(from, "in:");
  const [target, targetPort] = endOf(to, "out:");
  const edge: Edge = { source, target, kind: "data", sourcePort, targetPort };
  if (to?.attributes.type === "merge") {
    edge.order = merged.get(`${target}/${targetPort}`) ?? 0;
    merged.set(`${target}/${targetPort}`, edge.order + 1);
  }
  return edge;
}

/** A merge leads to a processor or to an output, so `type` does not tell which this is. */
function endOf(end: Element | undefined, prefix: string): [node: string, port?: string] {
  const [processor, port] = [childText(end, "processor"), childText(end, "port")];
  return processor === undefined ? [prefix + idOf(port ?? "")] : [idOf(processor), port];
}

function nestedBody(source: Source, activity: Element, dataflows: Dataflows): Body | undefined {
  const pointer = settingsOf(activity);
  if (pointer?.name !== "dataflow") return undefined;
  const dataflow = dataflows(pointer.attributes.ref);
  if (!dataflow) {
    source.warn("This nested workflow is not in the file. It counts as one step.", pointer.span);
    return undefined;
  }
  const body = source.body(dataflow, pointer.span, () => readDataflow(source, dataflow, dataflows));
  const inputs = new Map(itemsOf(activity, "inputMap").map(({ attributes }) => [attributes.from, attributes.to]));
  const outputs = new Map(itemsOf(activity, "outputMap").map(({ attributes }) => [attributes.to, attributes.from]));
  return {
    workflow: body.workflow,
    input: (port) => body.input(inputs.get(port) ?? port),
    output: (port) => body.output(outputs.get(port) ?? port),
  };
}
