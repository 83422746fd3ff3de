import { sameness } from "../diff/sameness";
import { RELATION_OF_SAMENESS, type Relation } from "../search/relation";
import { namedWorkflow, type NamedWorkflow } from "../search/steps";
import { whyLine } from "../search/why";
import type { Collection } from "../similarity/collection";
import { contains } from "../similarity/contains";
import type { Part, Score } from "../similarity/measure";
import { explainPair } from "../similarity/measures";
import type { MeasureOptions } from "../similarity/options";
import type { Entry } from "../workflow/entry";
import { FlowkinError, type Workflow } from "../workflow/model";
import type { Work } from "../workflow/work";
import type { Workspace } from "../workspace/workspace";
import { openSource, type Source } from "./sources";

export interface Hit extends NamedWorkflow, Score {}

export interface ExplainedHit extends Hit {
  /** In a line, such as "shares bowtie2 > macs2; adds 2 steps". */
  why: string;
  relation?: Relation;
  parts: Part[];
  /** `a` is the query's step. */
  matches: { a: StepName; b: StepName; score: number }[];
}

export interface StepName {
  id: string;
  label: string;
}

/** An entry, and where to read the rest of its workflow. */
export interface Located {
  entry: Entry;
  source: Source;
}

export function hitOf({ entry, score, proven }: Score & { entry: Entry }): Hit {
  return { ...namedWorkflow(entry), score, proven };
}

export function* explained(
  workspace: Workspace,
  snapshot: Collection,
  query: Located,
  entry: Entry,
  options: MeasureOptions,
): Work<ExplainedHit> {
  const explanation = yield* explainPair(query.entry, entry, options, snapshot);
  const pairs = explanation.mapping ?? explanation.alignment.rows.flatMap((row) => row.pairs);
  const nameIn = ({ ids, labels }: Entry, id: string): StepName => ({ id, label: labels[ids.indexOf(id)] });
  return {
    ...hitOf({ entry, ...explanation }),
    why: yield* whyLine(query.entry, entry, explanation, snapshot),
    relation: yield* relationOf(workspace, query, entry),
    parts: explanation.parts,
    matches: pairs.map(({ a, b, score }) => ({ a: nameIn(query.entry, a), b: nameIn(entry, b), score })),
  };
}

/** How the hit stands to the query. The index knows no parameters, so files with the same steps are read again. */
export function* relationOf(workspace: Workspace, query: Located, hit: Entry): Work<Relation | undefined> {
  if (!query.source.steps && haveSameOperations(query.entry, hit)) {
    const a = workflowAt(workspace, query.source);
    yield;
    const b = workflowAt(workspace, hit);
    const relation = a && b && RELATION_OF_SAMENESS[yield* sameness(a, b)];
    if (relation) return relation;
  }
  const holdsQuery = yield* contains(query.entry, hit);
  if (query.source.steps) return holdsQuery ? "contains" : undefined;
  // Each contains the other where labels and wiring agree, but not ports or operations.
  if (holdsQuery === (yield* contains(hit, query.entry))) return undefined;
  return holdsQuery ? "contains" : "contained-in";
}

/** Undefined if the file has changed since it was indexed, and no longer has the workflow. */
export function workflowAt(workspace: Workspace, source: Source): Workflow | undefined {
  try {
    return openSource(workspace, source).workflow;
  } catch (error) {
    if (error instanceof FlowkinError) return undefined;
    throw error;
  }
}

function haveSameOperations(a: Entry, b: Entry): boolean {
  if (a.taskCount !== b.taskCount) return false;
  const [ofA, ofB] = [a, b].map(({ operations, taskCount }) => operations.slice(0, taskCount).sort());
  return ofA.every((operation, task) => operation === ofB[task]);
}
