import { LRUCache } from "lru-cache";
import { FlowkinError, type Problem, type Workflow } from "../workflow/model";
import type { SourceReading, Sources } from "./sources";

export interface OpenedFile {
  /** As the index spells it, so that a file is recognised under any of its names. */
  path: string;
  /** What the workflow's spans refer to. If `stale`, that is not the buffer's current text. */
  text: string;
  format: string;
  workflow: Workflow;
  /** Of the current text. */
  problems: Problem[];
  /** The buffer is half typed, and this is its last good reading. */
  stale: boolean;
}

/** Enough for a query and its hits. A detailed reading takes a few times the memory of its text. */
const MAX_KEPT_FILES = 64;
const MAX_KEPT_CHARACTERS = 24_000_000;

/** Detailed readings. The latest are kept, so that a file that has not changed gives the same object again. */
export class OpenedFiles {
  private readonly kept = new LRUCache<string, { reading: SourceReading; file?: OpenedFile }>({
    max: MAX_KEPT_FILES,
    maxSize: MAX_KEPT_CHARACTERS,
    sizeCalculation: ({ reading }) => reading.text.length + 1,
  });

  constructor(private readonly sources: Sources) {}

  open(path: string, ownName: string, given?: string): OpenedFile {
    const key = given === undefined ? path : `${path}\0${given.length}`;
    let kept = this.kept.get(key);
    const unchanged =
      given === undefined ? kept?.reading.stamp === this.sources.stampOf(ownName) : kept?.reading.text === given;
    if (!kept || !unchanged || !this.sources.areCurrent(path, kept.reading.dependencies)) {
      const reading = this.sources.read(path, ownName, true, given);
      const { text, format, workflow, problems, stale } = reading;
      kept = { reading, file: workflow && format ? { path, text, format, workflow, problems, stale } : undefined };
      this.kept.set(key, kept);
    }
    if (kept.file) return kept.file;
    const { refusal = "This is not a workflow in any format that Flowkin reads.", problems } = kept.reading;
    const error = kept.reading.refusal ? undefined : problems.find(({ severity }) => severity === "error");
    throw new FlowkinError(error ? `${path}:${error.line}:${error.column}: ${error.message}` : `${path}: ${refusal}`);
  }
}
