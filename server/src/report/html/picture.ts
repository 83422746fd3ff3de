// What the page's script needs to lay out and fold the two graphs. The texts are in the markup around it.
export interface Picture {
  /** Of both sides. The markup refers to them by position. */
  nodes: PictureNode[];
  wires: PictureWire[];
}

export type SideName = "a" | "b";

export interface PictureNode {
  side: SideName;
  id: string;
  /** A port is a subworkflow's input or output, and is drawn only if it matters. */
  role: "step" | "port" | "subworkflow";
  /** Its row of the alignment, if it is in a layer. */
  row?: number;
  /** The node of the other side that it is joined to. */
  partner?: number;
  /** The partner is not the same step, but one that the measure found to be like it. */
  merelyAlike?: boolean;
  /** The subworkflow that holds it. */
  parent?: number;
  /** There is something to see in it, or in a node that it holds. */
  changed: boolean;
}

export interface PictureWire {
  source: number;
  target: number;
  control: boolean;
  /** An `unmatched` wire went or came with its step. */
  status: "same" | "unmatched" | "lost" | "added" | "rewired";
}
