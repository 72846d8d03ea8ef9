import { sum } from '../../../src/model/collections.js';
import { byDate, dayOf, monthOf, workday } from '../business/calendar.js';
import { type Firm, type Person, partnerOf } from '../business/cast.js';
import { citedBy } from '../business/trade.js';
import type { Folder } from '../folder.js';
import { nth, Random } from '../random.js';
import { formatAmount, formatDate } from '../render/forms.js';
import { type Message, reply } from '../render/mail.js';
import type { Paper, Truth } from '../truth.js';
import { COMPANY, STAFF } from './company.js';
import { type Filed, safeNumber } from './filing.js';
import { mailboxOf, signed } from './letters.js';
import type { Year } from './year.js';

const { bookkeeper, director, buyer } = STAFF;
const REQUESTS = 72;
const SUBJECTS = ['Paperwork', 'A quick request', 'For our records', 'Missing from our file', 'Can you help'];

interface Ask {
  /** A colleague, if it is not the other firm that asks. */
  by?: Person;
  /** Who is to have it, if not the asker. */
  for?: Person;
  text: string;
  papers: Paper[];
  figure?: 'net' | 'tax' | 'total';
}

/** How someone might ask about a paper, given all papers so far. Nothing, if that way does not suit it. */
type Asking = (paper: Paper, known: Paper[], year: Year) => Ask | false;

const isSale = ({ type, side }: Paper): boolean => type === 'invoice' && side === 'sale';
const nameOf = ({ party }: Paper): string => partnerOf(COMPANY, party).name;
const series = (paper: Paper, known: Paper[]): Paper[] =>
  known.filter(({ party, type }) => party === paper.party && type === paper.type);
const ofMonth = (paper: Paper, known: Paper[]): Paper[] =>
  series(paper, known).filter(({ date }) => monthOf(date) === monthOf(paper.date));
const cited = (paper: Paper, year: Year, type: Paper['type']): Paper | undefined =>
  citedBy(year.trade, paper).find((other) => other.type === type);

const ASKINGS: Asking[] = [
  (paper) =>
    isSale(paper) && {
      text: `We have mislaid ${paper.number}. Could you send the invoice again?`,
      papers: [paper],
    },
  (paper, known) =>
    isSale(paper) && {
      text: `Please send all the invoices that you have raised on us in ${formatDate(paper.date, 'MMMM')}.`,
      papers: ofMonth(paper, known),
    },
  (paper) =>
    isSale(paper) && { text: `How much VAT was on invoice ${paper.number}?`, papers: [paper], figure: 'tax' },
  (paper, _, year) => {
    const order = paper.type === 'invoice' && cited(paper, year, 'order');
    return order
      ? { by: buyer, text: `Could you find me the order behind invoice ${paper.number}?`, papers: [order] }
      : false;
  },
  (paper, known) =>
    isSale(paper) &&
    series(paper, known).filter(({ total }) => total === paper.total).length === 1 && {
      text: `Our books show £${formatAmount(paper.total)} to you with no paper behind it. May we have that invoice?`,
      papers: [paper],
    },
  (paper, known) => {
    const pair = series(paper, known).slice(-2);
    const text = `What did invoices ${pair.map(({ number }) => number).join(' and ')} come to together, before VAT?`;
    return isSale(paper) && pair.length === 2 && { text, papers: pair, figure: 'net' };
  },
  (paper, known) =>
    paper.type === 'invoice' &&
    paper.side === 'purchase' && {
      by: buyer,
      for: director,
      text: `Please send the latest invoice from ${nameOf(paper)} to ${director.email} for a meeting.`,
      papers: series(paper, known).slice(-1),
    },
  (paper, _, year) => {
    const order = paper.type === 'delivery_note' && cited(paper, year, 'order');
    return order
      ? { by: buyer, text: `Can I have the delivery note for ${order.number}?`, papers: [paper] }
      : false;
  },
];

/** Requests for papers and figures that are on file, each with its answer. */
export function addRequests(folder: Folder, year: Year, all: Filed[]): Truth['requests'] {
  const random = new Random('requests');
  const unused = new Map(all.filter(({ facts }) => !facts.scan).map((filed) => [filed.paper, filed]));
  const papers = year.trade.papers.toSorted(byDate);
  return Array.from({ length: REQUESTS }).flatMap((_, position) => {
    const date = workday(dayOf(2, 3), Math.floor((position * 322) / REQUESTS));
    const known = papers.filter((paper) => paper.date <= date);
    const asks = known
      .filter((paper) => paper.date < date && workday(paper.date, 24) > date)
      .flatMap((paper) => nth(ASKINGS, position)(paper, known, year) || [])
      .filter((ask) => ask.papers.every((paper) => unused.has(paper)));
    if (asks.length === 0) return [];
    const ask = random.pick(asks);
    const wanted = ask.papers.flatMap((paper) => unused.get(paper) ?? []);
    for (const paper of ask.papers) unused.delete(paper);

    const firm: Firm = ask.by ? COMPANY : partnerOf(COMPANY, ask.papers[0]?.party);
    const asker = ask.by ?? firm.contact;
    const request: Message<never> = {
      from: mailboxOf(asker),
      to: [mailboxOf(bookkeeper)],
      date,
      subject: random.pick(SUBJECTS),
      body: signed(`Hello ${bookkeeper.first},\n\n${ask.text}`, asker, firm),
    };
    const { figure } = ask;
    const amount = figure && sum(ask.papers.map((paper) => paper[figure]));
    const attached = figure ? [] : wanted;
    const words = amount === undefined ? 'Here you are.' : `I make it £${formatAmount(amount)}.`;
    const to = ask.for ?? asker;
    const path = `Mail/Inbox/${date} ${request.subject}.eml`;
    folder.addMessage(path, request);
    folder.addMessage(`Mail/Sent/${date} RE ${request.subject}.eml`, {
      ...reply(request, date, signed(words, bookkeeper, COMPANY), random.pick(['marks', 'block'] as const)),
      to: [mailboxOf(to)],
      attachments: attached.map(({ paper, bytes, facts }) => ({
        name: `${safeNumber(paper)}.pdf`,
        type: 'application/pdf',
        bytes,
        facts,
      })),
    });
    const sent = attached.map(({ paper }) => paper.id);
    return [{ message: path, to: to.email, papers: sent, ...(amount !== undefined && { amount }) }];
  });
}
