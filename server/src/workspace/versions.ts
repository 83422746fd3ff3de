import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodeText, MAX_FILE_BYTES, readWorkflow } from "../formats/read";
import { FlowkinError } from "../workflow/model";
import { causeOf } from "./disk";
import { fileAtRevision, textsAt } from "./git";
import type { OpenedFile } from "./opened";

/** The workflow as a revision has it, and with it the files that it refers to. */
export async function workflowAtRevision(path: string, revision: string): Promise<OpenedFile> {
  const { root, commit, path: formerPath, text } = await fileAtRevision(path, revision);
  const referred = new Map<string, string | undefined>();
  // Readers cannot wait, so each reading only finds out which files the next one needs.
  for (;;) {
    const wanted = new Set<string>();
    const readFile = (file: string): string | undefined => {
      if (!referred.has(file)) wanted.add(file);
      return referred.get(file);
    };
    const reading = readWorkflow(formerPath, text, { detailed: true, readFile });
    if (wanted.size > 0) {
      const texts = await textsAt(root, commit, [...wanted]);
      [...wanted].forEach((file, index) => referred.set(file, texts[index]));
    } else if (reading?.workflow) {
      return {
        path,
        text,
        format: reading.format,
        workflow: reading.workflow,
        problems: reading.problems,
        stale: false,
      };
    } else {
      const error = reading?.problems.find(({ severity }) => severity === "error");
      const cause = error ? `:${error.line}:${error.column}: ${error.message}` : ": This is not a workflow.";
      throw new FlowkinError(`${path} @ ${revision}${cause}`);
    }
  }
}

/** The text of a temporary file or a pipe. One byte past the limit is enough for a reader to refuse it. */
export async function streamedText(path: string): Promise<string> {
  try {
    return decodeText(await buffer(createReadStream(path, { end: MAX_FILE_BYTES })));
  } catch (error) {
    throw new FlowkinError(`${path}: The file cannot be read: ${causeOf(error)}.`);
  }
}
