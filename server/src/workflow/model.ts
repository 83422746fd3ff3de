/**
 * The one model of every format. Fields marked "detailed" are filled in only by a detailed reading: indexing leaves
 * them out, since finding positions and decoding parameters costs more than all the rest.
 */
export interface Workflow {
  /** Empty if the file has none. The file name stands in for display only. */
  title: string;
  description: string;
  tags: string[];
  /** With every subworkflow inlined. */
  nodes: WorkflowNode[];
  edges: Edge[];
  /** Every use of a subworkflow whose body is at hand, at any depth, outer ones first. */
  subworkflows: Subworkflow[];
  /** Detailed: the title's place, or the first thing in the file if it has none. */
  titleSpan?: Span;
  /** Detailed: what is only prose, such as its licence, authors, comments or report. */
  annotations?: Fields;
  /** Detailed: all else that the file says of the workflow. */
  attributes?: Fields;
  /** Detailed: the format does not tell 5 from "5". */
  untyped?: boolean;
  /** Detailed: see `WorkflowNode.noise`. */
  noise?: Fields;
}

export type NodeKind = "task" | "data" | "control";

export interface WorkflowNode extends TaskAttributes {
  /** The file's own id, joined by `/` inside subworkflows. A `/` within a name is escaped. */
  id: string;
  kind: NodeKind;
  /** The author's label, trimmed; else the operation. */
  label: string;
  /** Detailed: what the format's own editor calls a step that has no label. For display only. */
  displayName?: string;
  /** What the node runs, without its version or origin. */
  operation: string;
  /** Tasks of different classes are never compared under `sameType`. */
  typeClass?: string;
  /** Only moves or reshapes data, so importance projection removes it. */
  plumbing?: boolean;
  /** The operation is only a means, such as a script or a web request, so the label alone tells what the task does. */
  generic?: boolean;
  /** The id of the innermost subworkflow step that holds this node. */
  parent?: string;
  version?: string;
  /** Detailed: which build of that version. */
  revision?: string;
  /** An identity that the format keeps across edits, where it has one. */
  uuid?: string;
  /** Detailed: decoded, and free of noise. May hold secrets. */
  parameters?: Fields;
  /** Detailed: all else that the file says of the node, such as its outputs, condition or post-job actions. */
  attributes?: Fields;
  /** Detailed: what is only prose, such as examples. */
  annotations?: Fields;
  /** Detailed: what changes without meaning anything, by its sort: `position`, `uuid`, `bookkeeping`. */
  noise?: Fields;
  /** Detailed: the node's whole definition. */
  span?: Span;
  /** Detailed: the part of `span` that names the node. */
  nameSpan?: Span;
  /** The file that the spans are in, if the workflow only refers to it. */
  file?: string;
}

/** What the `uniform` and `weighted` schemes compare besides label and operation. */
export interface TaskAttributes {
  type?: string;
  description?: string;
  script?: string;
  serviceUri?: string;
  serviceName?: string;
  authority?: string;
}

export type EdgeKind = "data" | "control";

export interface Edge {
  source: string;
  target: string;
  kind: EdgeKind;
  sourcePort?: string;
  targetPort?: string;
  /** From 0, among several edges into one port whose order matters, such as those of a merge. */
  order?: number;
  /** Set where inlining made many edges of one control edge into or out of a subworkflow: that edge's ends. */
  declared?: { source: string; target: string };
}

export interface Subworkflow {
  /** The step that uses it. It is not among `nodes`; its id is the prefix of the ids of the nodes that replace it. */
  step: WorkflowNode;
  /** As a workflow of its own, with ids that lack that prefix. */
  body: Workflow;
  /** The body's file, if it is referred to and not embedded. */
  file?: string;
}

/** UTF-16 offsets into the text, which has no byte-order mark. */
export interface Span {
  start: number;
  end: number;
}

export interface Problem {
  /** An error means that no workflow could be read; a warning that it was read in part. */
  severity: "error" | "warning";
  message: string;
  span: Span;
  /** Of `span.start`, from 1, so that a problem can be shown without the text. */
  line: number;
  column: number;
}

export type Value = string | number | boolean | null | Value[] | Fields;
export interface Fields {
  [key: string]: Value;
}

/** Something that the user can put right. Its message is shown as it is, without a stack. */
export class FlowkinError extends Error {}
