// What the page's script needs to lay out and fold the two graphs. The texts are in the markup around it.
export interface Picture {
  /** Of both sides. The markup refers to them by position. */
  nodes: PictureNode[];
  wires: PictureWire[];
  /** The two read as versions of one workflow, so the picture starts by showing the changes rather than the score. */
  versions: boolean;
}

export type SideName = "a" | "b";

export interface PictureNode {
  side: SideName;
  id: string;
  /** A port is a subworkflow's input or output, and is drawn only if it matters. */
  role: "step" | "port" | "subworkflow";
  /** Its row of the alignment, if it is in a layer. */
  row?: number;
  /** The subworkflow that holds it. */
  parent?: number;
  /** The same step on the other side. */
  partner?: number;
  /** There is a change in it, or in a node that it holds. */
  changed: boolean;
  /** The node that the measure scored it against, which need not be its partner. */
  counterpart?: number;
  score?: number;
}

export interface PictureWire {
  source: number;
  target: number;
  control: boolean;
  /** An `unmatched` wire went or came with its step. */
  status: "same" | "unmatched" | "lost" | "added" | "rewired";
}
