import { DOMAINS } from '../../../src/domains/index.js';
import { extract } from '../../../src/extract/index.js';
import { cellText } from '../../../src/model/content.js';
import { readDocuments } from '../../../src/read/index.js';

export async function found(...lines: string[]) {
  const [document] = await readDocuments(Buffer.from(`${lines.join('\n')}\n`));
  const [extraction] = extract([document], DOMAINS);
  const tables = document.tables ?? [];
  const rowsOf = (table) =>
    table.rows.map(({ cells }) => {
      const texts = Array.from({ length: cells.at(-1).column + 1 }, () => '');
      for (const cell of cells) texts[cell.column] = cellText(document, cell);
      return texts.join('|');
    });
  return {
    document,
    extraction,
    tables: tables.map(rowsOf),
    rows: tables.flatMap(rowsOf),
    names: tables.map(({ name }) => name && document.text.slice(name.start, name.end)),
    /** Each line of the book as its date, its amount in cents, and the fields asked for. */
    lines: (...fields: string[]) =>
      extraction.records
        .filter(({ type }) => type !== 'statement')
        .map((line) =>
          [line.date?.value, line.amount?.value.minor, ...fields.map((name) => line[name]?.value)].join('|'),
        ),
  };
}
