import { nameTable } from "../search/names";
import { searchOptions } from "../search/options";
import { prepareSearch } from "../search/search";
import type { Collection } from "../similarity/collection";
import { FlowkinError } from "../workflow/model";
import type { Work } from "../workflow/work";
import type { ServerSettings } from "./settings";

/** Builds the tables behind hovers, lenses and the panel ahead of the request. */
export function* prepareAnswers(snapshot: Collection, settings: ServerSettings): Work<void> {
  yield* nameTable(snapshot, "labels");
  yield* nameTable(snapshot, "tools");
  try {
    yield* prepareSearch(snapshot, searchOptions(settings.search));
  } catch (error) {
    // A mistake in the settings, which the request will report.
    if (!(error instanceof FlowkinError)) throw error;
  }
}
