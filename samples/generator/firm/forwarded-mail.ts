import { dayOf, workday } from '../business/calendar.js';
import type { Partner, Person } from '../business/cast.js';
import type { Folder } from '../folder.js';
import { nth, Random } from '../random.js';
import { type Message, reply } from '../render/mail.js';
import type { Truth } from '../truth.js';
import { COMPANY, STAFF } from './company.js';
import { CUSTOMERS } from './customers.js';
import { CLOSINGS, JOINERY, MATERIALS, OPENINGS, SUBJECTS, type Thing } from './forwarded-wording.js';
import { mailboxOf, signed } from './letters.js';
import { WORKSHOP_SUPPLIERS } from './workshop-suppliers.js';

const { bookkeeper, director, estimator, foreman, buyer, fitter, joiner } = STAFF;
const SUPPLIERS = WORKSHOP_SUPPLIERS.filter(({ style }) => style.language === 'en');
const HANDOVER = dayOf(6, 2);
const MESSAGES = 112;

/** `*` stands for one of the things, and `#` in a subject for the topic. */
interface Matter {
  senders: Partner[];
  handler(date: string): Person;
  topic: string;
  things: Thing[];
  /** It comes up this many rounds after another matter about the same thing, from the same sender. */
  lag?: number;
  texts: string[];
}

const MATTERS: Matter[] = [
  {
    senders: CUSTOMERS,
    handler: () => estimator,
    topic: 'estimate',
    things: JOINERY,
    texts: [
      'We are thinking of replacing the * next season, and would be glad of an idea of the cost.',
      'Our board wants a figure for new * before it decides.',
      'We have money set aside for the * and wonder how far it will stretch.',
      'The plans now include the *, so a rough price would help.',
      'We are asking three firms what they would charge to make the *.',
      'Nothing is broken, but we fancy the * in oak and are curious about the price.',
      'Our budget for next year has a gap where the * should be costed.',
    ],
  },
  {
    senders: CUSTOMERS,
    handler: (date) => (date < HANDOVER ? fitter : joiner),
    topic: 'repair',
    lag: 3,
    things: JOINERY,
    texts: [
      'Something has worked loose on the * that you made for us.',
      'A trolley hit the * and a piece has split off.',
      'Since the wet weather a joint in the * has opened up.',
      'We do not want new *, only the old work put right.',
      'Our caretaker has taped up the * until somebody can mend the damage.',
      'There is a crack in the * that was not there last season.',
      'Two screws have pulled out of the *, and it is getting worse.',
    ],
  },
  {
    senders: SUPPLIERS,
    handler: () => buyer,
    topic: 'catalogue',
    things: MATERIALS,
    texts: [
      'We have widened our range of *, and our representative would be happy to bring samples.',
      'The new edition lists a dozen more lines of *.',
      'We now stock * from a second maker, at keener prices.',
      'Several old lines of * are being replaced, and the brochure shows what follows them.',
      'Our spring pages on * are back from the printer.',
      'Whoever orders your * may like to see what we have added.',
      'There is more choice in * this season than we have ever carried.',
    ],
  },
  {
    senders: SUPPLIERS,
    handler: () => foreman,
    topic: 'safety',
    lag: 4,
    things: MATERIALS,
    texts: [
      'The maker has changed its advice on storing and handling *.',
      'Gloves and goggles are now advised for anyone working with *.',
      'The new edition of the hazard sheet for * replaces the old one.',
      'Your stock of * should be kept well away from heaters.',
      'Whoever uses your * ought to read the revised warnings.',
      'There is fresh guidance on lifting and stacking *.',
      'We have been told to remind every customer about extraction when using *.',
    ],
  },
  {
    senders: COMPANY.partners.filter(({ short }) => short === 'Castlemarrow'),
    handler: () => director,
    topic: 'works',
    things: ['roof', 'yard', 'car park', 'drains', 'boundary fence', 'lighting', 'signboard', 'gutters'].map(
      (name) => [name, 'Access will be needed.'],
    ),
    texts: [
      'As your landlord we mean to have the * seen to shortly, and want to agree a convenient week.',
      'Our contractor is due to start on the * at your unit.',
      'Under the lease the * falls to us, and we have money set aside for it.',
      'All tenants are being told that the * will be out of use for some days.',
      'Our surveyor was not happy with the * on his last round of the estate.',
    ],
  },
];

/** Mail that reaches the office and is passed on. One late message goes to the director, against the habit. */
export function addForwardedMail(folder: Folder): Truth['forwards'] {
  const random = new Random('forwarded mail');
  return Array.from({ length: MESSAGES }, (_, position) => {
    const matter = nth(MATTERS, position);
    const date = workday(dayOf(1, 3), Math.floor((position * 350) / MESSAGES));
    const round = Math.floor(position / MATTERS.length) - (matter.lag ?? 0);
    const turn = (round + matter.things.length) % matter.things.length;
    const [sender, [thing, description]] = [nth(matter.senders, turn), nth(matter.things, turn)];
    const greeted = random.chance(0.2) ? random.pick([director, foreman, estimator]) : bookkeeper;
    const text = [OPENINGS, matter.texts, [description], CLOSINGS]
      .map((choices) => random.pick(choices))
      .join(' ');
    const message: Message<never> = {
      from: mailboxOf(sender.contact),
      to: [mailboxOf(bookkeeper)],
      ...(greeted !== bookkeeper && { cc: [mailboxOf(greeted)] }),
      date,
      subject: random
        .pick(SUBJECTS)
        .replace('*', thing)
        .replace('#', matter.topic)
        .replace(/^./, (letter) => letter.toUpperCase()),
      body: signed(`Hello ${greeted.first},\n\n${text.replace('*', thing)}`, sender.contact, sender),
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
