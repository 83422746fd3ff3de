import { idOf, Level } from "../workflow/inline";
import type { Edge, Fields, NodeKind, Workflow, WorkflowNode } from "../workflow/model";
import type { Format } from "./format";
import type { Source } from "./source";
import { fieldsOf, filled, isEmpty, isFields, proseOf, textOf, textsOf, without, type Found } from "./values";

export const flowkin: Format = {
  name: "flowkin",
  fileName: /\.workflow\.(?:json|ya?ml)$/i,
  marker: /flowkin["']?\s*:\s*["']?\d+(?:\.0)?["']?\s*(?:[,}#/\r\n]|$)/,
  read(source, named) {
    const file = source.value;
    if (isFields(file) && (named || ("flowkin" in file && ("nodes" in file || typeof file.flowkin === "number"))))
      return workflowOf(source, file);
    if (named) throw source.refusal('A Flowkin workflow is an object with a list of "nodes".');
    return undefined;
  },
};

const TEXT_KEYS = ["type", "version", "serviceUri", "serviceName", "authority"] as const;
const NODE_KEYS = ["id", "kind", "label", "operation", "description", "script", "parameters", "position", ...TEXT_KEYS];
const EDGE_KEYS = ["id", "source", "target", "kind", "sourcePort", "targetPort"];
const WORKFLOW_KEYS = ["$schema", "flowkin", "title", "description", "tags", "nodes", "edges"];

function workflowOf(source: Source, file: Fields): Workflow {
  if (Number(file.flowkin ?? 1) !== 1) {
    throw source.refusal("Only version 1 of the Flowkin format can be read.", [file, "flowkin"]);
  }
  const nodes = file.nodes === null ? [] : file.nodes;
  const edges = file.edges ?? [];
  if (!Array.isArray(nodes)) throw source.refusal('A Flowkin workflow needs a list of "nodes".', [file, "nodes"]);
  if (!Array.isArray(edges)) throw source.refusal('"edges" must be a list.', [file, "edges"]);

  const level = new Level();
  nodes.forEach((node, index) => {
    const name = isFields(node) ? textOf(node.id) : undefined;
    if (name === undefined) source.leaveOut('A node without an "id" is left out.', [nodes, index], node);
    else source.add(level, nodeOf(source, node as Fields, name), [nodes, index]);
  });
  edges.forEach((item, index) => {
    const fields = fieldsOf(item);
    const edge = edgeOf(source, fields);
    source.connect(level, edge, [edges, index]);
    if (source.detailed) keepUnknownKeys(level.step(edge.target), edge, filled(without(fields, EDGE_KEYS)));
  });

  const title = source.name(textOf(file.title) ?? "", [file, "title"]);
  const workflow = level.finish(title, proseOf(file.description) ?? "", textsOf(file.tags));
  if (source.detailed) {
    workflow.titleSpan = source.nameSpan(file, ["title"], [file, Object.keys(file)[0]]);
    workflow.attributes = filled(without(file, WORKFLOW_KEYS));
  }
  return workflow;
}

function nodeOf(source: Source, fields: Fields, name: string): WorkflowNode {
  const label = textOf(fields.label) ?? name;
  const kind = kindOf<NodeKind>(source, fields, ["task", "data", "control"]);
  const node: WorkflowNode = { id: idOf(name), kind, label, operation: textOf(fields.operation) ?? label };
  // Most nodes have none of these, and going over their keys is the quickest way to see that.
  for (const key in fields) {
    if (key === "id" || key === "label" || key === "kind") continue;
    if (key === "description" || key === "script") node[key] = proseOf(fields[key]);
    else if (key === "plumbing") node.plumbing = fields.plumbing === true;
    else for (const known of TEXT_KEYS) if (key === known) node[known] = textOf(fields[key]);
  }
  if (node.type !== undefined) node.typeClass = node.type;
  if (!source.detailed) return node;
  const { parameters, position } = fields;
  return {
    ...node,
    parameters: isFields(parameters) ? parameters : filled({ value: parameters }),
    attributes: filled(without(fields, NODE_KEYS)),
    noise: filled({ position }),
    span: source.span([fields]),
    nameSpan: source.nameSpan(fields, ["label", "id"]),
  };
}

function edgeOf(source: Source, fields: Fields): Edge {
  return {
    source: idOf(textOf(fields.source) ?? ""),
    target: idOf(textOf(fields.target) ?? ""),
    kind: kindOf(source, fields, ["data", "control"] as const),
    sourcePort: textOf(fields.sourcePort),
    targetPort: textOf(fields.targetPort),
  };
}

/** The first kind is the default. */
function kindOf<Kind extends string>(source: Source, fields: Fields, kinds: readonly Kind[]): Kind {
  const written: Found = fields.kind;
  if (written === undefined || kinds.includes(written as Kind)) return (written as Kind | undefined) ?? kinds[0];
  const kind = kinds.find((name) => name === textOf(written)?.toLowerCase());
  if (!kind && !isEmpty(written)) {
    source.warn(`"kind" must be one of ${kinds.join(", ")}. This is read as ${kinds[0]}.`, [fields, "kind"]);
  }
  return kind ?? kinds[0];
}

/** Edges have no attributes, so their target keeps what else the file says of them. */
function keepUnknownKeys(target: WorkflowNode | undefined, edge: Edge, unknown: Fields): void {
  if (!target?.attributes || isEmpty(unknown)) return;
  target.attributes[`edge from ${edge.source}${edge.targetPort ? ` to ${edge.targetPort}` : ""}`] = unknown;
}
