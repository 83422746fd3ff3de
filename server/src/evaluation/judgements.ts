import { normalised } from "../workflow/words";
import { readTable, TableError, type Row } from "./table";

/** The four-step scale of the Layer Decomposition paper. A rating is a position on it. */
export const RATINGS = ["dissimilar", "related", "similar", "very similar"] as const;

/** One row of a table of judgements. Files are as written there. */
export type Judgement = { line: number } & (
  { file: string; group: string } | { query: string; candidate: string; rating?: number; rank?: number }
);

export interface JudgementTable {
  judgements: Judgement[];
  /** How ratings that are numbers were understood. */
  note?: string;
}

/** What is known of one query's candidates. All are positions in a collection. */
export interface Truth {
  query: number;
  /** The other members of its groups. */
  fellows?: Set<number>;
  /** The median of the judges' ratings. */
  ratings?: Map<number, number>;
  /** The best has the lowest. */
  ranks?: Map<number, number>;
}

type Column = "file" | "group" | "query" | "candidate" | "rating" | "rank";

const LAYOUTS: Column[][] = [
  ["file", "group"],
  ["query", "candidate", "rating"],
  ["query", "candidate", "rank"],
];

export function readJudgements(text: string): JudgementTable {
  const { columns, rows } = readTable(text, LAYOUTS);
  if (!columns.includes("query") || !columns.includes("candidate")) {
    const groupOf = (row: Row<Column>): string => normalised(filled(row, "group")).replace(/\s+/g, " ");
    return { judgements: rows.map((row) => ({ line: row.line, file: filled(row, "file"), group: groupOf(row) })) };
  }
  const lowest = lowestNumber(rows);
  const judgements = rows.map((row) => {
    const pair = { line: row.line, query: filled(row, "query"), candidate: filled(row, "candidate") };
    if (row.cells.rating + row.cells.rank === "") filled(row, columns.includes("rating") ? "rating" : "rank");
    return { ...pair, rating: ratingOf(row, lowest), rank: rankOf(row) };
  });
  const note =
    lowest === undefined
      ? undefined
      : `Ratings are read as ${RATINGS.map((name, step) => `${lowest + step} ${name}`).join(", ")}.`;
  return { judgements, note };
}

/** Gathers the judgements by query. `positionOf` gives undefined for a candidate that is to be left out. */
export function truthsOf(judgements: Judgement[], positionOf: (file: string) => number | undefined): Truth[] {
  const groups = new Map<string, Set<number>>();
  const truths = new Map<number, Truth>();
  const votes = new Map<Truth, Map<number, number[]>>();
  for (const judgement of judgements) {
    const query = positionOf("file" in judgement ? judgement.file : judgement.query) as number;
    const truth = entryOf(truths, query, () => ({ query }));
    if ("file" in judgement) {
      entryOf(groups, judgement.group, () => new Set()).add(query);
      continue;
    }
    const { rating, rank, line } = judgement;
    const candidate = positionOf(judgement.candidate);
    if (candidate === undefined || candidate === query) continue;
    if (rating !== undefined)
      entryOf(
        entryOf(votes, truth, () => new Map()),
        candidate,
        () => [],
      ).push(rating);
    if (rank === undefined) continue;
    const earlier = entryOf((truth.ranks ??= new Map()), candidate, () => rank);
    if (earlier !== rank)
      throw new TableError(
        line,
        `This pair has the rank ${earlier} further up. Give one consensus rank for each pair.`,
      );
  }
  for (const [truth, ratings] of votes)
    truth.ratings = new Map([...ratings].map(([candidate, all]) => [candidate, median(all)]));
  for (const members of groups.values()) {
    for (const member of members) {
      const fellows = ((truths.get(member) as Truth).fellows ??= new Set());
      for (const other of members) if (other !== member) fellows.add(other);
    }
  }
  return [...truths.values()];
}

function filled({ line, cells }: Row<Column>, column: Column): string {
  if (cells[column] === "") throw new TableError(line, `The ${column} is missing.`);
  return cells[column];
}

/** A whole number as a spreadsheet may save it, such as `3,00`. */
function wholeNumber(cell: string): number | undefined {
  return /^\d+([.,]0{1,2})?$/.test(cell) ? parseInt(cell) : undefined;
}

/** Whether numbered ratings run from 0 or from 1. Only a 0 or a 4 can tell. */
function lowestNumber(rows: Row<Column>[]): number | undefined {
  const numbered = rows.filter(({ cells }) => wholeNumber(cells.rating) !== undefined);
  if (numbered.length === 0) return undefined;
  const numbers = new Set(numbered.map(({ cells }) => wholeNumber(cells.rating)));
  if (numbers.has(0) !== numbers.has(4)) return numbers.has(0) ? 0 : 1;
  const { line, cells } = numbered[0];
  throw new TableError(
    line,
    `It is not clear what the rating ${cells.rating} means. Write ${RATINGS.join(", ")} or unsure.`,
  );
}

function ratingOf({ line, cells }: Row<Column>, lowest = 0): number | undefined {
  const name = normalised(cells.rating).replace(/[\s_-]+/g, " ");
  if (name === "" || name === "unsure") return undefined;
  const number = wholeNumber(name);
  const rating = number === undefined ? RATINGS.findIndex((known) => known === name) : number - lowest;
  if (rating >= 0 && rating < RATINGS.length) return rating;
  throw new TableError(line, `"${cells.rating}" is no rating. Write ${RATINGS.join(", ")} or unsure.`);
}

/** Tied candidates may share a rank such as 2.5. Three decimals could be thousands, and are refused. */
function rankOf({ line, cells: { rank } }: Row<Column>): number | undefined {
  if (rank === "") return undefined;
  if (/^\d+([.,]\d{0,2})?$|^\d([.,]\d+)?e[+-]?\d\d?$/i.test(rank)) return Number(rank.replace(",", "."));
  throw new TableError(line, `"${rank}" is no rank. Write a plain number, with 1 for the most similar.`);
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}
