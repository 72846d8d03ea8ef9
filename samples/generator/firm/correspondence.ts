import { LAST_DAY, workday } from '../business/calendar.js';
import { partnerOf } from '../business/cast.js';
import { settledOn } from '../business/payments.js';
import { citedBy } from '../business/trade.js';
import type { Folder, KnownAttachment } from '../folder.js';
import { formatAmount, formatDate, type Language } from '../render/forms.js';
import { type Message, renderMbox, reply } from '../render/mail.js';
import type { Paper } from '../truth.js';
import { COMPANY, STAFF } from './company.js';
import { type Filed, safeNumber } from './filing.js';
import { mailboxOf, signed } from './letters.js';
import type { Year } from './year.js';

type Mail = Message<KnownAttachment>;

const { bookkeeper, buyer } = STAFF;

const COVER_NOTES: Record<Language, [subject: string, greeting: string, closing: string]> = {
  en: [
    'Invoice',
    `Hello ${bookkeeper.first},\n\nOur latest invoice is attached. Thank you for your business.`,
    'Kind regards',
  ],
  fr: [
    'Facture',
    'Bonjour Madame,\n\nVeuillez trouver ci-joint notre facture. Merci de votre confiance.',
    'Cordialement',
  ],
  de: [
    'Rechnung',
    'Guten Tag,\n\nanbei erhalten Sie unsere Rechnung. Vielen Dank für Ihren Auftrag.',
    'Mit freundlichen Grüßen',
  ],
};

function attached({ paper, bytes, facts }: Filed): KnownAttachment[] {
  return [{ name: `${safeNumber(paper)}.pdf`, type: 'application/pdf', bytes, facts }];
}

function fromPartner(filed: Filed, date: string, subject: string, text: string): Mail {
  const partner = partnerOf(COMPANY, filed.paper.party);
  const body = signed(text, partner.contact, partner);
  return {
    from: mailboxOf(partner.contact),
    to: [mailboxOf(bookkeeper)],
    date,
    subject,
    body,
    attachments: attached(filed),
  };
}

function coverNote(filed: Filed): Mail {
  const { number, date, party } = filed.paper;
  const [subject, text, closing] = COVER_NOTES[partnerOf(COMPANY, party).style.language];
  const message = fromPartner(filed, date, `${subject} ${number}`, text);
  return { ...message, body: message.body.replace('Kind regards', closing) };
}

function resend(filed: Filed): Mail {
  const { number, date } = filed.paper;
  const text = `Hi ${bookkeeper.first},\n\nI am not sure that ${number} reached you, so here it is again. Ignore this if you have it.`;
  return fromPartner(filed, workday(date, 9), `Copy of invoice ${number}`, text);
}

function advice(filed: Filed): Mail {
  const text = 'Dear supplier,\n\nA payment is on its way to you. The attached advice lists what it covers.';
  return fromPartner(filed, filed.paper.date, `Remittance advice ${filed.paper.number}`, text);
}

/** A complaint about missing goods, the credit note that answers it, and thanks. */
function shortageThread(filed: Filed, invoice: Paper): Mail[] {
  const { paper } = filed;
  const partner = partnerOf(COMPANY, paper.party);
  const missing = paper.lines.map(({ quantity, description }) => `${quantity} x ${description}`).join(', ');
  const complaint: Mail = {
    from: mailboxOf(buyer),
    to: [mailboxOf(partner.contact)],
    cc: [mailboxOf(bookkeeper)],
    date: workday(invoice.date, 1),
    subject: `Query on invoice ${invoice.number}`,
    body: signed(
      `Hi ${partner.contact.first},\n\nBill has checked this against what we had, and you have charged for more than we got: ${missing}. Could you send a credit?`,
      buyer,
      COMPANY,
    ),
  };
  const apology = `Sorry about that, ${buyer.first}. Credit note ${paper.number} is attached.`;
  const answer = {
    ...reply(complaint, paper.date, signed(apology, partner.contact, partner), 'block'),
    attachments: attached(filed),
  };
  const thanks = `Thanks ${partner.contact.first}. May will take it off the next payment.\n\n${buyer.first}`;
  return [complaint, answer, reply(answer, paper.date, thanks, 'marks')];
}

function reminderThread(invoice: Paper, due: string): Message[] {
  const partner = partnerOf(COMPANY, invoice.party);
  const text =
    `Dear ${partner.contact.first},\n\nOur invoice ${invoice.number} for £${formatAmount(invoice.total)} fell due on ` +
    `${formatDate(due, 'D MMMM')} and is not yet settled. May I ask when we can expect payment?`;
  const reminder: Message = {
    from: mailboxOf(bookkeeper),
    to: [mailboxOf(partner.contact)],
    date: workday(due, 3),
    subject: `Overdue: ${invoice.number}`,
    body: signed(text, bookkeeper, COMPANY),
  };
  const promise =
    'Hello May,\n\nThe bill was waiting for a signature. It is approved now and will be in our next run.';
  return [
    reminder,
    reply(reminder, workday(reminder.date, 1), signed(promise, partner.contact, partner), 'marks'),
  ];
}

function every<T>(step: number, items: T[]): T[] {
  return items.filter((_, position) => position % step === 0);
}

export function addCorrespondence(folder: Folder, year: Year, all: Filed[]): void {
  const received = (type: Paper['type'], side: Paper['side']): Filed[] =>
    all.filter(({ paper, facts }) => paper.type === type && paper.side === side && !facts.scan);
  const invoices = received('invoice', 'purchase');
  const shortages = every(2, received('credit_note', 'purchase'))
    .filter(({ paper }) => partnerOf(COMPANY, paper.party).style.language === 'en')
    .flatMap((filed) =>
      citedBy(year.trade, filed.paper).flatMap((invoice) => shortageThread(filed, invoice)),
    );
  const messages = [
    ...every(7, invoices).map(coverNote),
    ...every(31, invoices.slice(7)).map(resend),
    ...every(2, received('remittance', 'sale')).map(advice),
    ...shortages,
  ];
  for (const message of messages) {
    const box = message.from.address.endsWith(COMPANY.domain) ? 'Sent' : 'Inbox';
    folder.addMessage(`Mail/${box}/${message.date} ${message.subject.replace(/[:/]/g, '')}.eml`, message);
  }
  const reminders = received('invoice', 'sale').flatMap(({ paper }) => {
    const late = paper.due && (settledOn(paper, year.statement) ?? LAST_DAY) > workday(paper.due, 9);
    return paper.due && late ? [reminderThread(paper, paper.due)] : [];
  });
  folder.add('Mail/Credit control.mbox', renderMbox(every(3, reminders).flat()), {
    format: 'mbox',
    kind: 'mail',
  });
}
