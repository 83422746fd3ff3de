import type { Workflow } from "../workflow/model";
import type { Source } from "./source";

/** One workflow format. Readers throw a `FlowkinError` for what they cannot read at all. */
export interface Format {
  name: string;
  /** The file names that claim this format. */
  fileName?: RegExp;
  /** Text that its files hold and others hardly do. Other files are parsed only if their name claims a format. */
  marker: RegExp;
  /** Its files are XML. Those of the others are JSON or YAML. */
  markup?: boolean;
  /** Text that shows a file of such a name to be something else. */
  otherContent?(text: string): boolean;
  /** Undefined if the content is not of this format. `named` says that the file's name claims it. */
  read(source: Source, named: boolean): Workflow | undefined;
}
