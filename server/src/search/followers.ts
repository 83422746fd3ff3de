import type { Collection } from "../similarity/collection";
import { sourceOf, targetOf } from "../workflow/links";
import { compareTexts } from "../workflow/words";
import { inChunks, type Work } from "../workflow/work";
import { listAt, nameTable } from "./names";
import { taskLinks } from "./steps";

export interface Followers {
  /** How many files use the operation. */
  workflows: number;
  /** The most frequent first, with the number of files in which it comes next. */
  followers: { operation: string; workflows: number }[];
}

/**
 * The operations that most often come right after this one. A file counts once, however often it has a pair. A step
 * whose operation is generic, such as a script, goes by its label on both sides.
 */
export function* followers(operation: string, collection: Collection, top: number): Work<Followers> {
  const { numberOf, holders, ofEntry } = yield* nameTable(collection, "tools");
  const wanted = numberOf(operation);
  const users = listAt(holders, wanted);
  const tallies = new Map<number, { operation: string; workflows: number; lastUser: number }>();
  let workflows = 0;

  const tallyIn = (user: number): void => {
    const entry = collection.entries[user];
    const first = ofEntry.starts[user];
    for (const packed of taskLinks(entry)) {
      const source = sourceOf(packed);
      const target = targetOf(packed);
      if (source >= entry.taskCount || ofEntry.items[first + source] !== wanted) continue;
      if (target >= entry.taskCount || target === source) continue;
      const spelling = entry.tools[target];
      let tally = tallies.get(ofEntry.items[first + target]);
      if (!tally)
        tallies.set(ofEntry.items[first + target], (tally = { operation: spelling, workflows: 0, lastUser: -1 }));
      if (tally.lastUser !== user) tally.workflows++;
      tally.lastUser = user;
      // Of several spellings, one that does not depend on the order of the files.
      if (spelling !== tally.operation && spelling < tally.operation) tally.operation = spelling;
    }
  };
  yield* inChunks(users.length, 2048, (from, to) => {
    for (let place = from; place < to; place++) {
      if (place > 0 && users[place] === users[place - 1]) continue;
      workflows++;
      tallyIn(users[place]);
    }
  });

  const ranked = [...tallies.values()].sort(
    (a, b) => b.workflows - a.workflows || compareTexts(a.operation, b.operation),
  );
  return { workflows, followers: ranked.slice(0, top).map(({ lastUser, ...follower }) => follower) };
}
