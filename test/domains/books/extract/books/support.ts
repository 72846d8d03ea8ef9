import { extractBooks } from '../../../../../src/domains/books/extract/books/index.js';
import { formatMoney } from '../../../../../src/model/money.js';
import { readDocuments } from '../../../../../src/read/index.js';

export async function read(content: string | Uint8Array) {
  const [document] = await readDocuments(typeof content === 'string' ? Buffer.from(content) : content);
  const extraction = extractBooks(document!);
  const records = extraction?.records ?? [];
  const of = (type: string) => records.filter((record) => record.type === type);
  return {
    ...extraction,
    text: document!.text,
    of,
    /** Each record of a type as one line of its fields' values. */
    show: (type: string, ...names: string[]) =>
      of(type).map((record) => names.map((name) => shown(record[name])).join(' | ')),
    roles: () =>
      extraction!.tables[0]!.columns.map(({ role, filledLater }) => (filledLater ? `${role}*` : role)),
    rowRoles: () => extraction!.tables[0]!.rows.map(({ role }) => role),
  };
}

function shown(field): string {
  if (field?.kind === 'money') return formatMoney(field.value);
  return String(field?.value ?? field ?? '');
}

export const lines = (...rows: string[]): string => `${rows.join('\n')}\n`;
