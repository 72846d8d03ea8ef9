import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Proposer } from '../../../src/loop/propose/proposer.js';
import { check } from '../../../src/pack/check.js';
import { openPack } from '../../../src/pack/open.js';
import { withdrawOn } from '../../../src/review/batches.js';
import { built, documentsOf, holding, inline, scratch, tasksOf, write } from '../../build/estates.js';
import { club, QUARTERS, SPENDING, spentIn } from './club.js';

let place: Awaited<ReturnType<typeof club>>;
beforeAll(async () => {
  place = await club();
});

function proposer(options = {}) {
  const opened = new Proposer(place.pack, { model: 'scripted', out: scratch(), ...options });
  onTestFinished(() => opened.close());
  return opened;
}
const textOf = (reply) => reply.error ?? reply.result;
const submit = (job, options = {}) => textOf(proposer(options).call('submit', { job }));
const changed = (...swaps: [string | RegExp, string][]) =>
  swaps.reduce((job, [old, fresh]) => job.replace(old, fresh), SPENDING);
const from = (formula): [RegExp, string] => [/from: '.*'/, `from: '${formula}'`];
const MAY: [string, string] = ['minutes/*.txt', 'minutes/2024-05-05.txt'];
const oneOff = (brief, wrote, quote) => `kind: answer-request
brief: ${brief}
outcome: mail/reply.eml
answers: [{ ask: Sum, wrote: '${wrote} {number}', from: 'quote("mail/terms.eml", "${quote} {number}")' }]`;

describe('the gate accepts', () => {
  it('an outcome in prose, for every period that two earlier ones support and that the desk does not show', () => {
    const reply = submit(SPENDING);
    expect(reply).toMatch(/^Accepted: 6 proven jobs from 9 periods/);
    expect(reply).toContain(`mail/draft.eml (2024-07-02) shows ${spentIn(6)} already`);
    expect(submit(`${SPENDING}hide: mail/draft.eml`)).toMatch(/^Accepted: 7 proven jobs/);
  });

  it('an outcome in a table, and finds its formula from a hint', () => {
    const reply = submit(QUARTERS);
    expect(reply).toMatch(/^Accepted: 3 proven jobs from 3 periods, with 18 graded values/);
    expect(reply).toContain('"Amount", "Category" = {Line}, "Date" in period)');
  });

  it('a single quote whose label agrees', () => {
    expect(
      submit(oneOff('A member asks what the hall deposit is.', 'hall comes to', 'hall deposit is')),
    ).toMatch(/^Accepted: 1 proven job/);
  });

  it('tests under "where" with commas between them', () => {
    const where = (tests) => submit(QUARTERS.replace('rows:', `rows: { where: '${tests}' }`));
    expect(where('Actual > 0, Line lacks "Materials"')).toMatch(
      /^Accepted: 3 proven jobs from 3 periods, with 15 /,
    );
  });

  it("a brief with a word that only a file's name has", () => {
    expect(submit(changed(['Say what', 'From Spend.csv, and not Terms.eml, say what']))).toMatch(
      /^Accepted: 6/,
    );
  });

  it('a file as a chat window or Windows gives it', () => {
    expect(submit(`\`\`\`yaml\r\n${SPENDING.replaceAll('\n', '\r\n')}\`\`\`\r\n`)).toMatch(/^Accepted: 6/);
  });
});

describe('the gate refuses, and says what to mend', () => {
  it.each([
    [
      'a wrong answer',
      changed(from('sum("spend.csv", Amount, Date in period) + 1')),
      /People wrote [\d.]+ .* but the formula gives [\d.]+\. Mend/,
    ],
    [
      'an answer in the brief',
      changed(MAY, ['Say what', `It is about £${spentIn(4)}. Say what`]),
      /holds the answer [\d.]+\. Take it out/,
    ],
    ['an answer in a question', changed(MAY, ['ask: Spent', `ask: Is it ${spentIn(4)}`]), /holds the answer/],
    [
      'an answer among the given values',
      `${SPENDING}given: { Before: 'came to {number}' }`,
      /holds the answer/,
    ],
    [
      'a coincidence that the proposer found with hindsight',
      changed(
        ['spending last month came to', 'grant of'],
        from('sum("spend.csv", Amount, Category = "Materials", Date >= {from} - 1 month, Date <= {to})'),
      ),
      /2024-05-05.txt, Spent: It could be a coincidence: the formula fits 0 of 3/,
    ],
    ['a sum that is shown only once', changed(MAY), /fits 0 of 0 .* cover a series/],
    [
      'a quote of the same figure under another label',
      oneOff('What did the raffle raise?', 'raised', 'key costs'),
      /coincidence: too few words/,
    ],
    [
      'a label that chance would get right as often',
      changed(
        ["'spending last month came to {number}'", "'board has {text} paper'"],
        from('quote("minutes/*", "board has {text} paper", known < {day} - 40 days)'),
      ),
      /made-up answers pass/,
    ],
    [
      'evidence from the future',
      oneOff('What is the hall deposit?', 'hall deposit is', 'hall comes to')
        .replace('outcome: mail/reply', 'outcome: mail/terms')
        .replace('"mail/terms', '"mail/reply'),
      /it is known from 2024-04-08, and the desk is the morning of 2024-03-04\. Use earlier evidence/,
    ],
    ['a desk that is later than the work', `${SPENDING}day: 2025-06-01`, /holds its future\. Set "day"/],
    [
      'the outcome as its own evidence',
      `${changed(from('quote(this, "came to {number}")'))}day: after`,
      /outcome itself/,
    ],
    [
      'a copy that is right only when a price happens to recur',
      `kind: fees
brief: Say what the fee came to.
outcome: fees.csv
rows: { each: month }
given: [Date]
answers: [{ ask: Fee, wrote: Amount, from: 'last(this, Amount)' }]`,
      /could be a coincidence/,
    ],
    ['a typed answer', changed(MAY, from(spentIn(4))), /must need the records/],
    [
      'a typed answer with a read for show',
      changed(MAY, from(`${spentIn(4)} + 0 * count("spend.csv")`)),
      /must need the records/,
    ],
    ['a name that no record holds', changed(['Say what', 'Tell Zebulon what']), /names "Zebulon"/],
    [
      'a column that is not there',
      changed(['Amount', 'Sum']),
      /has no table with the columns Sum, Date\. Its tables are .*Amount \(number\)/,
    ],
    [
      'a quote from a table that is not there',
      changed(from('quote("spend.csv#Other", "Materials {number}")')),
      /has no table "Other"\. Its tables/,
    ],
    [
      'a filter that no row passes',
      QUARTERS.replace('rows:', `rows: { where: 'Actual > 0 and Line = "Tea"' }`),
      /No row at "reports" meets Line = "Tea"\. Before this test, 18 passed: meets Actual > 0/,
    ],
    ['a pattern that fits nothing', changed(['came to', 'rose to']), /Copy the words/],
    ['a path that is not there', changed(['minutes/*', 'agendas/*']), /No document is at "agendas/],
    ['an unfinished formula', changed(from('sum("spend.csv", Amount')), /expected "," or "\)"/],
    ['an unknown key', `${SPENDING}colour: red`, /Unrecognized key: "colour"/],
    ['broken YAML', 'kind: [', /not valid YAML/],
    ['nothing', '', /not a valid job file/],
  ])('%s', (_, job, advice) => {
    const out = scratch();
    const { error } = proposer({ out }).call('submit', { job }) as { error: string };
    expect(error).toMatch(/^Refused/);
    expect(error).toMatch(advice);
    expect(readdirSync(join(out, 'train'))).toEqual(['log.jsonl']);
  });

  it('a filter that earlier periods never put to work', () => {
    const reply = submit(
      QUARTERS.replace(
        'hint: spend.csv',
        `from: 'sum("spend.csv", Amount, Category = {Line}, Date in period, Supplier lacks "refund")'`,
      ),
    );
    expect(reply).toMatch(/uses "refund", which no earlier period shows/);
  });

  it('a period in which a simpler formula, as good until then, gives another value', () => {
    const reply = submit(
      changed(
        ['spending last month came to', 'running costs were'],
        ['in period)', 'in period, Category lacks "Loan")'],
      ),
    );
    expect(reply).toMatch(
      /2024-08-05.txt, Spent: sum\("spend.csv", Amount, Date in period\) fits the other cases as well/,
    );
    expect(reply).toMatch(/The latest job, from minutes\/2024-10-05/);
  });

  it('a value that the file asks for twice', () => {
    const reply = submit(SPENDING + SPENDING.slice(SPENDING.indexOf('  - ask')).replace('Spent', 'Outlay'));
    expect(reply).toMatch(/with 6 graded values[\s\S]*An earlier answer of this file/);
  });

  it('an answer that two given amounts add up to', () => {
    const given = "given: { Running: 'running costs were {number}', Loan: 'loans came to {number}' }";
    expect(submit(SPENDING + given)).toMatch(
      /^Refused[\s\S]*2024-08-05.txt, [\d., ]+Spent: The answer follows from the brief/,
    );
  });

  it('the same values under another kind, while the same kind may be submitted again', () => {
    const out = scratch();
    submit(SPENDING, { out });
    expect(submit(changed(['monthly-spending', 'spent']), { out })).toMatch(
      /^Refused[\s\S]*Another job file asks/,
    );
    expect(submit(changed(['Say', 'Work out']), { out })).toMatch(
      /^Accepted[\s\S]*has 6 proposed jobs of 1 kind/,
    );
  });
});

it('shows a proposer one half, with no original', () => {
  const seen = (split) => {
    const desk = proposer({ split });
    return [
      desk.call('list', { path: '**' }),
      desk.call('search', { query: 'hall deposit' }),
      desk.call('read', { path: 'mail/reply.eml' }),
      desk.call('read', { path: 'spend.csv' }),
    ]
      .map(textOf)
      .join('\n');
  };
  expect(seen('train')).toContain('the deposit for the hall comes to £412.75');
  expect(seen('train')).not.toMatch(/2024-12|Pellingbrook|Brackwater/i);
  expect(seen('heldout')).toContain('minutes/2024-12-05.txt');
});

describe('a build', () => {
  const proposed = () => tasksOf(place.out).filter(({ family }) => family === 'proposed-by-scripted');
  const rebuild = () => built(place, { pipeline: place.pipeline });

  it("loads the accepted files, applies them to both halves, and counts them under the model's name", async () => {
    submit(SPENDING, { out: undefined });
    submit(QUARTERS, { out: undefined });
    const { report, warnings } = await rebuild();
    expect(warnings).toEqual([]);
    expect(
      report.halves.map(
        ({ families }) => families.find(({ title }) => title === 'Proposed by scripted')?.kinds,
      ),
    ).toEqual([{ 'monthly-spending': 6, 'quarterly-report': 3 }, { 'monthly-spending': 2 }]);
    expect(readFileSync(join(place.pack, 'report.html'), 'utf8')).toContain(
      'Proposed by scripted</td><td>monthly-spending',
    );
    expect(check(place.pack).failures).toEqual([]);

    const environment = openPack(place.pack);
    const task = proposed().find(({ brief }) => brief.includes('April 2024'));
    const rewardFor = (value) => {
      const episode = environment.start(task.id);
      expect(episode.call('search', { query: spentIn(4) })).toMatchObject({ result: { total: 0 } });
      episode.call('set_cells', { file: 'answers.csv', cells: [{ cell: 'B2', value }] });
      return episode.score().reward;
    };
    expect([rewardFor(`£${spentIn(4)}`), rewardFor(spentIn(3))]).toEqual([1, 0]);
    environment.close();
  });

  it('never applies a file from the held-out half to the training half', async () => {
    const other = await club();
    const desk = new Proposer(other.pack, { model: 'scripted', split: 'heldout' });
    expect(textOf(desk.call('submit', { job: SPENDING }))).toMatch(/^Accepted: 2 proven jobs/);
    desk.close();
    await built(other, { pipeline: other.pipeline });
    expect(
      tasksOf(other.out)
        .filter(({ kind }) => kind)
        .map(({ canary }) => typeof canary),
    ).toEqual(['string', 'string']);
  });

  it("loads a recipe's files, and sets aside one that is broken or has a real name", async () => {
    const request = oneOff('A member asks what the hall deposit is.', 'hall comes to', 'hall deposit is');
    const surname = /From: \w+ (\w+)/.exec(
      documentsOf(place.out).find(({ path }) => path.endsWith('reply.eml'))!.text,
    )![1];
    write(join(place.pipeline, '..'), {
      'recipe.yaml': 'version: 1\nfamilies: [book-entry]\njobFiles: [mine]\n',
      'mine/a real name.yaml': request.replace('A member', 'Pellingbrook'),
      'mine/broken.yml': 'kind: [',
      'mine/request.yaml': `\uFEFF${request.replace('A member', surname)}`,
    });
    const { warnings } = await rebuild();
    expect(warnings).toEqual([
      expect.stringMatching(/real name.yaml made no job. It holds "Pellingbrook"/),
      expect.stringMatching(/broken.yml made no job. This is not valid YAML/),
    ]);
    expect(tasksOf(place.out).filter(({ family }) => family === 'job-files')).toMatchObject([
      { kind: 'answer-request', difficulty: 'easy' },
    ]);
    expect(holding(place.pack, 'Pellingbrook')).toEqual([]);
  });

  it('revokes the jobs that rest on what is withdrawn, and keeps the others', async () => {
    const ids = (kind) => tasksOf(place.out).flatMap((task) => (task.kind === kind ? task.id : []));
    const [quarters, months] = [ids('quarterly-report'), ids('monthly-spending')];
    const { revocations, rebuilt } = await withdrawOn(inline(), place.out, { path: 'reports' });
    expect(revocations.packs.flatMap(({ tasks }) => tasks)).toEqual(expect.arrayContaining(quarters));
    expect([ids('quarterly-report'), ids('monthly-spending')]).toEqual([[], months]);
    expect(rebuilt.warnings.join()).toMatch(
      /quarterly-report-\w+.yaml made no job. No document is at "reports"/,
    );

    await withdrawOn(inline(), place.out, { person: 'Dorcas Pellingbrook' });
    expect(ids('answer-request')).toEqual([]);
    expect(existsSync(join(place.pack, 'manifest.json'))).toBe(true);
  });
});
