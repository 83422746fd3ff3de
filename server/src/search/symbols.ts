import { basename } from "node:path";
import type { Collection } from "../similarity/collection";
import { normalised } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import { bestEntries } from "./best";
import type { Found } from "./find";
import { listAt, nameTable } from "./names";
import { namedWorkflow, rateSteps, stepOf, type NamedWorkflow, type Step } from "./steps";

/** A workflow, or one of its steps. */
export interface WorkflowSymbol extends NamedWorkflow {
  step?: Step;
}

/** The first files by path that use a tool, with the steps that do. A script goes by its label. */
export function* usages(tool: string, collection: Collection, top: number): Work<Found[]> {
  const { numberOf, holders, ofEntry } = yield* nameTable(collection, "tools");
  const wanted = numberOf(tool);
  const users = new Float64Array(collection.entries.length);
  for (const user of listAt(holders, wanted)) users[user] = 1;
  return (yield* bestEntries(collection, users, top)).map(({ entry, candidate }) => ({
    ...namedWorkflow(entry),
    steps: [...listAt(ofEntry, candidate)].flatMap((number, task) => (number === wanted ? stepOf(entry, task) : [])),
  }));
}

/** The workflows and steps whose name holds every word of the text: workflows first, and then the closest names. */
export function* symbols(text: string, collection: Collection, top: number): Work<WorkflowSymbol[]> {
  const terms = normalised(text).split(/\s+/);
  const closeness = (name: string): number => (terms.every((term) => name.includes(term)) ? 1 / (1 + name.length) : 0);

  const names = yield* workflowNames(collection);
  const ofWorkflows = new Float64Array(names.length);
  yield* inChunks(names.length, 32_768, (from, to) => {
    for (let candidate = from; candidate < to; candidate++) ofWorkflows[candidate] = closeness(names[candidate]);
  });
  const workflows = (yield* bestEntries(collection, ofWorkflows, top)).map(({ entry }) => namedWorkflow(entry));

  const { best, ofTasks } = yield* rateSteps(collection, closeness);
  const steps = (yield* bestEntries(collection, best, top))
    .flatMap(({ entry, candidate }) =>
      ofTasks(candidate).flatMap((value, task) => (value > 0 ? { entry, task, value } : [])),
    )
    .sort((a, b) => b.value - a.value)
    // Neither sort crowds out the other.
    .slice(0, Math.max(top - workflows.length, Math.floor(top / 2)))
    .map(({ entry, task }) => ({ ...namedWorkflow(entry), step: stepOf(entry, task) }));
  return [...workflows.slice(0, top - steps.length), ...steps];
}

/** As people see them: the file's name stands in for a missing title. */
function workflowNames(collection: Collection): Work<string[]> {
  const { entries } = collection;
  return collection.derived("workflow names", function* () {
    const names: string[] = [];
    yield* inChunks(entries.length, 4096, (from, to) => {
      for (const { title, subworkflow, path } of entries.slice(from, to)) {
        names.push(normalised(title || (subworkflow ?? basename(path))));
      }
    });
    return names;
  });
}
