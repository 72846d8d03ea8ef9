import fc from 'fast-check';
import { expect, it } from 'vitest';
import { planSplit } from '../../src/link/index.js';
import { addDays } from '../../src/model/dates.js';
import { bank, KEY, ledger, linked, mail, paper, source } from './builders.js';

const day = (week) => addDays('2024-01-01', week * 7);
const weeks = (count) => Array.from({ length: count }, (_, week) => week);
const invoices = (count) =>
  weeks(count).map((week) => paper(`INV-${1000 + week}`, 'Acme Ltd', day(week), 100 + week));
const receipts = (count) => weeks(count).map((week) => [day(week + 2), 100 + week, 'ACME']);

function split(sources, options = {}) {
  const estate = linked(sources);
  const { plan, added } = planSplit(estate.named, { key: KEY, heldOutShare: 0.2, ...options });
  return {
    ...estate,
    plan,
    stored: { cut: plan.cut, members: [...(options.earlier?.members ?? []), ...added] },
    sideOf: (member) => plan.sides[estate.caseOf(member).id],
  };
}

it('cuts by time, holding out about a fifth', () => {
  const { plan, cases } = split([...invoices(52), bank(receipts(52))]);
  const on = (side) => cases.filter(({ id }) => plan.sides[id] === side);
  expect([on('train').length, on('straddler').length, on('heldout').length]).toEqual([40, 2, 10]);
  expect(
    on('train').every(({ end }) => end < plan.cut) && on('heldout').every(({ start }) => start >= plan.cut),
  ).toBe(true);
});

it('leaves sound weeks between the cut and distress', () => {
  expect(split(invoices(50), { distress: day(25) }).plan.cut).toBe(day(20));
});

it('places undated cases by keyed hash', () => {
  const notes = weeks(300).map((n) => source(`note${n}`, 'other', [], { text: `note ${n}` }));
  const heldOut = (key) =>
    Object.entries(split(notes, { key }).plan.sides).filter(([, side]) => side === 'heldout');
  expect(Math.abs(heldOut(KEY).length - 60)).toBeLessThan(20);
  expect(heldOut(new Uint8Array(32))).not.toEqual(heldOut(KEY));
});

it('moves no case and renames none when the folder grows and the statement is saved anew', () => {
  const before = split([...invoices(20), bank([...receipts(20), [day(19), -5, 'FEE']])]);
  const after = split([...invoices(60), bank([[day(19), -5, 'FEE'], ...receipts(60)], 'longer')], {
    earlier: before.stored,
  });
  expect(after.plan).toMatchObject(before.plan);
  expect(after.sideOf('INV-1059')).toBe('heldout');
});

it('sets aside a case that a new document makes of both sides, in every later batch', () => {
  const before = split(invoices(20));
  const grown = [...invoices(20), bank([[day(21), 100 + 119, 'ACME INV-1000 INV-1019']])];
  const after = split(grown, { earlier: before.stored });
  expect([before.sideOf('INV-1000'), before.sideOf('INV-1019'), after.sideOf('INV-1019')]).toEqual([
    'train',
    'heldout',
    'bridge',
  ]);
  expect(split(grown, { earlier: after.stored }).sideOf('INV-1000')).toBe('bridge');
});

it('puts every document and row in exactly one case, whatever the order of the input', () => {
  const event = fc.tuple(fc.nat(20), fc.constantFrom('Acme Ltd', 'Zenith plc'), fc.constantFrom(10, 20, 30));
  const events = fc.array(event, { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(events, events, (billed, paid) => {
      const sources = [
        ...billed.map(([week, party, amount], n) => paper(`INV-${100 + n}`, party, day(week), amount)),
        mail('note'),
        bank(paid.map(([week, party, amount]) => [day(week), amount, party])),
        ledger(paid.map(([week, party, amount]) => [day(week), party, '', -amount, 'bank'])),
      ];
      const { cases, linkage, caseOf } = linked(sources);
      const members = cases.flatMap(({ documents, records }) => [...documents, ...records]);
      expect([members.length, new Set(members).size]).toEqual(
        Array(2).fill(billed.length + 1 + paid.length * 3),
      );
      expect(caseOf('ledger#0')).toBe(caseOf('ledger#1'));
      expect(linked(sources.toReversed()).linkage).toEqual(linkage);
    }),
    { seed: 1, numRuns: 40 },
  );
});
