import { forwardSuccessors, type Entry } from "../workflow/entry";
import { successorLists } from "../workflow/links";
import { graphOfTasks, type Graph } from "./graph-matching/shape";

/** A workflow's source-to-sink paths, counted but not listed: there can be exponentially many. */
export interface PathSet {
  count: number;
  /** In tasks. */
  longest: number;
  successors: number[][];
  sources: number[];
  /** By task: the paths from it to a sink. */
  onward: number[];
  /** By task: at least the sum, over the paths through it, of one over their length. */
  shares: number[];
}

/** Paths with their common beginnings merged. Node 0 is the root and stands for no task; parents come first. */
export interface PathTree {
  tasks: number[];
  parents: number[];
  /** By path. */
  leaves: number[];
  lengths: number[];
  /** By node: 0 for a leaf. */
  lastChildren: number[];
}

/** Counts stop here, so that the product of two is still finite. */
const MAX_COUNT = 1e150;

/** The precedes relation with its loops opened as for layers. Every edge then leads to a task of a higher number. */
export function acyclicTaskGraph(entry: Entry): Graph {
  return graphOfTasks(forwardSuccessors(entry));
}

export function pathSetOf({ kindEnds: [taskCount], links }: Graph): PathSet {
  const successors = successorLists(taskCount, links);
  const filled = (value: number): number[] => new Array<number>(taskCount).fill(value);
  const [inward, onward, fewestBefore, fewestAfter] = [filled(0), filled(0), filled(taskCount), filled(taskCount)];
  const depths = filled(1);
  const sources: number[] = [];
  for (let task = 0; task < taskCount; task++) {
    if (inward[task] === 0) {
      sources.push(task);
      inward[task] = 1;
      fewestBefore[task] = 0;
    }
    for (const next of successors[task]) {
      inward[next] = Math.min(MAX_COUNT, inward[next] + inward[task]);
      depths[next] = Math.max(depths[next], depths[task] + 1);
      fewestBefore[next] = Math.min(fewestBefore[next], fewestBefore[task] + 1);
    }
  }
  for (let task = taskCount - 1; task >= 0; task--) {
    if (successors[task].length === 0) {
      onward[task] = 1;
      fewestAfter[task] = 0;
    }
    for (const next of successors[task]) {
      onward[task] = Math.min(MAX_COUNT, onward[task] + onward[next]);
      fewestAfter[task] = Math.min(fewestAfter[task], fewestAfter[next] + 1);
    }
  }
  return {
    count: sources.reduce((sum, task) => sum + onward[task], 0),
    longest: Math.max(0, ...depths),
    successors,
    sources,
    onward,
    shares: inward.map((count, task) => (count * onward[task]) / (fewestBefore[task] + 1 + fewestAfter[task])),
  };
}

/** All the paths if there are at most `most`, and else that many, evenly spaced in depth-first order. */
export function pathTreeOf({ count, successors, sources, onward }: PathSet, most: number): PathTree {
  const tree: PathTree = { tasks: [-1], parents: [0], leaves: [], lengths: [], lastChildren: [0] };
  const { lastChildren } = tree;
  const taken = Math.min(count, most);
  for (let path = 0; path < taken; path++) {
    let rank = Math.floor(((path + 0.5) * count) / taken);
    let node = 0;
    let length = 0;
    for (let choices = sources; choices.length > 0; choices = successors[tree.tasks[node]], length++) {
      let choice = 0;
      while (choice < choices.length - 1 && rank >= onward[choices[choice]]) rank -= onward[choices[choice++]];
      if (tree.tasks[lastChildren[node]] !== choices[choice]) {
        lastChildren[node] = tree.tasks.push(choices[choice]) - 1;
        tree.parents.push(node);
        lastChildren.push(0);
      }
      node = lastChildren[node];
    }
    tree.leaves.push(node);
    tree.lengths.push(length);
  }
  return tree;
}

export function tasksOfPath({ tasks, parents, leaves }: PathTree, path: number): number[] {
  const backwards: number[] = [];
  for (let node = leaves[path]; node > 0; node = parents[node]) backwards.push(tasks[node]);
  return backwards.reverse();
}
