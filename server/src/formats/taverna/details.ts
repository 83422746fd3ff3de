import type { Fields, Value, WorkflowNode } from "../../workflow/model";
import { child, childText, contentOf, itemsOf, valueOf, type Element } from "../syntax/xml";
import { filled, grouped, isFields, without } from "../values";
import { IDENTIFYING_FIELDS, settingsOf } from "./activities";
import { DESCRIPTION, lastSegment, otherAnnotations } from "./annotations";

type Details = Pick<WorkflowNode, "parameters" | "annotations" | "attributes" | "noise" | "span" | "nameSpan">;

const PROCESSOR_PARTS = ["name", "inputPorts", "outputPorts", "annotations", "activities"];
const STACKS = ["dispatchStack", "iterationStrategyStack"];

export function processorDetails(processor: Element, node: WorkflowNode): Details {
  const [activity, ...failOver] = itemsOf(processor, "activities");
  const layers = itemsOf(processor, "dispatchStack");
  const { settings, annotations, ...rest }: Fields = activity ? activityFields(activity) : {};
  return {
    ...placesOf(processor),
    parameters: withoutIdentity(isFields(settings) ? settings : filled({ settings }), node),
    annotations: filled({ ...otherAnnotations(processor, [DESCRIPTION]), activity: annotations }),
    attributes: filled({
      ...otherChildren(processor, [...PROCESSOR_PARTS, ...STACKS]),
      inputs: portsOf(processor, "inputPorts"),
      outputs: portsOf(processor, "outputPorts"),
      activity: without(rest, ["class"]),
      failOver: failOver.map(activityFields),
      dispatchOrder: layers.map(classOf).join(" > "),
      dispatch: filled(grouped(layers.map((layer) => [classOf(layer), contentOf(settingsOf(layer))]))),
      iteration: itemsOf(child(processor, "iterationStrategyStack"), "iteration").map(strategyOf).join("; "),
    }),
    // The releases of Taverna's own modules.
    noise: filled({ bookkeeping: [activity, ...layers].map((part) => contentOf(child(part, "raven"))) }),
  };
}

export function portDetails(port: Element): Details {
  return {
    ...placesOf(port),
    annotations: otherAnnotations(port, [DESCRIPTION]),
    attributes: otherChildren(port, ["name", "annotations", "lastPredictedDepth"]),
    noise: filled({ bookkeeping: childText(port, "lastPredictedDepth") }),
  };
}

export function otherChildren(element: Element, read: string[]): Fields {
  const children = element.children.filter(({ name }) => !read.includes(name));
  return grouped(children.map((item) => [item.name, isLeaf(item) ? item.text.trim() : valueOf(item)]));
}

const isLeaf = (element: Element): boolean => typeof valueOf(element) === "string";
const classOf = (element: Element): string => lastSegment(childText(element, "class") ?? "");

function placesOf(element: Element): Details {
  return { span: element.span(), nameSpan: (child(element, "name") ?? element).span() };
}

function activityFields(activity: Element): Fields {
  const settings = settingsOf(activity);
  const renamed = (map: string): Fields =>
    grouped(
      itemsOf(activity, map).flatMap(({ attributes: { from = "", to = "" } }) => (from === to ? [] : [[from, to]])),
    );
  return filled({
    ...otherChildren(activity, ["raven", "class", "inputMap", "outputMap", "configBean", "annotations"]),
    annotations: otherAnnotations(activity, []),
    class: classOf(activity),
    inputMap: renamed("inputMap"),
    outputMap: renamed("outputMap"),
    // A nested dataflow's id is new after every edit.
    settings: settings && settings.name !== "dataflow" ? valueOf(settings) : undefined,
  });
}

/** Leaves out the settings that are fields of the node already, so that a change is listed once. */
function withoutIdentity(settings: Fields, node: WorkflowNode): Fields {
  const { operation, script, serviceUri, serviceName, authority } = node;
  const repeats = (value: Value): boolean =>
    typeof value === "string" && [operation, script, serviceUri, serviceName, authority, ""].includes(value.trim());
  const kept = Object.entries(settings).filter(([name, value]) => !IDENTIFYING_FIELDS.has(name) || !repeats(value));
  const parameters = Object.fromEntries(kept);
  const tool = parameters.useCaseDescription;
  if (isFields(tool) && repeats(tool.command)) parameters.useCaseDescription = without(tool, ["command"]);
  return parameters;
}

function portsOf(processor: Element, list: string): Fields {
  return grouped(
    itemsOf(processor, list).map((port) => [childText(port, "name") ?? "", otherChildren(port, ["name"])]),
  );
}

/** Such as `cross(gene:0, dot(start:0, end:0))`. The order of ports decides how lists nest. */
function strategyOf({ name, attributes, children }: Element): string {
  if (name === "port") return `${attributes.name}:${attributes.depth}`;
  const parts = children.map(strategyOf).join(", ");
  return name === "strategy" ? parts : `${name}(${parts})`;
}
