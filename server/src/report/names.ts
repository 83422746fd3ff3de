import { groupBy } from "../diff/graph";
import type { ComparedNode, ComparedWorkflow } from "../diff/model";

/** Our own words, and between them the workflow's, which each output sets apart and escapes in its own way. */
export type Phrase = (string | { quoted: string })[];

export function nodeOf(side: ComparedWorkflow, id: string): ComparedNode {
  return directoryOf(side).nodes.get(id) as ComparedNode;
}

/** A step as its users know it. */
export function shownName({ displayName, label }: ComparedNode): string {
  return displayName ?? label;
}

/** The name, and if other steps have it too, as much of the id as tells them apart. */
export function namePhrase(side: ComparedWorkflow, id: string): Phrase {
  const name = shownName(nodeOf(side, id));
  const { namesakes, endings } = directoryOf(side);
  if (namesakes.get(name)?.length === 1) return [{ quoted: name }];
  if (/^[\d/]+$/.test(id)) return [{ quoted: name }, ` (step ${id})`];
  const ending = endingsOf(id).find((end) => endings.get(`${name}\0${end}`)?.length === 1) ?? id;
  return ending.endsWith(name) ? [{ quoted: ending }] : [{ quoted: name }, " (", { quoted: ending }, ")"];
}

/** With the subworkflow that holds the step. */
export function placePhrase(side: ComparedWorkflow, id: string): Phrase {
  const phrase = namePhrase(side, id);
  const { parent } = nodeOf(side, id);
  if (parent === undefined) return phrase;
  const { label } = nodeOf(side, parent);
  const isSaid = phrase.some((part) => typeof part !== "string" && part.quoted.includes(`${label}/`));
  return isSaid ? phrase : [...phrase, " in ", { quoted: label }];
}

interface Directory {
  nodes: Map<string, ComparedNode>;
  namesakes: Map<string, ComparedNode[]>;
  /** By a name and an ending of an id, with an item for each step that has both. */
  endings: Map<string, string[]>;
}
const directories = new WeakMap<ComparedWorkflow, Directory>();

function directoryOf(side: ComparedWorkflow): Directory {
  let directory = directories.get(side);
  if (!directory) {
    const all = [...side.nodes, ...side.subworkflows];
    const endings = all.flatMap((node) => endingsOf(node.id).map((end) => `${shownName(node)}\0${end}`));
    directory = {
      nodes: new Map(all.map((node) => [node.id, node])),
      namesakes: groupBy(all, shownName),
      endings: groupBy(endings, (key) => key),
    };
    directories.set(side, directory);
  }
  return directory;
}

/** For `a/b/c`: `c`, `b/c` and `a/b/c`. */
function endingsOf(id: string): string[] {
  return id.split("/").map((_, count, parts) => parts.slice(-count - 1).join("/"));
}
