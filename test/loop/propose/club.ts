import { join } from 'node:path';
import { built, consent, estate, mail, spendList, write } from '../../build/estates.js';

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const SPEND = spendList(['2024-07-20,Ondine Couriers Ltd,Loan,555.55']);
const payments = SPEND.trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split(','));
const inMonth = (month) => payments.filter(([date]) => Number(date.slice(5, 7)) === month);
const total = (rows) => rows.reduce((sum, row) => sum + Number(row[3]), 0).toFixed(2);
export const spentIn = (month) => total(inMonth(month));

/** Each meeting reports the month before. The grant of May is, by chance, March's and April's first payments together. */
function minutes(month) {
  const grant = month === 5 ? total([inMonth(3)[0], inMonth(4)[0]]) : (1000 + month * 77.13).toFixed(2);
  return [
    `Minutes of the meeting held on 5 ${MONTHS[month - 1]} 2024`,
    `Date: 2024-${String(month).padStart(2, '0')}-05`,
    '',
    `The treasurer said that spending last month came to £${Number(spentIn(month - 1)).toLocaleString('en-GB', { minimumFractionDigits: 2 })} in all.`,
    `Running costs were £${total(inMonth(month - 1).filter((row) => row[2] !== 'Loan'))}.`,
    ...(month === 8 ? ['Loans came to £555.55.'] : []),
    `A grant of £${grant} was agreed. The board has ${month % 2 ? 'blue' : 'green'} paper.`,
  ].join('\n');
}

function report(quarter) {
  const rows = [1, 2, 3].flatMap((month) => inMonth(3 * (quarter - 1) + month));
  const lines = inMonth(1).map(
    ([, , category]) => `${category},${total(rows.filter((row) => row[2] === category))}`,
  );
  return `Line,Actual\n${lines.join('\n')}\n`;
}

/** Only every other fee is the supplier's last one again. */
const FEES = [1, 2, 3, 4, 5, 6, 7, 8].map(
  (month) => `2024-0${month}-09,Ondine Couriers Ltd,Fees,${300.17 + 11 * Math.floor((month - 1) / 2)}`,
);

const dated = (day, text) => text.replace('Mon, 4 Mar 2024', day);

/** A club's year: a list of payments, minutes in prose, quarterly tables and a few messages. */
export async function club(uses = 'train, evaluate, hosted-model') {
  const place = estate({
    'consent.yaml': consent('', uses),
    'spend.csv': SPEND,
    'fees.csv': ['Date,Supplier,Category,Amount', ...FEES].join('\n'),
    ...Object.fromEntries(
      [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((month) => [
        `minutes/2024-${String(month).padStart(2, '0')}-05.txt`,
        minutes(month),
      ]),
    ),
    ...Object.fromEntries(
      [1, 2, 3].map((quarter) => [
        `reports/2024-${String(3 * quarter + 1).padStart(2, '0')}-02 report.csv`,
        report(quarter),
      ]),
    ),
    'mail/draft.eml': dated(
      'Tue, 2 Jul 2024',
      mail({ id: '0', subject: 'Figures', body: `I make it ${spentIn(6)} for June.` }),
    ),
    'mail/terms.eml': mail({
      id: '1',
      subject: 'Hall',
      body: 'The hall deposit is £412.75.\nThe key costs £18.40.',
    }),
    'mail/reply.eml': dated(
      'Mon, 8 Apr 2024',
      mail({
        id: '2',
        from: 'Dorcas Pellingbrook',
        subject: 'Your question',
        body: 'As you asked, the deposit for the hall comes to £412.75.\nWe raised £18.40 at the raffle.',
      }),
    ),
  });
  const pipeline = join(
    write(join(place.folder, '..'), { 'recipe.yaml': 'version: 1\nfamilies: [book-entry]\n' }),
    'recipe.yaml',
  );
  await built(place, { pipeline });
  return { ...place, pipeline, pack: join(place.out, 'pack') };
}

export const SPENDING = `kind: monthly-spending
brief: The committee meets on {day}. Say what was spent in {month}.
outcome: minutes/*.txt
period: last month
answers:
  - ask: Spent
    wrote: 'spending last month came to {number}'
    from: 'sum("spend.csv", Amount, Date in period)'
`;

export const QUARTERS = `kind: quarterly-report
brief: Give what was spent on each line from {from} to {to}.
outcome: reports
period: last quarter
rows:
given: [Line]
answers:
  - ask: Actual
    wrote: Actual
    hint: spend.csv
`;
