import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { mineTasks } from '../../../src/domains/families.js';
import { learnRouting } from '../../../src/domains/mail/derive/routing.js';
import { chainOf } from '../../../src/domains/mail/sources/chain.js';
import { correspondents } from '../../../src/domains/mail/sources/people.js';
import { addDays } from '../../../src/model/dates.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { startEpisode } from '../../../src/runtime/episode.js';
import type { World } from '../../../src/runtime/world/world.js';
import { writeWorld } from '../../../src/runtime/world/writer.js';
import { Evidence } from '../../../src/tasks/evidence.js';
import { sumsNamed } from '../../../src/tasks/solvers/mail-words.js';

const scratch = mkdtempSync(join(tmpdir(), 'deskwork-mail-'));
const worlds: World[] = [];
afterAll(() => {
  for (const world of worlds) world.close();
  rmSync(scratch, { recursive: true });
});

const address = (name) =>
  `${name.toLowerCase().replace(' ', '.')}@${name.split(' ')[1]}.example`.toLowerCase();
const letter = (from, to, day, subject, body) =>
  `From: ${from} <${address(from)}>\nTo: ${to} <${address(to)}>\nDate: ${day.split('-').reverse().join('.')}\n` +
  `Subject: ${subject}\n\n${body}`;
const mail = (id, day, text) => ({ id, path: `Inbox/${id}`, kind: 'mail', knownAt: day, text });

function mine(family, files, duplicates = []) {
  const file = join(scratch, `${worlds.length}.sqlite`);
  const documents = files.map((given) => ({ format: 'text', tables: [], columns: [], case: 'c', ...given }));
  const segmentsOf = ({ id, knownAt, text }) => [{ id: `${id}_0`, document: id, knownAt, text, line: false }];
  writeWorld(
    file,
    documents.map((document) => ({ ...document, segments: segmentsOf(document) })),
    { split: 'train' },
  );
  const world = openWorld(file);
  worlds.push(world);
  const cases = [{ id: 'c', side: 'train' as const }];
  const evidence = new Evidence({
    documents,
    records: [],
    parties: [],
    links: [],
    duplicates,
    threads: [],
    cases,
  });
  const { proven, families } = mineTasks(world, evidence, { split: 'train', families: [family] });
  return { proven, dropped: families[0]!.dropped, start: ({ task, key }) => startEpisode(world, task, key) };
}

describe('a chain', () => {
  it.each([
    '-----Original Message-----\nFrom: \tFable, Ada\nSent:\tMonday, March 03, 2025 2:41 PM\nTo:\tMyth, Bo\nSubject:\tKeys\n\nAny news?',
    '----- Forwarded by Bo Myth/Yard on 03/04/25 08:29 PM -----\n\n\tAda Fable/Yard@Gate 03/03/25 05:05 PM \t To: Bo Myth/Yard  cc:   Subject: Keys\n\nAny news?',
    'On 3 March 2025, Ada Fable <ada.fable@one.example> wrote:\n> Any news?',
    'Von: ada.fable@one.example\nGesendet: Montag, 3. März 2025 10:00\nAn: Bo Myth\nBetreff: Keys\n\nAny news?',
    '-------- Weitergeleitete Nachricht --------\nBetreff: Keys\nDatum: 03.03.2025 08:15\nVon: Ada Fable\nAn: Bo Myth\n\nAny news?',
    '>>> Fable, Ada 03/03/25 03:14PM >>>\nAny news?',
    'De : Ada Fable\nEnvoyé : lundi 3 mars 2025 10:00\nÀ : Bo Myth\nObjet : Keys\n\nAny news?',
  ])('is cut at %j', (history) => {
    const chain = chainOf(
      letter('Bo Myth', 'Ada Fable', '2025-03-04', 'RE: Keys', `From: the yard, none.\n\n${history}`),
    );
    expect(chain.map(({ from, day, body }) => [from?.key, day, body])).toEqual([
      ['bo myth', '2025-03-04', 'From: the yard, none.'],
      ['ada fable', '2025-03-03', 'Any news?'],
    ]);
  });

  it('tells a comma in a name from one between people', () => {
    const lines = [
      'Fable, Ada; Myth, Bo',
      '"Fable, Ada" <a@one.example>, Bo Myth',
      'Ada Fable/Yard, bo.myth@one.example',
    ];
    for (const line of lines)
      expect(correspondents(line).map(({ key }) => key)).toEqual(['ada fable', 'bo myth']);
  });

  it('has figures only where they are plainly whole sums of money', () => {
    expect(sumsNamed('£1,200.50 or $7, not $1.1MM, $2 million, 12.50%, 03.04.2025 or room 12')).toEqual([
      120_050, 700,
    ]);
  });
});

it('reads a decimal comma only beside its currency', () => {
  expect(sumsNamed('5.315,25 €, EUR 12,50 und 3,25 Meter')).toEqual([531_525, 1250]);
});

describe('tracing a thread', () => {
  const quoting = (text) => `\n\n-----Original Message-----\n${text}`;
  const thread = (n, ...replies) => {
    const [asker, subject] = [`Ada Fable${'abcdefgh'[n]}`, `Shed ${n}`];
    const question = letter(asker, 'Bo Myth', `2025-03-0${n + 1}`, subject, `Who has the key to shed ${n}?`);
    const text = replies.reduce(
      (below, [from, to]) =>
        letter(from, to ?? asker, `2025-03-1${n}`, `RE: ${subject}`, `About ${n}.${quoting(below)}`),
      question,
    );
    return mail(`doc_00000${n}`, `2025-03-1${n}`, text);
  };
  const { proven, dropped, start } = mine('trace-thread', [
    ...[0, 1, 2, 3, 4].map((n) => thread(n, ['Bo Myth'])),
    thread(5, ['Bo Myth', 'Cy Tale']),
    thread(6, ['Cy Tale']),
  ]);
  const [keyed] = proven;
  const answerTo = (n) => {
    const { id } = keyed!.task.items.find(({ facts }) => facts.subject === `Shed ${n}`)!;
    return keyed!.key.solution.find((call) => call.arguments.item === id)!.arguments;
  };

  it('logs a question that survives only as a quotation, as derived', () => {
    expect(keyed!.task.origin).toBe('derived');
    expect(answerTo(1).values).toEqual({
      asked_by: 'ada.fableb@fableb.example',
      asked_on: '2025-03-02',
      answered_by: 'bo.myth@myth.example',
      answered_on: '2025-03-11',
    });
  });

  it('takes passing it on for no reply, and drops a reply from somebody who was never asked', () => {
    expect(answerTo(5).reason).toBe('no_reply');
    expect(dropped).toEqual({ 'what was visible does not lead to one answer': 1 });
  });

  it.each([
    ['02/03/2025 9:15 AM', '2025-03-03'],
    ['02.03.2015', '2025-03-11'],
  ])('grades no quoted day such as %s that a reply of %s does not bear out', (quoted, day) => {
    const question = letter('Ada Fable', 'Bo Myth', day, 'Shed', 'Who has the key to the shed?');
    const below = quoting(question.replace(/Date: .*/, `Date: ${quoted}`));
    const reply = letter('Bo Myth', 'Ada Fable', day, 'RE: Shed', `I do.${below}`);
    expect(mine('trace-thread', [mail('doc_000009', day, reply)]).dropped).toEqual({
      'its date rests on one reading': 1,
    });
  });

  it('accepts a name for an address', () => {
    const episode = start(keyed);
    for (const { tool, arguments: given } of keyed!.key.solution)
      episode.call(
        tool,
        given.values ? { ...given, values: { ...given.values, answered_by: 'Myth, Bo' } } : given,
      );
    expect(episode.score().reward).toBe(1);
  });
});

describe('routing', () => {
  const note = (from, subject) => ({ from: correspondents(from)[0], to: [], cc: [], subject, body: '' });
  const routed = (subject, names, from?) =>
    names.map((name, n) => ({
      message: note(from ?? `s@firm${n}.example`, subject),
      to: correspondents(name),
    }));
  const solve = (history) => {
    const answer = learnRouting(history)(note('new@else.example', 'Leaks again'));
    return typeof answer === 'string' ? answer : answer.to.key;
  };

  it('needs three consistent precedents, follows a handover, and gives up on rivals', () => {
    expect(solve(routed('A leak', ['Ada', 'Ada']))).toBe('no precedent');
    expect(solve(routed('A leak', ['Ada', 'Ada', 'Ada']))).toBe('ada');
    expect(solve(routed('A leak', ['Ada', 'Ada', 'Ada', 'Cy', 'Cy', 'Cy']))).toBe('cy');
    expect(solve(routed('A leak', ['Ada', 'Cy', 'Ada', 'Cy', 'Cy', 'Cy']))).toBe('no precedent');
    const bySender = routed('Rent', ['Cy', 'Cy', 'Cy'], 'new@else.example');
    expect(solve([...routed('A leak', ['Ada', 'Ada', 'Ada']), ...bySender])).toBe('rivals');
  });

  const forwards = (handlers) =>
    Array.from({ length: 32 }, (_, n) => {
      const [day, subject] = [
        addDays(n < 16 ? '2024-01-01' : '2025-06-01', n),
        ['Leak', 'Rent', 'Paint', 'Van'][n % 4],
      ];
      const inbound = letter(`Sender Firm${n}`, 'Bo Myth', day, subject, `Matter ${n}.`);
      return mail(
        `doc_${n}`,
        day,
        letter('Bo Myth', handlers[n % 4], day, `FW: ${subject}`, `Yours.\n\n${inbound}`),
      );
    });

  it('makes tasks of messages that survive only as quotations, and takes a name or an address', () => {
    const { proven, start } = mine('route-inbox', forwards(['Ada Fable', 'Cy Tale', 'Di Yarn', 'Ed Saga']));
    const { task } = proven[0]!;
    expect(JSON.stringify(task.items)).not.toMatch(/fable|tale|yarn|saga/i);
    const typed = {
      Leak: 'Fable, Ada',
      Rent: 'cy tale',
      Paint: 'Di <di.yarn@yarn.example>',
      Van: 'ed.saga@saga.example',
    };
    const episode = start(proven[0]);
    expect(episode.call('read_document', { document: task.subjects[0] })).toHaveProperty('error');
    expect(
      episode.call('forward', { item: task.items[0]!.id, to: 'a@x.example, b@x.example' }),
    ).toHaveProperty('error');
    for (const { id, facts } of task.items) episode.call('forward', { item: id, to: typed[facts.subject!] });
    expect(episode.score().reward).toBe(1);
  });

  it("makes none of one person's inbox, where every forward is to them", () => {
    const { proven, dropped } = mine('route-inbox', forwards(Array(4).fill('Ada Fable')));
    expect(proven).toEqual([]);
    expect(dropped['its desk is seen to forward to only one colleague']).toBe(16);
  });
});

describe('a request', () => {
  const exchange = (question, answer) => {
    const request = letter('Ada Fable', 'Bo Myth', '2025-03-03', 'Help', question);
    return mail(
      'reply',
      '2025-03-04',
      letter('Bo Myth', 'Ada Fable', '2025-03-04', 'RE: Help', `${answer}\n\n${request}`),
    );
  };
  const plan = (id, knownAt, text, parent?) => ({
    id,
    path: `${id}/Floor plan.txt`,
    kind: 'other',
    knownAt,
    text,
    parent,
  });
  const versions = [{ relation: 'version', documents: ['old', 'new', 'sent'] }];
  const plans = (question, sent) => [
    plan('old', '2025-01-01', 'One door'),
    plan('new', '2025-02-01', 'Two doors'),
    exchange(question, 'Here.'),
    plan('sent', '2025-03-04', sent, 'reply'),
  ];

  it('is answered by the version that was sent, and by no other or more', () => {
    const { proven, start } = mine(
      'answer-request',
      plans('May I have the latest floor plan?', 'Two doors'),
      versions,
    );
    const rewards = [['new'], ['old'], ['new', 'old'], ['sent']].map((attachments) => {
      const episode = start(proven[0]);
      episode.call('send', { item: proven[0]!.task.items[0]!.id, to: 'Ada Fable', attachments });
      return episode.score().reward;
    });
    expect(rewards).toEqual([1, 0, 0, 0]);
  });

  it.each([
    ['May I have the drawing?', 'Two doors', 'what was visible does not lead to one answer'],
    ['May I have the latest floor plan?', 'One door', 'what was visible does not lead to one answer'],
    [
      'May I have the latest floor plan?',
      'Three doors',
      'what was sent was not on file when it was asked for',
    ],
  ])('is dropped: %s %s', (question, sent, reason) => {
    expect(mine('answer-request', plans(question, sent), versions).dropped).toEqual({ [reason]: 1 });
  });

  it('is answered by a figure only if earlier mail states it', () => {
    const told = mail(
      'told',
      '2025-01-05',
      letter('Cy Tale', 'Bo Myth', '2025-01-05', 'Plans', 'Roof budget: $4,100'),
    );
    const asked = exchange('What is the budget for the roof?', 'It is $4,100.');
    expect(mine('answer-request', [told, asked]).proven[0]?.key.solution[0]?.arguments.amount).toBe(
      '4100.00',
    );
    expect(mine('answer-request', [asked]).proven).toEqual([]);
  });
});
