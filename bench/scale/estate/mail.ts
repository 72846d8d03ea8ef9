import { workday } from '../../../samples/generator/business/calendar.js';
import type { Company, Partner } from '../../../samples/generator/business/cast.js';
import { mailboxOf, signed } from '../../../samples/generator/firm/letters.js';
import type { Random } from '../../../samples/generator/random.js';
import { formatAmount, formatDate } from '../../../samples/generator/render/forms.js';
import { type Attachment, type Message, reply } from '../../../samples/generator/render/mail.js';
import type { Paper } from '../../../samples/generator/truth.js';

const SUBJECTS = ['Query on', 'Payment of', 'Delivery for', 'Approval of', 'Prices on'];
const REMARKS = [
  'The site is closed on Friday, so please call before you come.',
  'We are changing our accounts system next month, and some replies may be slow.',
  'The drawings have been approved, and work can begin as planned.',
  'Two of the boxes were damp when they arrived, but the goods seem sound.',
  'Please quote the number whenever you write to us.',
  'I am away next week, and a colleague will look after anything urgent.',
  'Our prices will stay as they are until the end of the year.',
  'The driver could not find the loading bay and had to come back later.',
  'It would help to have a statement of the account as well.',
];
const ANSWERS = [
  'Thank you. I have checked it against our records and it is in order.',
  'It was waiting for a signature. It is approved now and will be in the next run.',
  'I will look into it and come back to you by the end of the week.',
  'That agrees with what we have. Nothing more is needed.',
];

export function coverNote(
  company: Company,
  partner: Partner,
  paper: Paper,
  file: Attachment,
  random: Random,
): Message {
  const clerk = random.pick(company.staff);
  const text = `Hello ${clerk.first},\n\nOur invoice ${paper.number} is attached. ${random.pick(REMARKS)}`;
  return {
    from: mailboxOf(partner.contact),
    to: [mailboxOf(clerk)],
    date: paper.date,
    subject: `Invoice ${paper.number}`,
    body: signed(text, partner.contact, partner),
    attachments: [file],
  };
}

/** One to three messages about a paper. Each answer quotes what came before. */
export function thread(company: Company, partner: Partner, paper: Paper, random: Random): Message[] {
  const clerk = random.pick(company.staff);
  const about = `${paper.number} of ${formatDate(paper.date, 'D MMMM')}, for £${formatAmount(paper.total)}`;
  const text = `Dear ${clerk.first},\n\nI am writing about ${about}. ${random.some(REMARKS, 3).join(' ')}`;
  const first: Message = {
    from: mailboxOf(partner.contact),
    to: [mailboxOf(clerk)],
    date: workday(paper.date, random.int(1, 12)),
    subject: `${random.pick(SUBJECTS)} ${paper.number}`,
    body: signed(text, partner.contact, partner),
  };
  const answer = signed(`Hi ${partner.contact.first},\n\n${random.pick(ANSWERS)}`, clerk, company);
  const second = reply(first, workday(first.date, 1), answer, random.pick(['marks', 'block'] as const));
  const third = reply(second, second.date, `Thanks ${clerk.first}.\n\n${partner.contact.first}`, 'marks');
  return [first, second, third].slice(0, random.int(1, 3));
}
