import { idOf, Level, type Body, type End } from "../../workflow/inline";
import type { Fields, Span, WorkflowNode } from "../../workflow/model";
import type { Place, Source } from "../source";
import { fieldsOf, listOf, proseOf, textOf, textsOf, type Found } from "../values";
import { authored, markedOutput, stepDetails, workflowDetails } from "./details";
import { decodedState } from "./state";
import { isPlumbing, parseToolId, toolIdOf } from "./tools";

/** A step of either Galaxy format. Both go through the native keys, so that one workflow reads the same in each. */
export interface Step {
  id: string;
  fields: Fields;
  place: Place;
  nameSpan(): Span;
  connections: Connection[];
  body?: Body;
}

export interface Connection {
  port: string;
  source: string;
  output?: string;
  /** The id of the subworkflow's input step, where the file gives it. */
  innerInput?: string;
  /** Among several into one port. */
  order?: number;
  place: Place;
}

/** The port and the output of a connection that orders two steps and carries no data. */
export const RUN_AFTER = "__NO_INPUT_OUTPUT_NAME__";

const INPUT_TYPES = ["data_input", "data_collection_input", "parameter_input"];

/** One level of a workflow, whose `file` has the native top-level keys. */
export function assemble(source: Source, file: Fields, steps: Step[], titleSpan: () => Span): Body {
  const level = new Level();
  const nodes = steps.map((step) => {
    const node = nodeOf(source, step);
    source.add(level, node, step.place, step.body);
    return node;
  });
  steps.forEach((step, index) => {
    for (const { port, source: from, output, innerInput, order, place } of step.connections) {
      const ordering = port === RUN_AFTER;
      const control = ordering || (port === "when" && innerInput === undefined && !step.body?.input(port));
      const targetPort = step.body && innerInput !== undefined ? `${innerInput}:` : port;
      source.connect(
        level,
        {
          source: idOf(from),
          target: nodes[index].id,
          kind: control ? "control" : "data",
          sourcePort: ordering ? undefined : (output ?? "output"),
          targetPort: ordering ? undefined : targetPort,
          order: ordering ? undefined : order,
        },
        place,
      );
    }
  });

  const title = source.name(unescaped(file.name) ?? "", titleSpan);
  const tags = textsOf(file.tags).map((tag) => tag.replace(/^(?:name:|#)/, ""));
  const workflow = level.finish(title, unescaped(file.annotation) ?? "", tags);
  if (source.detailed) {
    Object.assign(
      workflow,
      { titleSpan: titleSpan(), untyped: true },
      workflowDetails(file, (step) => level.step(idOf(step))?.label),
    );
  }
  return { workflow, ...portsOf(steps, nodes) };
}

function nodeOf(source: Source, step: Step): WorkflowNode {
  const { fields, body } = step;
  const type = textOf(fields.type) ?? (body ? "subworkflow" : "tool");
  const input = INPUT_TYPES.includes(type);
  // A subworkflow step may have a `tool_id` too, which is only a number on some server.
  const toolId = type === "tool" ? (toolIdOf(fields) ?? userToolName(fields)) : undefined;
  const tool = toolId === undefined ? undefined : parseToolId(toolId);
  const operation = tool?.name ?? type;
  const uuid = textOf(fields.uuid);
  const node: WorkflowNode = {
    id: idOf(step.id),
    kind: input ? "data" : "task",
    label:
      authored(textOf(fields.label)) ?? (input ? oldInputName(fields) : body?.workflow.title || undefined) ?? operation,
    operation,
    type,
    typeClass: type,
    generic: !input && !tool,
    plumbing: !input && isPlumbing(operation),
    description: unescaped(fields.annotation),
    version: tool && (textOf(fields.tool_version) ?? tool.version),
    uuid: uuid === "None" ? undefined : uuid,
  };
  if (!source.detailed) return node;
  const details = stepDetails(fields, node, body !== undefined, (port) => unnumbered(port, body));
  // Where a server lacked the tool, the name is its id.
  const name = textOf(fields.name);
  if (tool && node.label === operation && name && name !== toolId) node.displayName = name;
  return { ...node, ...details, span: source.span(step.place, "entry"), nameSpan: step.nameSpan() };
}

const ESCAPES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** Galaxy stores names and annotations as HTML. */
function unescaped(prose: Found): string | undefined {
  const text = proseOf(prose);
  return text?.includes("&") ? text.replace(/&(?:amp|lt|gt);/g, (escape) => ESCAPES[escape]) : text;
}

function userToolName(fields: Fields): string | undefined {
  const { id, name } = fieldsOf(fields.tool_representation);
  return textOf(id) ?? textOf(name);
}

function oldInputName(fields: Fields): string | undefined {
  const name = textOf(decodedState(fields.tool_state).name);
  return name && !/^input dataset(?: collection)?$/i.test(name) ? name : undefined;
}

/** `7:output` names an output of the subworkflow's step 7. This puts what that step runs in place of the number. */
function unnumbered(port: string, body: Body | undefined): string {
  const end = /^\d+:/.test(port) ? body?.output(port) : undefined;
  const node = end && body?.workflow.nodes.find(({ id }) => id === end.node);
  return node ? `${node.operation}:${end.port}` : port;
}

/** From outside, a port is named by its label, or by a step's id or position, a colon and a name. */
function portsOf(steps: Step[], nodes: WorkflowNode[]): Pick<Body, "input" | "output"> {
  let named: { inputs: Map<string, number>; outputs: Map<string, [number, string]>; ids: Map<string, number> };
  const tables = (): typeof named => {
    if (named) return named;
    named = { inputs: new Map(), outputs: new Map(), ids: new Map() };
    steps.forEach((_, index) => named.ids.set(String(index), index));
    steps.forEach(({ id, fields }, index) => {
      named.ids.set(id, index);
      if (nodes[index].kind === "data") named.inputs.set(id, index).set(nodes[index].label, index);
      for (const { port, label } of listOf(fields.workflow_outputs).map(markedOutput)) {
        if (label !== undefined) named.outputs.set(label, [index, port]);
      }
    });
    return named;
  };
  const numbered = (port: string): [number, string] | undefined => {
    const colon = port.indexOf(":");
    const index = colon < 0 ? undefined : tables().ids.get(port.slice(0, colon));
    return index === undefined ? undefined : [index, port.slice(colon + 1)];
  };
  return {
    input(port) {
      const index = tables().inputs.get(port) ?? numbered(port)?.[0];
      return index !== undefined && nodes[index].kind === "data" ? nodes[index].id : undefined;
    },
    output(name): End | undefined {
      const [index, port] = tables().outputs.get(name) ?? numbered(name) ?? [];
      if (index === undefined || port === undefined) return undefined;
      const { body } = steps[index];
      if (!body) return { node: nodes[index].id, port };
      const inner = body.output(port);
      return inner && { node: `${nodes[index].id}/${inner.node}`, port: inner.port };
    },
  };
}
