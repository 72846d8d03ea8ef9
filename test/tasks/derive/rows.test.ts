import { describe, expect, it } from 'vitest';
import { addDays } from '../../../src/model/dates.js';
import { deriveRows } from '../../../src/tasks/derive/rows.js';
import { evaluate } from '../../../verifiers/derivations/index.js';
import { smallWorld, tabular } from '../../support/small-worlds.js';

const day = (at) => addDays('2025-01-01', at);
const PARTIES = ['Acorn Fictions', 'Bramble Mills', 'Cobweb Hire'];
const CODES = ['Paper', 'Flour', 'Rent'];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Hides the book's last rows, and gives what their derivations come to on the desk without them. */
function search(book, count, given, wanted, others = []) {
  const { sources } = smallWorld([tabular('book.csv', { Book: book }), ...others]);
  const hidden = sources().tablesOf('book_csv')[0].rows.slice(-count);
  const desk = sources({ hide: hidden.map(({ id }) => id) });
  const tables = others.flatMap(({ id }) => desk.tablesOf(id));
  const origin = ({ cells }, column) => ({ op: 'constant' as const, value: cells[column] });
  const { rows, decoys } = deriveRows({
    earlier: desk.tablesOf('book_csv'),
    hidden,
    given,
    wanted,
    others: tables,
    origin,
  });
  const values = [...rows.values()].map(({ cells }) =>
    wanted.map((name) => cells[name] && evaluate(cells[name], desk)),
  );
  return { values, decoys };
}

describe('the search for rows', () => {
  const coded = times(30, (at) => [day(at), `${PARTIES[at % 3]} ${at}`, 10 + at, CODES[at % 3]]);
  const HEADER = ['Date', 'Text', 'Amount', 'Code'];
  const GIVEN = ['Date', 'Text', 'Amount'];
  const manyCodes = times(150, (at) => [addDays('2024-01-01', at), `Once ${at}`, 1000 + at, `Code ${at}`]);

  it('follows precedent, and leaves open what has none or departs from it', () => {
    const next = [
      [day(40), 'Bramble Mills 77', 3, 'Flour'],
      [day(41), 'Dovecote Tools', 4, 'Flour'],
      [day(42), 'Acorn Fictions 78', 5, 'Rent'],
    ];
    const { values, decoys } = search([HEADER, ...manyCodes, ...coded, ...next], 3, GIVEN, ['Code']);
    expect(values).toEqual([['Flour'], [undefined], [undefined]]);
    expect(decoys.tried).toBeGreaterThan(150);
  });

  it('needs two earlier rows of a party, even where one has always foretold the next', () => {
    const elm = (at) => [day(at), 'Elmwood Glaziers', 9, 'Rent'];
    const after = (...rows) =>
      search([HEADER, ...manyCodes, ...coded, ...rows, elm(40)], 1, GIVEN, ['Code']).values;
    expect(after(elm(31))).toEqual([[undefined]]);
    expect(after(elm(31), elm(32))).toEqual([['Rent']]);
  });

  it('leaves a whole column open where decoys get derivations', () => {
    const next = [
      [day(40), 'Bramble Mills', 3, 'Flour'],
      [day(42), 'Acorn Fictions', 5, 'Rent'],
    ];
    const { values, decoys } = search([HEADER, ...coded, ...next], 2, GIVEN, ['Code']);
    expect(decoys).toEqual({ tried: 0, explained: 0 });
    expect(values).toEqual([[undefined], [undefined]]);
  });

  it('leaves a row open where two precedents as good as each other disagree', () => {
    const next = [
      [day(40), 'Hire Fictions', 3, 'Paper'],
      [day(41), 'Acorn Fictions Ltd', 4, 'Paper'],
    ];
    expect(search([HEADER, ...coded, ...next], 2, GIVEN, ['Code']).values).toEqual([[undefined], ['Paper']]);
  });

  it("leaves open what two rows of one wording suggest, if their merchant's other rows are mixed", () => {
    const shop = (code) => times(12, (at) => [day(30), `Dovecote Market web ${at}`, 50 + at, code(at)]);
    const twice = times(2, (at) => [day(31), 'Dovecote Market pay', 70 + at, 'Paper']);
    const next = [day(40), 'Dovecote Market pay', 3, 'Paper'];
    const after = (rows) =>
      search([HEADER, ...manyCodes, ...coded, ...rows, ...twice, next], 1, GIVEN, ['Code']).values;
    expect(after(shop(() => 'Paper'))).toEqual([['Paper']]);
    expect(after(shop((at) => CODES[at % 3]))).toEqual([[undefined]]);
  });

  it('goes by an amount only in a series without a party', () => {
    const series = times(30, (at) => [day(at), '', 500 + (at % 3), CODES[at % 3]]);
    const next = [
      [day(40), '', 500, 'Paper'],
      [day(41), 'Dovecote Tools', 501, 'Flour'],
      [day(42), '', 10, 'Paper'],
    ];
    const { values } = search([HEADER, ...manyCodes, ...coded, ...series, ...next], 3, GIVEN, ['Code']);
    expect(values).toEqual([['Paper'], [undefined], [undefined]]);
  });

  it('leaves open an amount whose series lapsed long ago', () => {
    const series = times(30, (at) => [day(at), '', 500 + (at % 3), CODES[at % 3]]);
    const after = (days) =>
      search([HEADER, ...manyCodes, ...coded, ...series, [day(days), '', 500, 'Paper']], 1, GIVEN, ['Code']);
    expect([after(40).values, after(300).values]).toEqual([[['Paper']], [[undefined]]]);
  });

  it("leaves open a small payment to a party that has only had one large charge's label", () => {
    const rent = times(6, (at) => [day(31 + at), 'Dovecote Estates', 14000, 'Rent']);
    const next = [13000, 120].map((amount) => [day(40), 'Dovecote Estates', amount, 'Rent']);
    const { values } = search([HEADER, ...manyCodes, ...coded, ...rent, ...next], 2, GIVEN, ['Code']);
    expect(values).toEqual([['Rent'], [undefined]]);
  });

  it('tells the lines of one entry apart by their size', () => {
    const lines = times(12, (at) => [
      [day(at), 'Acorn Fictions', 100 + at, 'Goods'],
      [day(at), 'Acorn Fictions', 20 + at, 'Tax'],
    ]).flat();
    expect(search([HEADER, ...lines], 2, GIVEN, ['Code']).values).toEqual([['Goods'], ['Tax']]);
  });

  it('writes a row up from the matching row of another table, with a look-up, a rate and a due date', () => {
    const amount = (at) => 100 + 370 * at;
    const bank = tabular('bank.csv', {
      Bank: [['Day', 'Payee', 'Out'], ...times(12, (at) => [day(at), `Payee ${at}`, -amount(at)])],
    });
    const list = tabular('list.csv', {
      List: [['Name', 'Town'], ...times(12, (at) => [`Payee ${at}`, `Town ${at}`])],
    });
    const book = times(12, (at) => [day(at), amount(at), amount(at) / 5, day(at + 30), `Town ${at}`]);
    const wanted = ['Date', 'Net', 'Tax', 'Due', 'Town'];
    expect(search([wanted, ...book], 2, [], wanted, [bank, list]).values).toEqual(
      book.slice(-2).map((row) => row.map(String)),
    );
  });
});
