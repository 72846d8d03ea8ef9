import type { Book } from '../../../../../extract/fields.js';
import { rangeOf } from '../../../../../extract/lines.js';
import { type Block, cellAt, columnFor } from '../../../../../extract/tables/block.js';
import { share } from '../../../../../extract/tables/grid.js';
import type { AccountClass, AccountRecord } from '../../../records.js';
import { classifyAccounts } from '../accounts/charts.js';
import { classByName } from '../accounts/names.js';
import { setRole, textOf } from './cells.js';

/** A type such as "Current asset" rules out an expense, but leaves the name to say bank or receivable. */
function classByType(type: string | undefined, name: string): AccountClass | undefined {
  if (!type || !/asset|liabilit|equity|capital|acti[fv]|passi[fv]|aktiv/i.test(type))
    return type ? classByName(type) : undefined;
  const named = classByName(name);
  return named === undefined || named === 'expense' || named === 'income' ? 'other' : named;
}

/** A chart of accounts: each code once, with a name, and no dates or movements. */
export function readChart(block: Block): Book | undefined {
  const code = columnFor(block, 'account', 'reference');
  const name =
    columnFor(block, 'account_name') ??
    block.columns.find(({ label }) => /^\W*(?:name|nom)$/i.test(label)) ??
    columnFor(block, 'text', 'account');
  if (!code || !name || name === code || block.data.length < 2) return undefined;
  const dated = columnFor(block, 'date', 'document_date', 'paid_on') && name.meaning !== 'account_name';
  if (dated || columnFor(block, 'amount', 'debit', 'credit', 'net', 'money_in', 'money_out'))
    return undefined;
  if (block.columns.filter(({ type, meaning }) => type === 'number' && !meaning).length > 1) return undefined;
  if (
    code.distinct < block.data.length * 0.9 ||
    share(code.cells, ({ text }) => /^\w?[\d.-]{2,}\w*$/.test(text)) < 0.9
  )
    return undefined;
  const type = columnFor(block, 'account_type', 'type', 'category');
  const records = block.data.flatMap((row): AccountRecord[] => {
    const [codeField, nameField] = [textOf(row, code), textOf(row, name)];
    const accountClass = classByType(cellAt(row, type)?.text, nameField?.value ?? '');
    return codeField && !row.shifted
      ? [{ type: 'account', at: rangeOf(row), code: codeField, name: nameField, accountClass }]
      : [];
  });
  // "Code" and "Name" also head lists of products and customers, so there the names must be accounts'.
  const recognised = share(records, (record) => record.accountClass ?? classByName(record.name?.value ?? ''));
  if (!block.stated.kind && name.meaning !== 'account_name' && recognised < 0.4) return undefined;
  classifyAccounts(records);
  setRole('account', code);
  setRole('account_name', name);
  return { kind: 'chart_of_accounts', records, warnings: [] };
}
