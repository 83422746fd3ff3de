import { CsvError, parse } from "csv-parse/sync";
import { FlowkinError } from "../workflow/model";
import { normalised } from "../workflow/words";

export interface Table<Column extends string> {
  columns: Column[];
  rows: Row<Column>[];
}

export interface Row<Column extends string> {
  /** From 1. */
  line: number;
  /** Trimmed, and empty for a column that the table lacks. */
  cells: Record<Column, string>;
}

/** A fault in a table. The caller knows the file's name. */
export class TableError extends FlowkinError {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** Spreadsheets choose among these by their locale. */
const DELIMITERS = [",", ";", "\t", "|"];

/**
 * Reads the rows below the first line that names all the columns of one of the `layouts`. That line also tells the
 * delimiter. Titles above it, other columns, empty rows, comments and repeats of it are passed over.
 */
export function readTable<Column extends string>(text: string, layouts: Column[][]): Table<Column> {
  const known = [...new Set(layouts.flat())];
  const lines = text.split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map((name) => normalised(name.replace(/["#]/g, "")));
      if (!layouts.some((layout) => layout.every((column) => names.includes(column)))) continue;
      const [header, ...records] = recordsOf(lines.slice(index).join("\n"), delimiter, index);
      return tableOf(header, records, known);
    }
  }
  const expected = layouts.map((layout) => `"${layout.join()}"`).join(" or ");
  const cause = text.startsWith("PK")
    ? "This is a workbook or an archive. Save it as CSV."
    : `No line names the columns ${expected}.`;
  throw new TableError(1, cause);
}

interface TextRecord {
  line: number;
  fields: string[];
}

function recordsOf(text: string, delimiter: string, linesAbove: number): TextRecord[] {
  const records: TextRecord[] = [];
  let line = linesAbove + 1;
  try {
    parse(text, {
      delimiter,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      on_record(fields, { lines }) {
        records.push({ line, fields: fields.map((field) => field.trim()) });
        line = linesAbove + lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new TableError(line, "A quotation mark here is not closed, or text follows it.");
  }
  return records;
}

function tableOf<Column extends string>(header: TextRecord, records: TextRecord[], known: Column[]): Table<Column> {
  const names = header.fields.map((name) => normalised(name.replace(/^#/, "")));
  const twice = known.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (twice) throw new TableError(header.line, `Two columns are named "${twice}".`);
  const rows = records.flatMap(({ line, fields }): Row<Column> | [] => {
    const filled = fields.filter((field) => field !== "");
    if (filled.length === 0 || /^(#(\s|$)|```)/.test(fields[0])) return [];
    if (fields.every((field, place) => normalised(field) === (names[place] ?? ""))) return [];
    if (fields.slice(names.length).some((field) => field !== "")) {
      throw new TableError(
        line,
        "This row has more cells than the header. Put a cell that holds the delimiter in quotes.",
      );
    }
    const cells = known.map((column) => [column, fields[names.indexOf(column)] ?? ""]);
    if (cells.some(([, cell]) => cell.includes("\ufffd"))) {
      throw new TableError(line, 'This row is not in UTF-8. Save the table as "CSV UTF-8".');
    }
    return { line, cells: Object.fromEntries(cells) as Record<Column, string> };
  });
  if (rows.length === 0) throw new TableError(header.line, "There are no rows below the header.");
  return { columns: known.filter((column) => names.includes(column)), rows };
}
