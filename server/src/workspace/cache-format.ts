import { NONE, type Entry } from "../workflow/entry";
import type { Problem } from "../workflow/model";
import { inChunks, type Work } from "../workflow/work";
import { ColumnReader, ColumnWriter } from "./columns";
import type { FileRecord } from "./records";

const RECORDS_AT_A_TIME = 256;

export function* encodeRecords(records: FileRecord[]): Work<Buffer> {
  const writer = new ColumnWriter();
  writer.integer(records.length);
  yield* inChunks(records.length, RECORDS_AT_A_TIME, (from, to) => {
    for (let index = from; index < to; index++) writeRecord(writer, records[index]);
  });
  return writer.bytes();
}

export function* decodeRecords(bytes: Buffer): Work<FileRecord[]> {
  const reader = new ColumnReader(bytes);
  const records: FileRecord[] = [];
  yield* inChunks(reader.integer(), RECORDS_AT_A_TIME, (from, to) => {
    for (let index = from; index < to; index++) records.push(readRecord(reader));
  });
  return records;
}

function writeRecord(writer: ColumnWriter, record: FileRecord): void {
  writer.rareText(record.path);
  writer.text(record.format);
  writer.float(record.stamp);
  writer.text(record.target);
  writer.integer(record.entries.length);
  for (const entry of record.entries) writeEntry(writer, entry);
  writer.text(record.problems.length > 0 ? JSON.stringify(record.problems) : undefined);
  writer.integer(record.dependencies.length);
  for (const { path, target, stamp } of record.dependencies) {
    writer.text(path);
    writer.text(target);
    writer.float(stamp);
  }
}

function readRecord(reader: ColumnReader): FileRecord {
  const path = reader.text();
  const format = reader.optionalText();
  return {
    path,
    stamp: reader.float(),
    target: reader.optionalText(),
    format,
    entries: several(reader, () => readEntry(reader, path, format as string)),
    problems: problemsIn(reader.optionalText()),
    dependencies: several(reader, () => ({ path: reader.text(), target: reader.text(), stamp: reader.float() })),
    stale: false,
  };
}

function writeEntry(writer: ColumnWriter, entry: Entry): void {
  writer.text(entry.subworkflow);
  writer.text(entry.title);
  writer.textList(entry.tags);
  writer.textList(entry.words);
  writer.textList(entry.stepWords);
  writer.textList(entry.ids);
  writer.textList(entry.labels);
  writer.textList(entry.operations);
  writer.textList(entry.tools);
  writer.integer(entry.taskCount);
  writer.integer(entry.dataCount);
  writer.integerList(entry.layerEnds);
  writer.integerList(entry.links);
  writer.textList(entry.typeClasses);
  writer.integerList(entry.plumbing);
}

function readEntry(reader: ColumnReader, path: string, format: string): Entry {
  return {
    path,
    subworkflow: reader.optionalText(),
    format,
    title: reader.text(),
    tags: reader.textList(),
    words: reader.textList(),
    stepWords: reader.textList(),
    ids: reader.textList(),
    labels: reader.textList(),
    operations: reader.textList(),
    tools: reader.textList(),
    taskCount: reader.integer(),
    dataCount: reader.integer(),
    layerEnds: reader.integerList(),
    links: reader.integerList(),
    typeClasses: reader.textList(),
    plumbing: reader.integerList(),
    attributes: undefined,
  };
}

function problemsIn(json: string | undefined): readonly Problem[] {
  return json === undefined ? NONE : (JSON.parse(json) as Problem[]);
}

function several<Item>(reader: ColumnReader, read: () => Item): readonly Item[] {
  const length = reader.integer();
  return length === 0 ? NONE : length === 1 ? [read()] : Array.from({ length }, read);
}
