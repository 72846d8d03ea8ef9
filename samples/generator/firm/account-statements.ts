import { sum } from '../../../src/model/collections.js';
import type { IsoDate } from '../../../src/model/dates.js';
import { dayOf } from '../business/calendar.js';
import { fullName, type Partner } from '../business/cast.js';
import { isBooked, signOf } from '../business/trade.js';
import type { Folder } from '../folder.js';
import { Drawing } from '../render/drawing.js';
import { formatAmount, formatDate } from '../render/forms.js';
import { renderPdf } from '../render/pdf.js';
import type { Paper } from '../truth.js';
import { COMPANY } from './company.js';
import type { Year } from './year.js';

const STATEMENT_DAYS = [dayOf(3, 31), dayOf(5, 31), dayOf(7, 31), dayOf(9, 30), dayOf(11, 30)];

interface OpenPaper {
  paper: Paper;
  left: number;
}

function openPapers({ trade, statement }: Year, partner: Partner, day: IsoDate): OpenPaper[] {
  const settled = statement.filter(({ date }) => date <= day).flatMap(({ allocations }) => allocations);
  return trade.papers
    .filter((paper) => paper.party === partner.id && isBooked(paper) && paper.date <= day)
    .map((paper) => {
      const own = settled.filter((allocation) => allocation.paper === paper.id);
      const paid = sum(own.map(({ amount, discount = 0 }) => amount + discount));
      return { paper, left: signOf(paper) * paper.total - paid };
    })
    .filter(({ left }) => left !== 0);
}

function draw(partner: Partner, day: IsoDate, open: OpenPaper[]): Drawing {
  const [issuer, recipient] = partner.side === 'sale' ? [COMPANY, partner] : [partner, COMPANY];
  const { dates, numbers } = issuer.style;
  const page = new Drawing();
  page.text(50, 65, 'Statement of Account', { size: 20, bold: true });
  page.text(545, 58, issuer.name, { size: 12, bold: true, align: 'right' });
  page.lines(545, 74, [...issuer.address, issuer.phone], { size: 9, align: 'right' });
  page.lines(50, 150, [recipient.name, ...recipient.address]);
  page.pairs(360, 545, 150, [['Statement date', formatDate(day, dates)]]);
  const end = page.table(
    260,
    [
      ['Date', 50],
      ['Type', 160],
      ['Reference', 250],
      ['Amount', 450, 'right'],
      ['Outstanding', 545, 'right'],
    ],
    open.map(({ paper, left }) => [
      formatDate(paper.date, dates),
      paper.type === 'invoice' ? 'Invoice' : 'Credit',
      paper.number,
      formatAmount(signOf(paper) * paper.total, numbers),
      formatAmount(left, numbers),
    ]),
  );
  const owed = formatAmount(sum(open.map(({ left }) => left)), numbers);
  page.pairs(360, 545, end + 14, [['Total outstanding', `£${owed}`]], { bold: true });
  return page;
}

/** Every other month, statements pass between the firm and the partners whose accounts are least simple. */
export async function addAccountStatements(folder: Folder, year: Year): Promise<void> {
  const partners = COMPANY.partners.filter(
    ({ pays, style }) => pays !== 'singly' && pays !== 'by-debit' && style.language === 'en',
  );
  for (const partner of partners) {
    for (const date of STATEMENT_DAYS) {
      const open = openPapers(year, partner, date);
      if (open.length === 0) continue;
      const sale = partner.side === 'sale';
      const author = fullName((sale ? COMPANY : partner).contact);
      folder.add(
        `${sale ? 'Sales' : 'Purchases'}/Statements/${partner.short} ${date}.pdf`,
        await renderPdf(draw(partner, date, open), { date, author }),
        { format: 'pdf', kind: 'account_statement', filed: true },
      );
    }
  }
}
