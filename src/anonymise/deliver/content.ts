import {
  type Cell,
  type Content,
  type Mail,
  type Mailbox,
  type Row,
  type Table,
  textAt,
} from '../../model/content.js';
import type { TableReading } from '../../model/extraction.js';
import { mapList } from '../../model/packed.js';
import { memoisedInDocument } from '../words/memo.js';
import { mapFormula } from './formulas.js';
import type { Revision } from './revision.js';
import { deliverFormat, deliverWidths } from './sheet-layout.js';

// Each part is rebuilt from named properties, so that no other property of an original is delivered by accident.

function deliverMail(mail: Mail, { move }: Revision): Mail {
  const mailbox = ({ name, address }: Mailbox): Mailbox => ({
    ...(name && { name: move(name) }),
    ...(address && { address: move(address) }),
  });
  return {
    ...(mail.from && { from: mailbox(mail.from) }),
    to: mail.to.map(mailbox),
    cc: mail.cc.map(mailbox),
    ...(mail.subject && { subject: move(mail.subject) }),
    ...(mail.date && { date: mail.date }),
    body: move(mail.body),
    quoted: mail.quoted.map(move),
  };
}

function deliverTables(content: Content, revision: Revision, rewrite: (text: string) => string): Table[] {
  const { move } = revision;
  const tables = content.tables ?? [];
  const sheets = new Map(
    tables.flatMap(({ name, hidden }) =>
      name ? [[textAt(content, name), hidden ? undefined : textAt(revision, move(name))] as const] : [],
    ),
  );
  const deliverFormula = (formula: string): string | undefined => {
    let readsHiddenSheet = false;
    const rewritten = mapFormula(formula, (text, isSheet) => {
      if (!isSheet || !sheets.has(text.trim())) return rewrite(text);
      readsHiddenSheet ||= sheets.get(text.trim()) === undefined;
      return sheets.get(text.trim()) ?? '';
    });
    return readsHiddenSheet ? undefined : rewritten;
  };
  const formatOf = memoisedInDocument((format) => deliverFormat(format) ?? '');
  const deliverCell = (cell: Cell): Cell => {
    const { column, type, quoted, escapes, columnSpan } = cell;
    // A formula could spell out the original of a value that was replaced.
    const formula = cell.formula && !revision.touches(cell) && deliverFormula(cell.formula);
    const format = type && cell.format && formatOf(cell.format);
    const { start, end } = move(cell);
    const delivered: Cell = { start, end, column };
    if (type) delivered.type = type;
    if (quoted) delivered.quoted = quoted;
    if (escapes) delivered.escapes = escapes;
    if (formula) delivered.formula = formula;
    if (format) delivered.format = format;
    if (columnSpan) delivered.columnSpan = columnSpan;
    return delivered;
  };
  const deliverRow = (row: Row): Row => {
    const cells = row.cells.map(deliverCell);
    const { start, end } = move(row);
    return { start, end, index: row.index, cells };
  };
  return tables
    .filter((table) => !table.hidden)
    .map((table) => ({
      ...move(table),
      ...(table.name && { name: move(table.name) }),
      ...(table.layout && { layout: table.layout }),
      ...(table.headed !== undefined && { headed: table.headed }),
      ...(table.labels && { labels: table.labels }),
      ...(table.context && { context: table.context.map(move) }),
      ...(table.widths && { widths: deliverWidths(table.widths) }),
      rows: mapList(table.rows, deliverRow),
    }));
}

export function deliverContent(
  content: Content,
  revision: Revision,
  rewrite: (text: string) => string,
): Content {
  const { text, move } = revision;
  const pages = content.pages?.map((page) => ({
    start: move(page).start,
    end: move(page).end,
    width: page.width,
    height: page.height,
    source: page.source,
    words: page.words.map((word) => {
      const [{ start, end }, { box, confidence }] = [move(word), word];
      return confidence === undefined ? { start, end, box } : { start, end, box, confidence };
    }),
  }));
  return {
    text,
    ...(pages && { pages }),
    ...(content.tables && { tables: deliverTables(content, revision, rewrite) }),
    ...(content.mail && { mail: deliverMail(content.mail, revision) }),
  };
}

/** The readings of the sheets that are delivered, without the values of cells that changed. */
export function deliverReadings(
  { tables = [] }: Content,
  readings: TableReading[],
  revision: Revision,
): TableReading[] {
  const visible = tables.filter((table) => !table.hidden);
  return readings.flatMap((reading) => {
    const table = tables[reading.table];
    if (!table || table.hidden) return [];
    const touchedByRow = new Map<number, number[]>();
    for (const { index, cells } of table.rows) {
      const touched = cells.filter(revision.touches);
      if (touched.length > 0)
        touchedByRow.set(
          index,
          touched.map(({ column }) => column),
        );
    }
    const rows = mapList(reading.rows, (row) => {
      const touched = touchedByRow.get(row.index);
      if (!touched?.some((column) => row.values?.[column] !== undefined)) return row;
      const lost = touched.map((column) => row.values?.[column]);
      const values = Object.entries(row.values ?? {}).filter(([column]) => !touched.includes(Number(column)));
      const { date, filledOn } = row;
      return {
        index: row.index,
        role: row.role,
        ...(date && !lost.includes(date) && { date }),
        ...(filledOn && !lost.includes(filledOn) && { filledOn }),
        values: Object.fromEntries(values),
      };
    });
    return [{ table: visible.indexOf(table), columns: reading.columns, rows }];
  });
}
