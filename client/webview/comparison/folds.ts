// What the user has folded and opened.
import type { Picture } from "../../../server/src/lsp/protocol";
import { ancestorsOf, type Folding } from "./scene";

/** Nodes are named by side and id, so that this outlasts an edit of either file. */
export interface Folds {
  foldUnchanged: boolean;
  foldSubworkflows: boolean;
  /** Subworkflows that are folded although the others are not, or the other way round. */
  exceptions: string[];
  /** Nodes that were taken out of a fold. */
  opened: string[];
}

export function nameOf({ nodes }: Picture, node: number): string {
  return `${nodes[node].side} ${nodes[node].id}`;
}

export function foldingOf(picture: Picture, folds: Folds): Folding {
  const [exceptions, opened] = [new Set(folds.exceptions), new Set(folds.opened)];
  const where = (test: (node: number, name: string) => boolean): Set<number> =>
    new Set([...picture.nodes.keys()].filter((node) => test(node, nameOf(picture, node))));
  return {
    unchanged: folds.foldUnchanged,
    subworkflows: where(
      (node, name) => picture.nodes[node].role === "subworkflow" && folds.foldSubworkflows !== exceptions.has(name),
    ),
    opened: where((_, name) => opened.has(name)),
  };
}

/** Folds or opens a subworkflow on both sides. */
export function setFolded(picture: Picture, folds: Folds, subworkflow: number, folded: boolean): void {
  const names = withPartner(picture, subworkflow);
  const others = folds.exceptions.filter((name) => !names.includes(name));
  folds.exceptions = folded === folds.foldSubworkflows ? others : [...others, ...names];
}

/** Takes a node and its partner out of whatever hides them. */
export function uncover(picture: Picture, folds: Folds, node: number): void {
  for (const shown of [node, picture.nodes[node].partner ?? node]) {
    for (const outer of ancestorsOf(picture, shown)) setFolded(picture, folds, outer, false);
  }
  folds.opened.push(...withPartner(picture, node));
}

function withPartner(picture: Picture, node: number): string[] {
  return [node, picture.nodes[node].partner ?? node].map((either) => nameOf(picture, either));
}
