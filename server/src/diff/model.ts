import type { Explanation } from "../similarity/measure";
import type { Address } from "../workflow/entry";
import type { Edge, EdgeKind, NodeKind, Value } from "../workflow/model";

/** The one value behind the webview and every export. It is plain JSON, and its secrets are masked. */
export interface Comparison {
  a: ComparedWorkflow;
  b: ComparedWorkflow;
  /** The score and the aligned layers. Its pairs are the measure's; `steps` says which step became which. */
  explanation: Explanation;
  /** Every node and subworkflow step of both sides, once. */
  steps: StepMatch[];
  /** Most serious first. Empty only if the two differ in nothing but noise. */
  changes: Change[];
  /** How many steps differ in each sort of noise, such as `position`, `numbering`, `uuid` and `bookkeeping`. */
  noise: Record<string, number>;
}

export interface ComparedWorkflow extends Address {
  /** For display: the file's name, or "file @ HEAD". */
  name: string;
  format: string;
  title: string;
  nodes: ComparedNode[];
  edges: Edge[];
  /** The steps that use a subworkflow, outer ones first. They are the parents of nodes, and have no edges. */
  subworkflows: ComparedNode[];
}

export type StepKind = NodeKind | "subworkflow";

export interface ComparedNode {
  id: string;
  kind: StepKind;
  label: string;
  /** See `WorkflowNode.displayName`. */
  displayName?: string;
  operation: string;
  version?: string;
  description?: string;
  /** The id of the innermost subworkflow step that holds it. */
  parent?: string;
}

export interface StepMatch {
  a: string | null;
  b: string | null;
  /** `changed` is about the step's own fields. A change of wiring leaves both its ends `same`. */
  status: "same" | "changed" | "added" | "removed";
  /** Its two layers are not aligned with each other. */
  moved: boolean;
}

/** Most serious first. */
export const CHANGE_KINDS = [
  "lost-connection",
  "added-connection",
  "rewired-connection",
  "reordered-connections",
  "removed-step",
  "added-step",
  "replaced-step",
  "parameter",
  "setting",
  "script",
  "version",
  "parameter-key",
  "label",
  "annotation",
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface Change {
  kind: ChangeKind;
  /** The step on each side; for a connection, the step that it leads to. Both are null for the workflow itself. */
  a: string | null;
  b: string | null;
  /** Such as `version`, `label`, `script` or `parameters.<path>`. Absent for connections and whole steps. */
  field?: string;
  /** Absent where the field is. For a removed or added step, its parameters. */
  before?: Value;
  after?: Value;
  /** A secret changed, so `before` and `after` do not show all of the difference. */
  secret?: boolean;
  /** For a text of several lines, and for the script of an added step. */
  lines?: DiffLine[];
  /** The connections of A that went and those of B that came, also with a removed or added step. */
  connections?: { a: Connection[]; b: Connection[] };
  /** Of a removed step's connections, those into an input that is still there and now has no source. */
  unconnected?: Connection[];
}

export interface Connection {
  source: string;
  target: string;
  kind: EdgeKind;
  sourcePort?: string;
  targetPort?: string;
}

export interface DiffLine {
  /** `@` starts a run of lines, and its text gives their numbers. */
  sign: "+" | "-" | " " | "@";
  text: string;
}
