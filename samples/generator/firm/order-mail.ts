import { workday } from '../business/calendar.js';
import { partnerOf } from '../business/cast.js';
import type { Identifiers } from '../business/identifiers.js';
import type { Folder } from '../folder.js';
import { Random } from '../random.js';
import { formatAmount } from '../render/forms.js';
import { type Message, reply } from '../render/mail.js';
import { COMPANY, STAFF } from './company.js';
import { mailboxOf, signed } from './letters.js';
import { BANK_MOVE, type OrderStory } from './ordered-goods.js';

const { bookkeeper, buyer } = STAFF;

const ANSWERS = {
  'rise agreed': ['That is agreed. Please go ahead.', 'We accept the new price for this order.'],
  'rise refused': [
    'I am sorry, but we cannot accept that. The price on the order stands.',
    'We do not agree to a rise on an order that you have already taken.',
  ],
  other: ['Thank you. Someone will be here to unload.', 'That is fine. Please use the side gate.'],
};

/** Sound orders have mail too, and some faulty ones have none, so a thread gives nothing away. */
function orderThread({ turn, order, line }: OrderStory): Message<never>[] {
  const random = new Random(`mail ${order.id}`);
  const aboutPrice = turn === 'rise agreed' || turn === 'rise refused';
  if (!aboutPrice && turn !== 'chased' && !random.chance(0.25)) return [];
  const partner = partnerOf(COMPANY, order.party);
  const news = aboutPrice
    ? `Our costs have gone up, and the price of ${line.description} is now £${formatAmount(line.unitPrice)} each. May we supply at that?`
    : 'It is being picked now, and should be with you within the week.';
  const opening: Message<never> = {
    from: mailboxOf(partner.contact),
    to: [mailboxOf(buyer)],
    date: workday(order.date, 1),
    subject: `Your order ${order.number}`,
    body: signed(
      `Hello ${buyer.first},\n\nThank you for order ${order.number}. ${news}`,
      partner.contact,
      partner,
    ),
  };
  const answer = signed(random.pick(ANSWERS[aboutPrice ? turn : 'other']), buyer, COMPANY);
  return [opening, reply(opening, opening.date, answer, 'marks')];
}

function bankNotice(): Message<never> {
  const partner = partnerOf(COMPANY, BANK_MOVE.party);
  const text =
    `Dear ${bookkeeper.first},\n\nAs we confirmed when you rang us, our old bank account closes today. ` +
    `Please send all payments, also for earlier invoices, to IBAN ${BANK_MOVE.bank.iban}.`;
  return {
    from: mailboxOf(partner.contact),
    to: [mailboxOf(bookkeeper)],
    date: BANK_MOVE.date,
    subject: 'Our new bank details',
    body: signed(text, partner.contact, partner),
  };
}

export function addOrderMail(folder: Folder, stories: OrderStory[], identifiers: Identifiers): void {
  identifiers.addFirm({ ...partnerOf(COMPANY, BANK_MOVE.party), bank: BANK_MOVE.bank });
  for (const message of [...stories.flatMap(orderThread), bankNotice()]) {
    const box = message.from.address.endsWith(COMPANY.domain) ? 'Sent' : 'Inbox';
    folder.addMessage(`Mail/${box}/${message.date} ${message.subject.replace(':', '')}.eml`, message);
  }
}
