import { DOMAINS } from '../../src/domains/index.js';
import { link, toLinkInput } from '../../src/link/index.js';
import { recordId } from '../../src/model/extraction.js';
import { sha256 } from '../../src/model/ids.js';

export const KEY = new Uint8Array(32).fill(7);
export const US = 'Example Joinery Ltd';
const at = { start: 0, end: 0 };

export const text = (value) => (value === undefined ? undefined : { kind: 'text', value, confirmedBy: [] });
export const date = (value) => value && { kind: 'date', value, confirmedBy: [] };
export const money = (amount) =>
  amount === undefined
    ? undefined
    : { kind: 'money', value: { minor: Math.round(amount * 100), currency: 'GBP' }, confirmedBy: [] };

/** A document's id is its name, and its text is its records unless given. */
export function source(id, kind, records, { parentId, ...document } = {}) {
  const words = document.text ?? JSON.stringify(records);
  const dates = records.flatMap((record) => record.date?.value ?? []).sort();
  return {
    id,
    parentId,
    document: { path: id, hash: sha256(id), format: 'pdf', status: 'read', text: words, ...document },
    extraction: { kind, date: dates.at(-1), records, tables: [], warnings: [] },
  };
}

export function paper(
  id,
  party,
  day,
  total,
  { type = 'invoice', number = id, purchase = false, cites = {}, ...document } = {},
) {
  const [seller, buyer] = purchase ? [party, US] : [US, party];
  const cited = Object.fromEntries(Object.entries(cites).map(([field, value]) => [field, text(value)]));
  const record = {
    type,
    number: text(number),
    date: date(day),
    total: money(total),
    seller: text(seller),
    buyer: text(buyer),
  };
  return source(id, type, [{ ...record, ...cited, lines: [], taxes: [] }], document);
}

export function bank(lines, id = 'bank', kind = 'bank_statement') {
  const records = lines.map(([day, amount, words]) => ({
    type: 'bank_line',
    at,
    date: date(day),
    amount: money(amount),
    text: text(words),
  }));
  return source(id, kind, records, { format: 'csv' });
}

export function register(rows, id = 'register') {
  const records = rows.map(([day, party, reference, amount, paidOn]) => ({
    type: 'list_row',
    at,
    date: date(day),
    party: text(party),
    reference: text(reference),
    amount: money(amount),
    paidOn: date(paidOn),
  }));
  return source(id, 'register', records, { format: 'xlsx' });
}

/** Each entry is a day, a party, a reference, an amount owed by the party, its other account, and a clearing code. */
export function ledger(entries) {
  const records = entries.flatMap(([day, party, reference, amount, other, clearing], entry) => {
    const common = { type: 'posting', at, entry, date: date(day), reference: text(reference) };
    return [
      {
        ...common,
        account: text('1100'),
        accountClass: 'receivable',
        party: text(party),
        amount: money(amount),
        clearing: text(clearing),
      },
      { ...common, account: text(other), accountClass: other, amount: money(-amount) },
    ];
  });
  return source('ledger', 'ledger', records, { format: 'csv' });
}

export function mail(
  id,
  {
    from = 'ada@one.example',
    to = 'ben@two.example',
    subject = 'Note',
    body = id,
    day = '2024-03-01',
    ...document
  } = {},
) {
  const words = `From: ${from}\nTo: ${to}\nSubject: ${subject}\n\n${body}`;
  const range = (part, after) => ({
    start: words.indexOf(after) + after.length,
    end: words.indexOf(after) + after.length + part.length,
  });
  const envelope = {
    from: { address: range(from, 'From: ') },
    to: [{ address: range(to, '\nTo: ') }],
    cc: [],
    subject: range(subject, 'Subject: '),
    date: day,
    body: range(body, '\n\n'),
    quoted: [],
  };
  return source(id, 'mail', [], { format: 'eml', text: words, mail: envelope, ...document });
}

/** Nothing is held in memory, so every record is read back from SQLite, as in a large estate. */
export function linked(sources, organisation = [US]) {
  const inputs = sources.map(toLinkInput);
  const linkage = link(inputs, { organisation, key: KEY, heldBytes: 0 }, DOMAINS);
  const names = new Map(
    sources.flatMap(({ id, extraction: { records } }) =>
      records.map((record, position) => [recordId(id, position), record.at ? `${id}#${position}` : id]),
    ),
  );
  const name = (id) => names.get(id) ?? id;
  return {
    ...linkage,
    inputs,
    linkage,
    name,
    sure: (type) =>
      linkage.links
        .filter((found) => found.type === type && found.sure)
        .map(
          ({ from, to, amount, basis }) =>
            `${name(from)} > ${name(to)}${amount ? ` ${amount.minor / 100} ${basis}` : ''}`,
        )
        .sort(),
    caseOf: (member) =>
      linkage.cases.find(({ documents, records }) => [...documents, ...records.map(name)].includes(member)),
    partyOf: (member) =>
      linkage.parties.find(
        ({ own, mentions }) => !own && mentions.some(({ record }) => name(record) === member),
      )?.id,
  };
}
