import iconv from 'iconv-lite';
import { bankLineTruth, type StatementLine } from '../../samples/generator/business/bank.js';
import { dayOf, MONTHS, quarterOf, workday } from '../../samples/generator/business/calendar.js';
import { partnerOf } from '../../samples/generator/business/cast.js';
import type { Identifiers } from '../../samples/generator/business/identifiers.js';
import { type Entry, placeEntries } from '../../samples/generator/business/ledger.js';
import { type Movement, settledOn } from '../../samples/generator/business/payments.js';
import { isBooked, signOf, type Trade } from '../../samples/generator/business/trade.js';
import type { Folder } from '../../samples/generator/folder.js';
import { Random } from '../../samples/generator/random.js';
import { formatAmount, formatDate, plainLetters } from '../../samples/generator/render/forms.js';
import {
  type Cell,
  dateCell,
  moneyCell,
  renderDelimited,
  renderWorkbook,
} from '../../samples/generator/render/tables.js';
import type { BankLine, JournalEntry, RegisterRow } from '../../samples/generator/truth.js';
import { groupBy } from '../../src/model/collections.js';
import { COMPANY, STAFF } from './company.js';

const NAME_WIDTH = 27;

const day = (date: string | undefined): string => (date ? formatDate(date, 'DD.MM.YYYY') : '');
const euros = (minor: number): string => formatAmount(minor, '1.234,56');

/** The bank lines that pay no invoice. Three of their payees are named nowhere else. */
export function otherMovements(identifiers: Identifiers): Movement[] {
  const paid = (
    date: string,
    purpose: Movement['purpose'],
    name: string,
    reference: string,
    amount: number,
    account: string,
  ): Movement => ({
    date: workday(date),
    purpose,
    name,
    reference,
    amount: -amount,
    account,
    method: 'transfer',
    allocations: [],
  });
  identifiers.add('person', 'Sieglinde Haberstrunk');
  identifiers.add('person', 'Radoslav Wieczorkin');
  identifiers.add('firm', 'Gasthof Murmelbrunn');
  const monthly = MONTHS.flatMap((month) => [
    paid(dayOf(month, 2), 'charge', 'Entgelt', 'Kontoführung', 1_490, '4970'),
    ...COMPANY.staff
      .slice(1)
      .map(({ first, last }) =>
        paid(
          dayOf(month, 23),
          'pay',
          `${last}, ${first}`,
          `Lohn/Gehalt ${month}/2025`,
          new Random(last).int(170_000, 260_000),
          '4120',
        ),
      ),
  ]);
  return [
    ...monthly,
    // The ledger repeats a payee's name but not the reference, so these stand in the reference.
    paid(dayOf(3, 12), 'card', 'Auslagen', 'Zimmer Messe HABERSTRUNK SIEGLINDE', 18_000, '4660'),
    paid(dayOf(6, 17), 'card', 'Auslagen', 'fahrtkosten radoslav wieczorkin', 6_420, '4660'),
    paid(dayOf(10, 8), 'card', 'Kartenzahlung', 'GASTHOFMURMELBRUNN//MIRGELTHAL/DE', 9_350, '4660'),
  ];
}

/** Quarterly, newest first, in Windows-1252, under a preamble that holds the balance. */
export function addStatements(folder: Folder, statement: StatementLine[]): BankLine[] {
  return [...groupBy(statement, ({ date }) => quarterOf(date))].flatMap(([quarter, lines]) => {
    const file = `bank/Umsaetze_${COMPANY.bank.iban?.replaceAll(' ', '')}_Q${quarter}.csv`;
    const head = [
      ['Kontoinhaber', COMPANY.name],
      ['IBAN', COMPANY.bank.iban ?? ''],
      ['Kontostand', `${euros(lines.at(-1)!.balance)} EUR`],
      [],
      ['Buchungstag', 'Auftraggeber/Empfänger', 'IBAN', 'Verwendungszweck', 'Betrag', 'Saldo', 'Währung'],
    ];
    const nameOf = (line: StatementLine): string => plainLetters(line.name).slice(0, NAME_WIDTH);
    const purposeOf = (line: StatementLine): string =>
      line.reference.replace(/^(ACCOUNT|INVOICES)$/, 'Rechnung');
    const rows = lines
      .toReversed()
      .map((line) => [
        day(line.date),
        nameOf(line),
        (line.party && partnerOf(COMPANY, line.party).bank.iban?.replaceAll(' ', '')) ?? '',
        purposeOf(line),
        euros(line.amount),
        euros(line.balance),
        'EUR',
      ]);
    folder.add(file, iconv.encode(renderDelimited([...head, ...rows], ';'), 'windows-1252'), {
      format: 'csv',
      kind: 'bank_statement',
    });
    return lines.map((line, position) =>
      bankLineTruth(line, {
        file,
        row: head.length + lines.length - 1 - position,
        text: `${nameOf(line)} ${purposeOf(line)}`.trim(),
      }),
    );
  });
}

export function addLedger(folder: Folder, entries: Entry[]): JournalEntry[] {
  const file = 'buchhaltung/Journal_2025.xlsx';
  const journal = placeEntries(entries, file, 1);
  const header = [
    'Buchungsnr.',
    'Datum',
    'Beleg',
    'Konto',
    'Kontobezeichnung',
    'Geschäftspartner',
    'Buchungstext',
    'Soll',
    'Haben',
    'Ausgleich',
    'Ausgleichsdatum',
  ];
  const rows = journal.flatMap((entry) =>
    entry.lines.map((line) => [
      entry.number,
      dateCell(entry.date),
      entry.reference,
      line.account,
      COMPANY.chart[line.account],
      line.party && partnerOf(COMPANY, line.party).name,
      line.text,
      line.amount > 0 ? moneyCell(line.amount) : undefined,
      line.amount < 0 ? moneyCell(-line.amount) : undefined,
      line.clearing,
      dateCell(line.clearedOn),
    ]),
  );
  const sheet = { name: 'Journal', rows: [header, ...rows], widths: header.map(() => 16) };
  folder.add(file, renderWorkbook('xlsx', STAFF.clerk.last, [sheet]), { format: 'xlsx', kind: 'ledger' });
  return journal;
}

export function addRegister(folder: Folder, trade: Trade, statement: StatementLine[]): RegisterRow[] {
  const [file, name] = ['buchhaltung/Rechnungseingang_FMO.xls', 'Eingang 2025'];
  const rows: Cell[][] = [
    ['Lfd. Nr.', 'Eingang', 'Lieferant', 'Re.-Nr.', 'Re.-Datum', 'Brutto', 'geprüft von', 'bezahlt am'],
  ];
  const logged = trade.papers
    .filter((paper) => paper.side === 'purchase' && isBooked(paper))
    .map((paper, position): RegisterRow => {
      const [party, date] = [partnerOf(COMPANY, paper.party).short, workday(paper.date, 2)];
      const paidOn = settledOn(paper, statement);
      const checker = ['v.d. Klooswijk', 'H. Winter', 'Müllenkamp-O.'][position % 3];
      rows.push([
        position + 1,
        dateCell(date),
        party,
        paper.number,
        dateCell(paper.date),
        moneyCell(signOf(paper) * paper.total),
        checker,
        dateCell(paidOn),
      ]);
      return {
        file,
        sheet: name,
        row: position + 1,
        paper: paper.id,
        logged: date,
        party,
        ...(paidOn && { paidOn }),
      };
    });
  const sheet = { name, rows, widths: [8, 12, 22, 14, 12, 12, 18, 12] };
  folder.add(file, renderWorkbook('xls', STAFF.clerk.last, [sheet]), { format: 'xls', kind: 'register' });
  return logged;
}
