import { describe, expect, it } from 'vitest';
import { linked, mail, paper, register, source } from './builders.js';

const prose = (seed, length = 200) => Array.from({ length }, (_, index) => `w${seed}x${index}`).join(' ');
const invoice = (id, party, day, total, more = {}) =>
  paper(id, party, day, total, { number: 'A-17', purchase: true, ...more });

describe('duplicates', () => {
  it('finds equal bytes and the same invoice in another format', () => {
    const { duplicates } = linked([
      invoice('a (2).pdf', 'Acme Ltd', '2024-01-05', 10, { hash: 'same' }),
      invoice('a.pdf', 'Acme Ltd', '2024-01-05', 10, { hash: 'same' }),
      invoice('a.odt', 'ACME', '2024-01-05', 10, { format: 'odt' }),
    ]);
    expect(duplicates).toEqual([
      { relation: 'identical', documents: ['a.pdf', 'a (2).pdf'] },
      { relation: 'twin', documents: ['a.pdf', 'a.odt'] },
    ]);
  });

  it.each([
    ['seller', invoice('b', 'Zenith Ltd', '2024-01-05', 10)],
    ['total', invoice('b', 'Acme Ltd', '2024-01-05', 11)],
    ['year', invoice('b', 'Acme Ltd', '2025-01-05', 10)],
    ['type', invoice('b', 'Acme Ltd', '2024-01-05', 10, { type: 'quote' })],
  ])('keeps apart papers that share a number but not their %s', (_, other) => {
    expect(linked([invoice('a', 'Acme Ltd', '2024-01-05', 10), other]).duplicates).toEqual([]);
  });

  it('orders the versions of a register, and keeps the copies of a row in one case', () => {
    const rows = [1, 2, 3, 4, 5].map((day) => [`2024-01-0${day}`, 'Acme', `A-${day}`, day]);
    const { duplicates, caseOf, cases } = linked([
      register(rows, 'final'),
      register(rows.slice(0, 4), 'old'),
    ]);
    expect(duplicates).toEqual([{ relation: 'version', documents: ['old', 'final'] }]);
    expect(caseOf('old#2')).toBe(caseOf('final#2'));
    expect(cases).toHaveLength(5);
  });

  it('puts a lightly edited text in the case of its original', () => {
    const texts = [prose(1), `${prose(1)} with a new last line`, prose(2)];
    const { caseOf, duplicates } = linked(
      texts.map((text, index) => source(`text${index}`, 'other', [], { text })),
    );
    expect([caseOf('text0').documents, duplicates]).toEqual([['text0', 'text1'], []]);
  });

  it('does not chain messages through a footer or a standard attachment', () => {
    const sources = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((n) => [
      mail(`m${n}`, { subject: `Job ${n}`, body: `Here is job ${n}. ${prose(0)}` }),
      source(`m${n}/terms`, 'other', [], { parentId: `m${n}`, hash: 'terms', text: prose(9) }),
    ]);
    expect(linked(sources).cases.map(({ documents }) => documents.length)).toEqual(Array(8).fill(2));
  });
});

describe('threads', () => {
  it('follows ids, also through a message that is missing', () => {
    const { threads } = linked([
      mail('late', { subject: 'Other words', day: '2024-03-05', messageIds: { own: '3', earlier: ['1'] } }),
      mail('early', { messageIds: { own: '2', earlier: ['1'] } }),
    ]);
    expect(threads).toEqual([['early', 'late']]);
  });

  it('falls back on subject and participants', () => {
    const { threads } = linked([
      mail('ask', { subject: 'Invoice' }),
      mail('answer', {
        subject: 'AW: Re: invoice',
        from: 'ben@two.example',
        to: 'ada@one.example',
        day: '2024-03-02',
      }),
      mail('stranger', { subject: 'Re: Invoice', from: 'cy@three.example', day: '2024-03-03' }),
      mail('next month', { subject: 'Invoice', day: '2024-04-01' }),
    ]);
    expect(threads).toEqual([['ask', 'answer'], ['stranger'], ['next month']]);
  });
});
