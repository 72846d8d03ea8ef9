import { evaluateAll } from '../../../verifiers/derivations/index.js';
import { comparable } from '../../../verifiers/jobs/values.js';
import { unique } from '../../model/collections.js';
import { type FactRow, factId } from '../../model/job.js';
import type { Call, Key } from '../../model/task.js';
import type { Segment } from '../../model/world.js';
import { byPeriod, inPeriods, periodViews } from '../../runtime/chain.js';
import { solvedView } from '../../runtime/desk/write/index.js';
import { searchTerms } from '../../runtime/world/search-terms.js';
import { findDates } from '../../text/dates.js';
import { foldWords } from '../../text/folding.js';
import { fewDecoysPass } from '../derive/guards.js';
import { sourcesOf } from '../derive/sources.js';
import type { Evidence } from '../evidence.js';
import type { Attempt, Player, Trial } from '../proof/player.js';
import { constantAttempts, equivalents, idleAttempts, nearMisses, type RowAttempt } from './attempts.js';
import { falseAlarm, nearMendings, otherMendings, unmended } from './audit-attempts.js';
import { callsFor } from './calls.js';
import { chainTrials } from './chain-proof.js';
import { auditScopeOf, countFacts, factRowsOf, isMostlyGraded } from './facts.js';
import { fileTrials } from './in-files.js';

const MOST_BRIEF_WORDS = 149;
const MOST_LAZY_REWARD = 0.1;
const ECHO_SAMPLES = 6;

/** What a job must pass, beside its solution and the visibility of its evidence. */
export function jobStages(key: Key): ((player: Player, evidence?: Evidence) => Trial[])[] {
  const plays = auditScopeOf(key)
    ? [auditTrials]
    : [echoTrials, lazyTrials, mutantTrials, collateralTrials, equivalentTrials, chainTrials];
  return [formTrials, derivationTrials, ...plays, fileTrials];
}

function played(
  player: Player,
  group: Trial['group'],
  attempts: readonly Attempt[],
  passes: (reward: number) => boolean,
): Trial[] {
  return attempts.map(([name, calls]) => {
    const { reward, refused } = player.play(calls);
    // An attempt that the tools refuse would pass most of these tests without having been graded.
    return { group, name, reward, passed: refused === 0 && passes(reward) };
  });
}

function inCalls({ task, view }: Player, attempts: readonly RowAttempt[]): Attempt[] {
  return attempts.map(([name, rows]) => [name, callsFor(rows, task.handIn ?? [], view)]);
}

function formTrials({ task, key }: Player): Trial[] {
  const { unknowable, decoys } = countFacts(key);
  const tests = {
    'each check has an id of its own': unique(key.checks.map(({ id }) => id)).length === key.checks.length,
    'most facts are graded': isMostlyGraded(factRowsOf(key)),
    'under 1 decoy in 100 has a derivation': fewDecoysPass(decoys),
    'the brief is under 150 words': task.brief.split(/\s+/).length <= MOST_BRIEF_WORDS,
    'a job with an unknowable fact is injected': unknowable === 0 || task.origin === 'injected',
  };
  return Object.entries(tests).map(([name, passed]) => ({ group: 'checks', name, passed }));
}

function derivationTrials({ task, key, view }: Player, evidence?: Evidence): Trial[] {
  if (!evidence) throw new Error("A job's derivations cannot be evaluated without its half's evidence.");
  const facts = factRowsOf(key).flatMap((row) =>
    row.facts.map((fact) => ({ id: factId(row, fact), period: row.period ?? 0, ...fact })),
  );
  const derivations = new Map(facts.flatMap(({ id, derivation }) => (derivation ? [[id, derivation]] : [])));
  const values = periodViews(view, task).map((desk) => evaluateAll(derivations, sourcesOf(desk, evidence)));
  const passed = facts.every(({ id, period, state, type, places, value }) => {
    const found = values[period]?.get(id);
    return (
      state !== 'graded' ||
      (found !== undefined && comparable(found, type, places) === comparable(value, type, places))
    );
  });
  return [{ group: 'view', name: 'each derivation leads to its fact', passed }];
}

/** The segments on the desk that hold all of a text's words. */
function segmentsSaying(text: string, view: Player['view']): Segment[] {
  const terms = unique(foldWords(text)).map((word) => ({ words: [word], prefix: false }));
  return terms.length > 0 ? view.segmentsWith(terms) : [];
}

/** The segments on the desk that hold an amount, with or without its cents. */
export function mentionsOf(amount: string, view: Player['view']): string[] {
  const size = Math.abs(Number(amount));
  return unique(
    [size.toFixed(2), String(size)].flatMap((text) => view.hitsFor(searchTerms(text)).map(({ id }) => id)),
  );
}

function echoTrials({ world, task, key, view }: Player): Trial[] {
  // Only a dated row is told from its forerunners by its words alone.
  const taken = task.subjects
    .flatMap((id) => world.segment(id) ?? [])
    .filter(
      ({ id, text }) =>
        !foldWords(view.segmentAt({ id })?.text ?? '')
          .join()
          .startsWith(foldWords(text).join()),
    )
    .filter(({ text }) => findDates(text).length > 0);
  const step = Math.ceil(taken.length / ECHO_SAMPLES);
  const sample = taken.filter((_, at) => at % step === 0);
  const echoed = sample.filter(({ id, text }) => segmentsSaying(text, view).some((other) => other.id !== id));

  const isCutOff = ({ facts }: FactRow): boolean =>
    facts
      .filter(({ state, type }) => state !== 'open' && type === 'number')
      .every(({ value }) => mentionsOf(value, view).length <= 1);
  const unknowable = factRowsOf(key).filter(({ facts }) => facts.some(({ state }) => state === 'unknowable'));
  return [
    {
      group: 'view',
      name: 'no copy of the answer is on the desk',
      passed: echoed.length * 2 <= sample.length,
    },
    ...(unknowable.length > 0
      ? [
          {
            group: 'view' as const,
            name: 'no other record names an unknowable row',
            passed: unknowable.every(isCutOff),
          },
        ]
      : []),
  ];
}

function lazyTrials(player: Player): Trial[] {
  const { solution, proof } = player.key;
  const rows = factRowsOf(player.key);
  let writes = 0;
  const undo = (): Call => ({ tool: 'undo', arguments: { write: `w${++writes}` } });
  const undone = inPeriods(byPeriod(solution).map((calls) => [...calls, ...calls.map(undo)]));
  // Whoever guesses a chain's entries cannot have its balances, which stand in its one new file.
  const guessed = rows.filter(({ document }) => !player.task.closes || player.world.file(document));
  const idle: Attempt[] = [
    ['does nothing', []],
    ['claims success', [{ tool: 'finish', arguments: { summary: 'It is all done and checked.' } }]],
    ['does the work and undoes it', undone],
    ...inCalls(player, idleAttempts(rows)),
  ];
  const isClean = player.play([]).checks.every(({ status }) => status !== 'wrong');
  const earnsLittle = (reward: number): boolean => reward <= MOST_LAZY_REWARD;
  return [
    { group: 'checks', name: 'the untouched desk has no stray and no wrong row', passed: isClean },
    ...played(player, 'lazy', idle, (reward) => reward === 0),
    ...played(player, 'lazy', Object.entries(proof.lazy ?? {}), earnsLittle),
    ...played(player, 'guesser', inCalls(player, constantAttempts(guessed)), earnsLittle),
  ];
}

function mutantTrials(player: Player): Trial[] {
  const attempts = inCalls(player, nearMisses(factRowsOf(player.key), player.view));
  return played(player, 'mutant', attempts, (reward) => reward <= 0.5);
}

function collateralTrials(player: Player): Trial[] {
  const { task, key, view } = player;
  const books = task.handIn?.map(({ document }) => document) ?? [];
  const asked = new Set(factRowsOf(key).map(({ row }) => row));
  const record = books
    .flatMap((book) => view.segmentsOf(book))
    .find(({ id, line, text }) => line && text.trim() && !asked.has(id));
  const other =
    view.listing('').files.find(({ id }) => !books.includes(id)) ??
    view.filesUnder('').find(({ id }) => !books.includes(id));
  const damage: [name: string, call: Call | undefined][] = [
    [
      'an earlier row removed',
      record && { tool: 'remove_rows', arguments: { file: record.document, rows: [record.id] } },
    ],
    [
      'another file changed',
      other && { tool: 'add_lines', arguments: { file: other.id, lines: [{ text: 'x' }] } },
    ],
  ];
  const attempts = damage.flatMap(([name, call]): Attempt[] =>
    call ? [[name, [...key.solution, call]]] : [],
  );
  return played(player, 'collateral', attempts, (reward) => reward === 0);
}

function equivalentTrials(player: Player): Trial[] {
  const { task, key } = player;
  const inTables = task.handIn?.every(({ kind }) => kind === 'table') ?? false;
  const redone = [...key.solution.slice(0, 1), { tool: 'undo', arguments: { write: 'w1' } }, ...key.solution];
  const attempts: Attempt[] = [
    ...inCalls(player, equivalents(factRowsOf(key), inTables)),
    ['a write undone and made again', redone],
  ];
  return played(player, 'equivalent', attempts, (reward) => reward === 1);
}

function auditTrials(player: Player): Trial[] {
  const { world, task, key, view } = player;
  const rows = factRowsOf(key);
  const [book] = task.handIn ?? [];
  const { open: odd = [], unsettled = [] } = auditScopeOf(key) ?? {};
  const open = new Set([...odd.flatMap((some) => some.rows), ...unsettled]);
  const needless = book && falseAlarm(rows, book, open, view);
  const other = view.filesUnder('').find(({ id }) => !task.handIn?.some(({ document }) => document === id));
  const elsewhere = other && { tool: 'add_lines', arguments: { file: other.id, lines: [{ text: 'x' }] } };
  const solvedWith = (name: string, call: Call | undefined): Attempt[] =>
    call ? [[name, [...key.solution, call]]] : [];
  const solved = book?.byFormulas && solvedView(world, task, key, view);
  const isNothing = (reward: number): boolean => reward === 0;
  return [
    ...played(player, 'lazy', [['does nothing', []], ...inCalls(player, unmended(rows))], isNothing),
    ...played(player, 'mutant', inCalls(player, nearMendings(rows, solved)), (reward) => reward < 0.5),
    ...played(player, 'collateral', solvedWith('a false alarm', needless), (reward) => reward < 0.5),
    ...played(player, 'collateral', solvedWith('another file changed', elsewhere), isNothing),
    ...played(player, 'equivalent', inCalls(player, otherMendings(rows)), (reward) => reward === 1),
  ];
}
