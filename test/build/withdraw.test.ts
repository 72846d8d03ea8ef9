import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { toStored } from '../../src/build/read/cache.js';
import { analyse, processFile } from '../../src/build/read/process-file.js';
import { check } from '../../src/pack/check.js';
import { readManifest } from '../../src/pack/manifest.js';
import { buildOn, withdrawOn } from '../../src/review/batches.js';
import { mentionsOf, personOf } from '../../src/rights/withdrawal/person.js';
import type { Purge } from '../../src/rights/withdrawal/purge.js';
import { BATCHES_FILE, ResultStore } from '../../src/workspace/results.js';
import {
  built,
  documentsOf,
  estate,
  holding,
  inline,
  mail,
  scratch,
  spendList,
  tasksOf,
  write,
} from './estates.js';

const withdraw = (place, subject) => withdrawOn(inline(), place.out, subject);

describe('withdrawing a person', () => {
  const theirs = mail({
    id: '1',
    from: 'Dorcas Pellingbrook',
    subject: 'Varnish',
    body: 'The varnish has come. Ring me on +44 20 7946 0958.',
    attached: 'Nine tins of shellac.',
  });
  const place = estate({
    'Books/spend.csv': spendList(['2024-01-20,D PELLINGBROOK,Travel,77.31']),
    'Mail.zip': zipSync({
      '1.eml': Buffer.from(theirs),
      '2.eml': Buffer.from(mail({ id: '2', subject: 'Hinges', body: 'The hinges are late.' })),
    }),
    'Notes/rota.txt': 'On Monday we will ask Pellingbrook to sweep the yard.',
    'Dorcas Pellingbrook/list.txt': 'Buy more sandpaper.',
    'Dorcas Pellingbrook/prices.txt': 'Oak costs more than pine.',
    'Notes/prices.txt': 'Oak costs more than pine.',
  });
  const cache = scratch();
  let surname: string;
  let tasks: string[];
  let digest: string;
  let done: Purge;
  const traces = () =>
    ['Pellingbrook', 'Dorcas', surname, 'varnish', 'shellac', 'sandpaper', '7946 0958', '79460958'].flatMap(
      (trace) => holding(place.out, trace).map((file) => `${trace} in ${file}`),
    );

  beforeAll(async () => {
    await built(place);
    surname = /ask (\S+) to sweep/.exec(
      documentsOf(place.out)
        .map(({ text }) => text)
        .join(),
    )[1];
    tasks = tasksOf(place.out).map(({ id }) => id);
    digest = readManifest(join(place.out, 'pack')).digest;
    expect(traces().length).toBeGreaterThan(7);
    vi.stubEnv('DESKWORK_CACHE', cache);
    write(cache, { [`desks/${'0'.repeat(64)}`]: surname });
    done = await withdraw(place, { person: 'Dorcas Pellingbrook' });
  });

  it('leaves no trace of them or their surrogate anywhere in the output', () => {
    expect(traces()).toEqual([]);
    expect(check(join(place.out, 'pack')).failures).toEqual([]);
  });

  it('empties the cache of desks, which lies outside the output', () => {
    expect(readdirSync(join(cache, 'desks'))).toEqual([]);
  });

  it('costs a book one line, an archive one member, and a copy filed elsewhere nothing', () => {
    const text = documentsOf(place.out)
      .map((document) => document.text)
      .join('\n');
    expect(text).toMatch(/2024-01-20\W+77\.31/);
    expect(text).toContain('The hinges are late.');
    expect(text).toContain('Oak costs more than pine.');
    expect(done).toMatchObject({ whole: 5, trimmed: 1, sharedName: false });
  });

  it('keeps the ids of unrelated tasks', () => {
    expect(tasks.length).toBeGreaterThan(2);
    expect(tasksOf(place.out).map(({ id }) => id)).toEqual(tasks);
  });

  it('tells the lab which pack and documents are revoked', () => {
    const list = JSON.parse(readFileSync(join(place.out, 'revocations.json'), 'utf8'));
    expect(list.notice).toContain('not recalled');
    expect(list.packs).toMatchObject([{ batch: 1, digest, tasks: tasks.toSorted() }]);
    expect(list.packs[0].documents).toHaveLength(6);
  });

  it('holds for renamed files and new ones', async () => {
    renameSync(join(place.folder, 'Dorcas Pellingbrook'), join(place.folder, 'Other'));
    write(place.folder, {
      'new.eml': `X-Note: resent\r\n${theirs}`,
      'Books/more.csv': spendList(
        [1, 2, 3, 4, 5, 6].map((month) => `2024-0${month}-20,Dorcas Pellingbrook,Travel,${month}9.99`),
      ).replaceAll('2024-', '2023-'),
    });
    await built(place);
    expect(traces()).toEqual([]);
    expect(JSON.stringify(tasksOf(place.out).map(({ items }) => items))).not.toContain('***');
  });
});

it("leaves a namesake's documents, and the ordinary word", async () => {
  const place = estate({
    '1.eml': mail({ id: '1', from: 'May Harkaway', subject: 'Glue', body: 'The glue is here.' }),
    '2.eml': mail({
      id: '2',
      from: 'Rufus Harkaway',
      subject: 'Nails',
      body: 'You may collect the nails in May.',
    }),
  });
  await built(place);
  expect(await withdraw(place, { person: 'Harkaway, May' })).toMatchObject({ whole: 1, sharedName: true });
  expect(documentsOf(place.out).map(({ path }) => path)).toEqual(['2.eml']);
});

it("keeps a withdrawn employee's pay inside the merged total", async () => {
  const staff = [
    'Dorcas Pellingbrook',
    'Rufus Harkaway',
    'Imogen Sallowby',
    'Tobias Wrenfield',
    'Enid Marchbanks',
  ];
  const rows = staff.map(
    (name, at) => `2024-01-28,Salary ${name},-${2001 + at}.00,${[17999, 15997, 13994, 11990, 9985][at]}.00`,
  );
  const place = estate({
    'bank.csv': [
      'Date,Description,Amount,Balance',
      '2024-01-02,Cash paid in,20000.00,20000.00',
      ...rows,
      '',
    ].join('\n'),
  });
  await built(place);
  const [before] = documentsOf(place.out);
  expect(before.text).toContain('10015.00');
  expect(await withdraw(place, { person: staff[0] })).toMatchObject({ whole: 0, trimmed: 1 });
  expect(documentsOf(place.out)).toEqual([before]);
  expect(['Dorcas', 'Pellingbrook'].flatMap((name) => holding(place.out, name))).toEqual([]);
});

it('does not release a thread whose sensitive message is withdrawn', async () => {
  const secret = '-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAx\n-----END RSA PRIVATE KEY-----';
  const place = estate({
    '1.eml': mail({ id: '1', from: 'Dorcas Pellingbrook', subject: 'Server', body: secret }),
    '2.eml': mail({ id: '2', subject: 'Re: Server', reply: '1', body: 'That should not have been sent.' }),
    '3.eml': mail({ id: '3', subject: 'Lunch', body: 'The table is booked.' }),
  });
  await built(place);
  await withdraw(place, { person: 'Dorcas Pellingbrook' });
  expect(documentsOf(place.out).map(({ path }) => path)).toEqual(['3.eml']);
});

it('withdraws by path: copies, renamed copies and later files too, even if the rebuild fails', async () => {
  const place = estate({
    'Zorvane (old)/a.txt': 'The lathe is sold.',
    'b.txt': 'The lathe is sold.',
    'c.txt': 'The saw is kept.',
  });
  await built(place);
  renameSync(place.folder, `${place.folder}-moved`);
  await expect(withdraw(place, { path: 'Zorvane (old)/*.txt' })).rejects.toThrow(/withdrawal is recorded/);
  expect(holding(join(place.out, 'private'), 'lathe')).toEqual([]);
  renameSync(`${place.folder}-moved`, place.folder);
  rmSync(join(place.folder, 'b.txt'));
  write(place.folder, { 'renamed.txt': 'The lathe is sold.', 'Zorvane (old)/new.txt': 'The drill is sold.' });
  await built(place);
  expect(documentsOf(place.out).map(({ path }) => path)).toEqual(['c.txt']);
  expect(['lathe', 'drill', 'Zorvane'].flatMap((trace) => holding(place.out, trace))).toEqual([]);
});

it('refuses a name that matches nothing, and a folder with no batch', async () => {
  const place = estate({ 'a.txt': 'The saw is kept.' });
  await expect(withdraw(place, { person: 'Ada Nobody' })).rejects.toThrow(/holds no batch/);
  await built(place);
  await expect(withdraw(place, { person: 'Ada Nobody' })).rejects.toThrow(/nothing was withdrawn/);
});

it('says what a dry run has kept, and clears the files of a job that was killed', async () => {
  const place = estate({ 'a.txt': 'The saw is kept.' });
  await built(place, { dryRun: true });
  write(place.out, { 'private/temporary/links-1': 'Zorvane Quillfeather' });
  await expect(withdraw(place, { person: 'Zorvane Quillfeather' })).rejects.toThrow(/a dry run .* Delete it/);
  expect(holding(place.out, 'Zorvane')).toEqual([]);
});

it('drops what a stopped build had read of a mailbox, even if no batch knows the name', async () => {
  const place = estate({ 'a.txt': 'The saw is kept.' });
  await built(place);
  const stopped = new ResultStore(join(place.out, 'private'), BATCHES_FILE);
  stopped.put('batch', [Buffer.from('From: Dorcas Pellingbrook')]);
  stopped.close();
  expect(holding(place.out, 'Pellingbrook')).toHaveLength(1);
  await expect(withdraw(place, { person: 'Dorcas Pellingbrook' })).rejects.toThrow(/nothing was withdrawn/);
  expect(holding(place.out, 'Pellingbrook')).toEqual([]);
});

it.each([
  [
    'Sue Hall',
    [
      'Sue Hall',
      'HALL, SUE',
      'Sue Ann Hall',
      'S. Hall',
      'HALL S',
      'Mrs Hall',
      'sue.hall@x',
      'shall@x',
      'SUEHALL',
      'SUE HAL',
      'Sue H.',
    ],
    ['we shall', 'Tom Hall', "it's hall 4", 'Sue Hart', 'Sue, in the hall'],
  ],
  [
    'Robert Müller',
    [
      'Bob Müller',
      'Robbie Mueller',
      'RMuller',
      'RobertMüllerClaim',
      '{"by":"Robert M\\u00fcller"}',
      'Robert%20M%C3%BCller',
    ],
    ['Tom Müller', 'Bob Meier'],
  ],
  ['Jörg Müller-Öz', ['Joerg Mueller-Oez', 'JORG MULLER OZ', 'Herr Müller-Öz'], ['Jörg Meier']],
])('recognises %s', (name, named, others) => {
  const same = (word) => word;
  const names = (text) => mentionsOf(text, [personOf(name, same)], same).length > 0;
  expect([...named, ...others].filter(names)).toEqual(named);
});

it('finds each mention in a long text once, wherever the text is divided', () => {
  const same = (word) => word;
  const people = [personOf('Ada Reed', same)];
  // Seven words a line put a division at every place in the line.
  const line = 'Ada Mary Jane Reed paid Tom Reed;\n';
  const own = mentionsOf(line, people, same).map(({ start }) => start);
  expect(own.length).toBeGreaterThan(0);
  const lines = Array.from({ length: 2500 }, (_, at) => at * line.length);
  expect(mentionsOf(line.repeat(lines.length), people, same).map(({ start }) => start)).toEqual(
    lines.flatMap((offset) => own.map((start) => offset + start)),
  );
});

it('holds when a later reader spells the name otherwise', async () => {
  const [note, book] = [
    'Ask Dorcas Pellingbrook about the shellac.',
    spendList(['2024-01-20,D PELLINGBROOK,Ferry,77.31']),
  ];
  const archive = zipSync({ 'a.txt': Buffer.from(note), 'b.txt': Buffer.from('The hinges are late.') });
  const place = estate({ 'Notes.zip': archive, 'spend.csv': book });
  await built(place);
  expect(await withdraw(place, { person: 'Dorcas Pellingbrook' })).toMatchObject({ whole: 1, trimmed: 1 });

  write(place.folder, { 'Later.zip': zipSync({ 'copy.txt': Buffer.from(note) }) });
  const [recipe, keyFile] = [join(scratch(), 'recipe.yaml'), join(place.out, 'private', 'key')];
  writeFileSync(recipe, 'version: 1\nlimits: { pages: 7 }\n');
  const misread = (text) => text.replace('Dorcas', 'Dorcaz').replace(/(?<=pellingbroo)k/i, 'h');
  let read = 0;
  const misreading = () => ({
    slots: 1,
    close: async () => {},
    async run({ input: job }) {
      read++;
      return analyse(
        (await processFile(job)).map(({ document }) => ({ ...document, text: misread(document.text) })),
      ).map(toStored);
    },
  });
  await buildOn(misreading, place.folder, { out: place.out, pipeline: recipe, keyFile });
  expect(read).toBe(3);
  const text = documentsOf(place.out)
    .map((document) => document.text)
    .join('\n');
  expect(text).toContain('The hinges are late.');
  expect(text).toMatch(/2024-01-20\W+77\.31/);
  expect(['shellac', 'Ferry'].flatMap((trace) => holding(place.out, trace))).toEqual([]);
});

it('follows a person into logins, joined words, misspellings and their own address', async () => {
  const theirs = {
    'rthistlewood-april.txt': 'Twelve walnut boards.',
    'ThistlewoodExpenses.txt': 'Twelve walnut planks.',
    'Notes/a.txt': 'Bob Thistlewood wants the walnut.',
    'Notes/b.txt': 'Ask Thistlewod about the walnut.',
    'Notes/c.txt': 'Send the walnut list to sawdust77@post.test today.',
    'Mail/1.eml': mail({ id: '1', from: 'Robert Thistlewood', subject: 'Walnut', body: 'It came.' }).replace(
      'robert.thistlewood@quillfeather.test',
      'sawdust77@post.test',
    ),
  };
  const place = estate({ ...theirs, 'spend.csv': spendList(), 'Notes/d.txt': 'Bob Quarrendon wants oak.' });
  await built(place);
  expect(await withdraw(place, { person: 'Robert Thistlewood' })).toMatchObject({
    whole: 6,
    sharedName: false,
  });
  expect(['walnut', 'sawdust'].flatMap((trace) => holding(place.out, trace))).toEqual([]);
  expect(holding(place.out, 'wants oak')).not.toEqual([]);
});
