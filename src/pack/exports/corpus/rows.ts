import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';

export const COLUMNS = {
  id: "The document's id, as in the pack.",
  path: 'Its pseudonymised place in the estate.',
  parent: 'The id of the message that it is attached to, or empty.',
  format: "The original's format.",
  kind: 'What Deskwork read it as, such as invoice or bank_statement.',
  known_on: 'The day by which all of it was known, as YYYY-MM-DD, or empty.',
  file: 'Its rebuilt file, from this folder.',
  text: 'Its text. A table has tabs between its cells.',
  canary: "The held-out half's marker, or empty.",
  estate: 'In a pack of several estates, the one that it is from, or empty.',
};

/** An absent value is empty, not null: JSON loaders take a column's type from its first rows. */
export type Row = Record<keyof typeof COLUMNS, string>;

const SHARD_CHARACTERS = 64 << 20;

/** Writes the rows as JSON Lines and as Parquet, a shard at a time. Gives the shards' paths without extension. */
export function writeRows(directory: string, split: string, rows: Iterable<Row>): string[] {
  mkdirSync(join(directory, 'data'));
  const paths: string[] = [];
  for (const shard of shards(rows)) {
    const path = `data/${split}-${String(paths.length).padStart(5, '0')}`;
    writeFileSync(join(directory, `${path}.jsonl`), shard.map((row) => `${JSON.stringify(row)}\n`).join(''));
    const columnData = (Object.keys(COLUMNS) as (keyof Row)[]).map((name) => ({
      name,
      type: 'STRING' as const,
      data: shard.map((row) => row[name]),
    }));
    writeFileSync(
      join(directory, `${path}.parquet`),
      Buffer.from(parquetWriteBuffer({ columnData, statistics: false })),
    );
    paths.push(path);
  }
  return paths;
}

function* shards(rows: Iterable<Row>): Generator<Row[]> {
  let shard: Row[] = [];
  let characters = 0;
  for (const row of rows) {
    shard.push(row);
    characters += row.text.length;
    if (characters < SHARD_CHARACTERS) continue;
    yield shard;
    [shard, characters] = [[], 0];
  }
  if (shard.length > 0) yield shard;
}
