// What the extension and the server agree on beyond standard LSP. This file imports types only, so that it brings no
// server code into the extension's bundle.
import type { Location, Range } from "vscode-languageserver";
import type { MapLink, MapPoint, SimilarityMap } from "../search/map";
import type { SearchOptions } from "../search/options";
import type { Part } from "../similarity/measure";

/** The data within the HTML of a comparison. */
export type { Picture, PictureWire, SideName } from "../report/html/picture";

/**
 * Each can be cancelled. What the user can put right fails with the code `RequestFailed` and a message that is fit to
 * show. All texts are plain, not Markdown or HTML, unless their name says so.
 */
export interface Requests {
  "flowkin/findSimilar": { params: SimilarParams; result: SimilarResult };
  /** By keywords and tools, by a chain of steps with gaps allowed, or by both. Without `top`, all hits. */
  "flowkin/find": { params: { words?: string; chain?: string[]; top?: number }; result: FindResult };
  "flowkin/duplicates": { params: { minScore?: number } & WithOptions; result: DuplicatesResult };
  "flowkin/subworkflows": { params: NoParams; result: SubworkflowsResult };
  "flowkin/map": { params: WithOptions; result: MapResult };

  "flowkin/compare": { params: Pair; result: CompareResult };
  /** `html` is a self-contained page. */
  "flowkin/exportComparison": { params: Pair & { format: "markdown" | "html" | "text" | "json" }; result: string };
  /** The commits that changed a file, newest first. */
  "flowkin/revisions": { params: { uri: string }; result: Revision[] };
  "flowkin/revisionText": { params: { uri: string; revision: string }; result: string };

  /** Where a step is named, or without `step` the workflow or subworkflow. A step can be in a file that is referred to. */
  "flowkin/locate": { params: { workflow: WorkflowReference; step?: string }; result: Location };
  /** Null if the document is no workflow. A broken workflow is described too. */
  "flowkin/describe": { params: { uri: string }; result: WorkflowSummary | null };
  /** The indexed files whose title or path has every word of `filter`, for a picker. */
  "flowkin/workflows": { params: { filter?: string; top?: number }; result: WorkflowSummary[] };
  "flowkin/skipped": { params: NoParams; result: SkippedFile[] };
  /** With `settled`, answers once every change that the server was told of is in the index. */
  "flowkin/status": { params: { settled?: boolean }; result: Status };
  /** Reads every file again, whatever the cache says, and answers when that is done. */
  "flowkin/reindex": { params: NoParams; result: Status };
}

/** From the server. */
export interface Notifications {
  "flowkin/statusChanged": Status;
}

export type Method = keyof Requests;
export type ParamsOf<Name extends Method> = Requests[Name]["params"];
export type ResultOf<Name extends Method> = Requests[Name]["result"];

/** The extension's commands that hovers and lenses lead to. They are all that a hover needs to be trusted with. */
export const CLIENT_COMMANDS = {
  /** Takes a `WorkflowReference`. */
  findSimilar: "flowkin.showSimilar",
  /** Takes two: the workflow in the editor, and the other. */
  compare: "flowkin.showComparison",
  /** Takes a `WorkflowReference`, and perhaps the id of a step. */
  reveal: "flowkin.reveal",
} as const;

export interface InitializationOptions {
  /** The client has `CLIENT_COMMANDS`. Without them, links lead to files. */
  clientCommands?: boolean;
  /** For a client that does not answer `workspace/configuration`. */
  settings?: Partial<Settings>;
}

/** The section `flowkin`. The server asks for it, and for `files.exclude`, at the start and on `didChangeConfiguration`. */
export interface Settings extends Omit<SearchOptions, "scan"> {
  /** Folders outside the workspace to search too. `~` is the home folder; a relative one starts at the first folder. */
  libraries: string[];
  /** Globs, relative to each folder. */
  exclude: string[];
  /** The least score of a near-copy. */
  minScore: number;
  codeLens: boolean;
  cache: boolean;
}

/** Names a workflow. An open document is read from its buffer, whatever its scheme. */
export interface WorkflowReference {
  uri: string;
  /** The id of the step that uses an embedded subworkflow. */
  subworkflow?: string;
  /** The file as git has it at this revision. */
  revision?: string;
  /** Stands in for the content, for a document that the server does not have, such as a `git:` one. */
  text?: string;
  /** For display, instead of the file's name. */
  name?: string;
}

export interface WorkflowSummary {
  uri: string;
  subworkflow?: string;
  /** The file's name, if the workflow has no title. */
  title: string;
  format: string;
  /** Relative to its folder, and led by that folder's name if it is a library or one of several. */
  file: string;
  /** The name of the library that it comes from. */
  library?: string;
}

export interface Scored {
  score: number;
  /** The score as people are to see it: "100%" only for what is identical. */
  scoreText: string;
  /** False if a work limit was reached, which must be shown with the score. */
  proven: boolean;
  /** In words, such as "identical" or "contains". */
  relation?: string;
}

export interface Step {
  id: string;
  label: string;
}

export interface SimilarParams extends WithOptions {
  query: WorkflowReference;
  /** Searches by the steps that these ranges touch. */
  selection?: Range[];
  /** Searches by these steps, as an earlier result named them. */
  steps?: string[];
}

export interface SimilarResult extends FromIndex {
  query: WorkflowSummary;
  /** The steps that were searched by, if not all. */
  steps?: Step[];
  measure: string;
  hits: SimilarHit[];
  /** The query is half typed, and its last good reading was used. */
  stale: boolean;
  /** False if a work limit left any candidate's score open, so that the true ranking may differ. */
  proven: boolean;
  candidates: number;
  ms: number;
}

export interface SimilarHit extends WorkflowSummary, Scored {
  why: string;
  parts: Part[];
  /** `a` is the query's step. */
  matches: { a: Step; b: Step; score: number; scoreText: string }[];
  /** The hit is half typed, and its last good reading was used. */
  stale: boolean;
}

export interface FindResult extends FromIndex {
  hits: (WorkflowSummary & { steps: Step[] })[];
}

export interface DuplicatesResult extends FromIndex {
  minScore: number;
  /** A member's score and relation are those to its nearest other member, whose `file` is `nearest`. */
  groups: { members: (WorkflowSummary & Scored & { nearest: string })[] }[];
  /** False if a work limit left a pair's score open, so that a near-copy may be missing. */
  proven: boolean;
}

export interface SubworkflowsResult extends FromIndex {
  /** Each is used more than once. More than one variant means that its copies have drifted apart. */
  subworkflows: { title: string; variants: { uses: SubworkflowUse[] }[] }[];
}

export interface SubworkflowUse extends WorkflowSummary {
  /** The title of the workflow that uses it. */
  usedBy: string;
}

export interface MapResult extends FromIndex, Omit<SimilarityMap, "points" | "links"> {
  links: (MapLink & { scoreText: string })[];
  points: (WorkflowSummary & Pick<MapPoint, "x" | "y" | "cluster" | "copies">)[];
}

export interface Pair extends WithOptions {
  a: WorkflowReference;
  b: WorkflowReference;
}

export interface CompareResult extends Scored {
  /** The comparison as a fragment of HTML. */
  html: string;
  names: { a: string; b: string };
  changes: number;
  /** A side is half typed, and its last good reading was used. */
  stale: boolean;
}

export interface Revision {
  revision: string;
  subject: string;
  author: string;
  /** ISO 8601. */
  date: string;
}

/** A workflow file, or a folder, that could not be read. */
export interface SkippedFile extends Location {
  file: string;
  message: string;
}

export interface Status {
  /** Files are still being found or read, so results are partial. */
  indexing: boolean;
  done: number;
  total: number;
  workflows: number;
  skipped: number;
  /** Workspace folders and libraries. */
  folders: number;
  /** Grows whenever answers may have changed: after edits, changes on disk and changes of settings. */
  version: number;
  /** Grows when new settings have taken effect, which makes the requests under way obsolete. */
  settingsVersion: number;
}

interface FromIndex {
  /** Given during indexing. */
  partial: boolean;
}

interface WithOptions {
  /** Over the settings. */
  options?: Partial<SearchOptions>;
}

type NoParams = Record<string, never>;
