import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import type { Entry } from "../workflow/entry";
import { compareTexts, normalised, wordsOf } from "../workflow/words";
import type { Work } from "../workflow/work";
import type { MapLink } from "./map-layout";
import { shortened } from "./steps";

export interface Cluster {
  name: string;
  /** Positions in the list of entries. */
  members: number[];
}

/** The communities of the linked entries, largest first, and then one cluster of all that have no link. */
export function* clustersOf(entries: readonly Entry[], links: MapLink[]): Work<Cluster[]> {
  const graph = new UndirectedGraph();
  for (const { a, b, score } of links) graph.mergeEdge(a, b, { weight: score ** 2 });
  const communities = louvain(graph, { randomWalk: false });
  const groups = new Map<number, number[]>();
  const alone: number[] = [];
  entries.forEach((_, member) => {
    if (!graph.hasNode(member)) alone.push(member);
    else if (!groups.get(communities[member])?.push(member)) groups.set(communities[member], [member]);
  });

  const terms: Term[][] = [];
  for (const entry of entries) {
    terms.push(termsOf(entry));
    yield;
  }
  const everywhere = tally(terms);
  const clusters = [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .map((members) => ({
      name: nameOf(
        members.map((member) => terms[member]),
        everywhere,
      ),
      members,
    }));
  return alone.length > 0 ? [...clusters, { name: "no close relative", members: alone }] : clusters;
}

interface Term {
  text: string;
  weight: number;
}

/** A word of a title or a tag names a topic better than a tool does. */
const TOOL_WEIGHT = 0.4;
const TERMS_IN_NAME = 3;
/** Longer names run into each other on the map. */
const LONGEST_NAME = 28;

function termsOf(entry: Entry): Term[] {
  const weights = new Map<string, number>();
  for (let task = 0; task < entry.taskCount; task++) {
    weights.set(normalised(entry.tools[task]), TOOL_WEIGHT / (entry.plumbing.includes(task) ? 4 : 1));
  }
  for (const word of wordsOf([entry.title, ...entry.tags].join(" "))) if (/\p{L}{2}/u.test(word)) weights.set(word, 1);
  return [...weights].map(([text, weight]) => ({ text, weight }));
}

function tally(termLists: Term[][]): Map<string, { count: number; weight: number }> {
  const tallies = new Map<string, { count: number; weight: number }>();
  for (const { text, weight } of termLists.flat()) {
    const earlier = tallies.get(text) ?? { count: 0, weight: 0 };
    tallies.set(text, { count: earlier.count + 1, weight: earlier.weight + weight });
  }
  return tallies;
}

/** The terms that most members have, and few others. */
function nameOf(members: Term[][], everywhere: Map<string, { count: number }>): string {
  const ranked = [...tally(members)]
    .map(([text, { count, weight }]) => ({
      text,
      value: weight * (count / (everywhere.get(text)?.count ?? 1)) ** 0.5 * (count > 1 ? 1 : 0.1),
    }))
    .sort((a, b) => b.value - a.value || compareTexts(a.text, b.text));
  const chosen: string[] = [];
  for (const { text, value } of ranked) {
    if (chosen.length === TERMS_IN_NAME || value < ranked[0].value / 3) break;
    if (chosen.length > 0 && [...chosen, text].join(", ").length > LONGEST_NAME) continue;
    if (!chosen.some((other) => other.includes(text) || text.includes(other))) chosen.push(text);
  }
  return shortened(chosen.join(", "), LONGEST_NAME);
}
