import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { MAX_FILE_BYTES } from "../formats/read";
import { FlowkinError } from "../workflow/model";

/** Only a damaged repository, or a pipe in place of one of its files, takes this long. */
const TIMEOUT_MS = 30_000;
/** A file just past the limit is then refused by its reader, like one on the disk. */
const MAX_OUTPUT_BYTES = 2 * MAX_FILE_BYTES;

/** A repository's configuration can name programs. Reading its index would start the first of these. */
const SAFE_OPTIONS = ["-c", "core.fsmonitor=false", "--no-pager", "--literal-pathspecs"];
const SAFE_ENVIRONMENT = {
  // A partial clone fetches what it lacks. Older versions of git know only the second way to stop that.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  GIT_OPTIONAL_LOCKS: "0",
  // Hooks and diff drivers are given these, and the file may be in another repository.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
};

/** What a git command prints. Undefined if it only answers no, by exit code 1. */
export function git(folder: string, command: string[], input = ""): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      ["-C", folder, ...SAFE_OPTIONS, ...command],
      {
        // Windows looks for a program in the current folder first, so that must not be the repository.
        cwd: dirname(process.execPath),
        env: { ...process.env, ...SAFE_ENVIRONMENT },
        encoding: "buffer",
        maxBuffer: MAX_OUTPUT_BYTES,
        timeout: TIMEOUT_MS,
      },
      (error, output, messages) => {
        if (!error || error.code === 1) resolve(error ? undefined : output);
        else reject(new FlowkinError(`${folder}: ${causeOf(error, messages.toString())}`));
      },
    );
    // Git's exit code says why it stopped reading.
    child.stdin?.on("error", () => {}).end(input);
  });
}

function causeOf(error: { code?: string | number | null; killed?: boolean }, messages: string): string {
  if (error.code === "ENOENT") return "Git is not installed, or is not on the PATH.";
  if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return "What git holds is past the limit on a file's size.";
  if (error.killed) return `Git gave no answer in ${TIMEOUT_MS / 1000} seconds.`;
  if (messages.includes("promisor")) return "This partial clone lacks that version, and Flowkin never fetches.";
  return `Git says: ${(/^fatal: (.*)/m.exec(messages)?.[1] ?? messages).trim()}`;
}
