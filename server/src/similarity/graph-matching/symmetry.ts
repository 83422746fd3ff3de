import { kindOf, sourceOf, targetOf } from "../../workflow/links";
import { Numbering } from "../numbering";
import type { Problem } from "./problem";
import { kindOfNode, SLOTS, type Shape } from "./shape";

/** On each side, for each node or edge, all the members of its class. */
export interface Classes {
  query: number[][];
  candidate: number[][];
}

/**
 * Edges whose ends have the same names and wiring for two steps around. Only speed rests on these classes, so hashes
 * will do.
 */
export function alikeEdges(problem: Problem): Classes {
  return bothSides(problem, (shape, names) => {
    const colours = refined(shape, refined(shape, names));
    return classesOf(
      shape.links.map((link) => {
        const sort = (kindOf(link) === "control" ? 1 : 0) + (sourceOf(link) === targetOf(link) ? 2 : 0);
        const kinds = kindOfNode(shape, sourceOf(link)) * 4 + kindOfNode(shape, targetOf(link));
        // Edges of one class do lie in the same slots, whatever the hashes.
        return mixed(colours[sourceOf(link)], colours[targetOf(link)]) * 64 + kinds * 4 + sort;
      }),
    );
  });
}

/** Nodes with the same name and the very same neighbours. Swapping two changes no mapping's value. */
export function twinsOf(problem: Problem): Classes {
  return bothSides(problem, ({ slotStarts, farNodes }, names) =>
    classesOf(
      names.map((name, node) => {
        const starts = slotStarts.slice(node * SLOTS, (node + 1) * SLOTS + 1);
        return `${name} ${starts.map((start) => start - starts[0])} ${farNodes.slice(starts[0], starts[SLOTS])}`;
      }),
    ),
  );
}

/** Names here include the kind. Query nodes have the same name if they have the same row. */
function bothSides(problem: Problem, of: (shape: Shape, names: number[]) => number[][]): Classes {
  const classes = (side: keyof Classes, numbers: number[]): number[][] => {
    const shape = problem[side];
    const names = numbers.map((number, node) => number * shape.kindEnds.length + kindOfNode(shape, node));
    return of(shape, names);
  };
  return {
    query: classes("query", numbered(problem.rows)),
    candidate: classes("candidate", Array.from(problem.names)),
  };
}

function refined({ links }: Shape, colours: number[]): number[] {
  const next = colours.map((colour) => mixed(colour, 4));
  for (const link of links) {
    const [source, target] = [sourceOf(link), targetOf(link)];
    const kind = kindOf(link) === "control" ? 2 : 0;
    next[source] = (next[source] + mixed(colours[target], kind)) | 0;
    next[target] = (next[target] + mixed(colours[source], kind + 1)) | 0;
  }
  return next;
}

function mixed(a: number, b: number): number {
  const product = Math.imul(Math.imul(a + 1, 0x9e3779b1) ^ b, 0x85ebca6b);
  return (product ^ (product >>> 15)) >> 2;
}

function numbered<Key>(keys: readonly Key[]): number[] {
  const numbering = new Numbering<Key>();
  return keys.map((key) => numbering.add(key));
}

function classesOf<Key>(keys: Key[]): number[][] {
  const classes: number[][] = [];
  return numbered(keys).map((number, member) => {
    (classes[number] ??= []).push(member);
    return classes[number];
  });
}
