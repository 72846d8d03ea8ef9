import { dayOf, MONTHS, workday } from '../../samples/generator/business/calendar.js';
import { fullName, type Person, partnerOf } from '../../samples/generator/business/cast.js';
import type { Trade } from '../../samples/generator/business/trade.js';
import type { Folder } from '../../samples/generator/folder.js';
import { nth } from '../../samples/generator/random.js';
import { formatAmount, formatDate } from '../../samples/generator/render/forms.js';
import type { Message } from '../../samples/generator/render/mail.js';
import type { Paper, Truth } from '../../samples/generator/truth.js';
import { COMPANY, STAFF } from './company.js';

const { clerk, master, buyer, owner } = STAFF;
const mailbox = (person: Person) => ({ name: fullName(person), address: person.email });
const shown = (person: Person): string => `${fullName(person)} <${person.email}>`;

const DUTIES: [party: string, to: Person, subject: string, body: string][] = [
  ['70001', buyer, 'Neue Preise', 'Ab nächstem Monat ändern sich unsere Preise für Stahl.'],
  ['10001', master, 'Zeichnung geändert', 'Die Zeichnung für die Welle hat einen neuen Stand.'],
  ['10002', owner, 'Termin vor Ort', 'Wir möchten gern wieder einmal vorbeikommen.'],
];

/** Only the forwards were kept, as a mail program writes them that puts the subject first. */
export function addForwards(folder: Folder): Truth['forwards'] {
  return MONTHS.flatMap((month) =>
    DUTIES.map(([party, to, topic, body], at) => {
      const subject = `${topic} ${formatDate(dayOf(month, 1), 'MMMM', 'de')}`;
      const date = workday(dayOf(month, 4 + 7 * at));
      const message = `post/gesendet/${date}_wg.eml`;
      const quoted = [
        '-------- Weitergeleitete Nachricht --------',
        `Betreff: \t${subject}`,
        `Datum: \t${formatDate(date, 'DD.MM.YYYY')} 08:15`,
        `Von: \t${shown(partnerOf(COMPANY, party).contact)}`,
        `An: \t${shown(clerk)}`,
      ];
      folder.addMessage(message, {
        from: mailbox(clerk),
        to: [mailbox(to)],
        date,
        subject: `WG: ${subject}`,
        body: `für dich\n\n${quoted.join('\n')}\n\n${body} Es geht um Auftrag ${4100 + 37 * month + at}.`,
      });
      return { message, to: to.email };
    }),
  );
}

/** German customers ask for an invoice again, by its number or its month, or for its amount. */
export function addRequests(folder: Folder, trade: Trade): Truth['requests'] {
  const invoices = trade.papers.filter(
    ({ type, party, date }) => type === 'invoice' && ['10001', '10002'].includes(party) && date < '2025-12',
  );
  const isAloneInMonth = (paper: Paper): boolean =>
    invoices.every(
      (other) =>
        other === paper || other.party !== paper.party || other.date.slice(0, 7) !== paper.date.slice(0, 7),
    );
  return invoices.map((paper, at) => {
    const partner = partnerOf(COMPANY, paper.party);
    const date = workday(paper.date, 6);
    const wants = nth(['number', 'amount', isAloneInMonth(paper) ? 'month' : 'number'] as const, at);
    const question = {
      number: `bitte schicken Sie uns die Rechnung ${paper.number} noch einmal.`,
      amount: `wie hoch war der Betrag der Rechnung ${paper.number}?`,
      month: `könnten Sie uns Ihre Rechnung vom ${formatDate(paper.date, 'MMMM', 'de')} noch einmal senden?`,
    }[wants];
    const request: Message<never> = {
      from: mailbox(partner.contact),
      to: [mailbox(clerk)],
      date,
      subject: `Frage vom ${formatDate(date, 'DD.MM.')}`,
      body: `Guten Tag,\n\n${question}\n\n${partner.name}`,
    };
    const message = `post/anfragen/${date}_${at}.eml`;
    const filed = folder.files().find((file) => file.paper === paper.id && file.filed);
    const bytes = folder.contents.get(filed?.path ?? '') ?? new Uint8Array();
    const facts = { format: 'pdf', kind: 'invoice', paper: paper.id } as const;
    const answer =
      wants === 'amount' ? `Es waren ${formatAmount(paper.total, '1.234,56')} €.` : 'Gern, anbei.';
    const quotation = `Am ${formatDate(date, 'DD.MM.YYYY')} um 10:00 schrieb ${shown(partner.contact)}:`;
    folder.addMessage(message, request);
    folder.addMessage(`post/gesendet/${date}_aw_${at}.eml`, {
      from: mailbox(clerk),
      to: [request.from],
      date: workday(date, at % 3),
      subject: `AW: ${request.subject}`,
      body: `${answer}\n\n${quotation}\n${request.body.replace(/^/gm, '> ')}`,
      replyTo: request,
      attachments: wants === 'amount' ? [] : [{ name: 'Kopie.pdf', type: 'application/pdf', bytes, facts }],
    });
    const sent = wants === 'amount' ? { papers: [], amount: paper.total } : { papers: [paper.id] };
    return { message, to: request.from.address, ...sent };
  });
}
