/** Four times the largest real file. A file is read whole, and its parsed form takes several times its size. */
export const MAX_FILE_BYTES = 32_000_000;

/** The largest real YAML workflow is under 1 MB, and YAML parses many times slower than JSON. */
export const MAX_YAML_CHARACTERS = 8_000_000;

/** Of brackets, indentation or elements. Room for the deepest subworkflows, and far from the end of the stack. */
export const MAX_NESTING = 200;

/** With aliases expanded. A few hundred bytes of YAML can stand for billions of values. */
export const MAX_YAML_VALUES = 1_000_000;

/** Lines inside brackets or quotes that are indented less than YAML allows. Each costs one more parse. */
export const MAX_PADDED_LINES = 200;

/** Several times the steps of the largest real workflow. Together they may have `MAX_FILE_BYTES`. */
export const MAX_REFERENCED_FILES = 2_000;

/** Summed over the definitions of subworkflows, which are all read before their user can be measured. */
export const MAX_INLINED_PARTS = 500_000;

/** More would bury the first, and each costs a count of lines. */
export const MAX_WARNINGS = 100;

/** A larger file whose name claims nothing is read only if its first `HEAD_BYTES` could start a workflow. */
export const LARGE_FILE_BYTES = 1_000_000;
export const HEAD_BYTES = 65_536;
