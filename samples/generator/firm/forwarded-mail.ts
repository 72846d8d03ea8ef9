import { dayOf, workday } from '../business/calendar.js';
import type { Partner, Person } from '../business/cast.js';
import type { Folder } from '../folder.js';
import { nth, Random } from '../random.js';
import { type Message, reply } from '../render/mail.js';
import type { Truth } from '../truth.js';
import { COMPANY, STAFF } from './company.js';
import { CUSTOMERS } from './customers.js';
import { mailboxOf, signed } from './letters.js';
import { WORKSHOP_SUPPLIERS } from './workshop-suppliers.js';

const { bookkeeper, director, estimator, foreman, buyer, fitter, joiner } = STAFF;
const SUPPLIERS = WORKSHOP_SUPPLIERS.filter(({ style }) => style.language === 'en');
const HANDOVER = dayOf(6, 2);
const MESSAGES = 112;

/** `*` stands for one of the things. */
interface Matter {
  senders: Partner[];
  handler(date: string): Person;
  subjects: string[];
  things: string[];
  text: string;
}

const JOINERY = ['staircase', 'shutters', 'wardrobes', 'counter', 'shelving', 'porch', 'benches', 'gates'];
const MATERIALS = ['hardwood', 'plywood', 'hinges', 'lacquer', 'adhesives', 'veneers', 'abrasives'];

const MATTERS: Matter[] = [
  {
    senders: CUSTOMERS,
    handler: () => estimator,
    subjects: ['Estimate for the *', 'Could we have an estimate: *', '* - rough estimate wanted'],
    things: JOINERY,
    text: 'We are thinking of replacing the * next season, and would be glad of an idea of the cost.',
  },
  {
    senders: CUSTOMERS,
    handler: (date) => (date < HANDOVER ? fitter : joiner),
    subjects: ['Repair to the *', '* in need of repair', 'Small repair: *'],
    things: JOINERY,
    text: 'Something has worked loose on the * that you made for us. Somebody should take a look.',
  },
  {
    senders: SUPPLIERS,
    handler: () => buyer,
    subjects: ['Catalogue of *', 'Our catalogue, now with more *', '* catalogue'],
    things: MATERIALS,
    text: 'We have widened our range of *, and our representative would be happy to bring samples.',
  },
  {
    senders: SUPPLIERS,
    handler: () => foreman,
    subjects: ['Safety sheet for *', '*: safety guidance', 'Storing * - a safety reminder'],
    things: MATERIALS,
    text: 'The maker has changed its advice on storing and handling *. Your workshop should know.',
  },
  {
    senders: COMPANY.partners.filter(({ short }) => short === 'Castlemarrow'),
    handler: () => director,
    subjects: ['The *', 'Works to the *', 'About the *'],
    things: ['roof', 'yard', 'car park', 'drains', 'boundary fence', 'lighting', 'signboard', 'gutters'],
    text: 'As your landlord we mean to have the * seen to shortly, and want to agree a convenient week.',
  },
];

/** Mail that reaches the office and is passed on. One late message goes to the director, against the habit. */
export function addForwardedMail(folder: Folder): Truth['forwards'] {
  const random = new Random('forwarded mail');
  return Array.from({ length: MESSAGES }, (_, position) => {
    const matter = nth(MATTERS, position);
    const date = workday(dayOf(1, 3), Math.floor((position * 350) / MESSAGES));
    const [sender, thing] = [random.pick(matter.senders), random.pick(matter.things)];
    const greeted = random.chance(0.2) ? random.pick([director, foreman, estimator]) : bookkeeper;
    const message: Message<never> = {
      from: mailboxOf(sender.contact),
      to: [mailboxOf(bookkeeper)],
      ...(greeted !== bookkeeper && { cc: [mailboxOf(greeted)] }),
      date,
      subject: random
        .pick(matter.subjects)
        .replace('*', thing)
        .replace(/^./, (letter) => letter.toUpperCase()),
      body: signed(`Hello ${greeted.first},\n\n${matter.text.replace('*', thing)}`, sender.contact, sender),
    };
    const handler = position === MESSAGES - 2 ? director : matter.handler(date);
    const note = random.pick(['One for you.', 'Over to you.', 'This came in today.', 'Yours, I think.']);
    const forward = {
      ...reply(message, date, note, 'block'),
      to: [mailboxOf(handler)],
      subject: `FW: ${message.subject}`,
    };
    const name = `${message.subject.replace(':', '')}.eml`;
    const path = `Mail/Inbox/${date} ${name}`;
    folder.addMessage(path, message);
    folder.addMessage(`Mail/Sent/${date} FW ${name}`, forward);
    return { message: path, to: handler.email };
  });
}
