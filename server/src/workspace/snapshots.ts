import { Collection } from "../similarity/collection";
import type { Work } from "../workflow/work";
import type { Records } from "./records";

/** Builds the tables that answers will need. */
export type Prepare = (collection: Collection) => Work<void>;

/** Each snapshot has its tables built anew, so during indexing one serves until the index is this many times as large. */
const GROWTH = 2;

/** Hands out as few collections as it can. */
export class Snapshots {
  /** How many `keepUp` has made. */
  renewals = 0;
  private latest?: Snapshot;
  private collection = new Collection([]);
  /** Someone has asked during this indexing, and will probably ask again. */
  private wanted = false;

  of(records: Records, indexing: boolean): Collection {
    const current = this.latest?.records === records && this.latest.version === records.entriesVersion;
    if (!current && !(indexing && this.wanted && this.latest && this.collection.entries.length > 0))
      this.adopt(this.take(records));
    this.wanted = indexing;
    return this.collection;
  }

  /** For a change that must show at once, even during indexing. */
  outdate(): void {
    this.latest = undefined;
  }

  /** Runs indexing. While answers are wanted, it prepares each snapshot before handing it out, so that none has to wait. */
  *keepUp(indexing: Work<void>, recordsNow: () => Records, prepare?: Prepare): Work<void> {
    for (let done = false; !done;) {
      done = indexing.next().done === true;
      yield;
      const [records, former] = [recordsNow(), this.latest];
      if (!this.wanted || !(done || records.size > (former?.files ?? 0) * GROWTH)) continue;
      const next = this.take(records);
      if (prepare) yield* prepare(next.collection);
      // Unless an edit has brought a newer one meanwhile.
      if (this.latest === former) this.adopt(next);
      this.renewals++;
    }
    this.wanted = false;
  }

  private take(records: Records): Snapshot {
    const [entries, old] = [records.entries(), this.collection.entries];
    const same = entries.length === old.length && entries.every((entry, index) => entry === old[index]);
    const collection = same ? this.collection : new Collection(entries);
    return { collection, records, version: records.entriesVersion, files: records.size };
  }

  private adopt(snapshot: Snapshot): void {
    this.latest = snapshot;
    this.collection = snapshot.collection;
  }
}

interface Snapshot {
  collection: Collection;
  records: Records;
  version: number;
  files: number;
}
