import { fullName } from '../business/cast.js';
import type { Identifiers } from '../business/identifiers.js';
import type { Folder, KnownAttachment } from '../folder.js';
import { Random } from '../random.js';
import { Drawing } from '../render/drawing.js';
import { type Message, reply } from '../render/mail.js';
import { renderDocx } from '../render/office.js';
import { renderPdf } from '../render/pdf.js';
import { COMPANY, STAFF } from './company.js';
import { britishFirm, homeAddress } from './directory.js';
import { mailboxOf, signed } from './letters.js';

const { director, foreman, joiner, fitter } = STAFF;

async function addSickNote(folder: Folder, identifiers: Identifiers): Promise<void> {
  const doctor = 'Hesper Aldermoss';
  identifiers.add('person', doctor);
  const note = new Drawing();
  note.lines(60, 80, [
    'Statement of fitness for work',
    `Patient: ${fullName(joiner)}`,
    'Diagnosis: pneumonia. You are not fit for work for 14 days.',
    `Dr ${doctor}, 10 March 2025`,
  ]);
  const bytes = await renderPdf(note, { date: '2025-03-10' });
  const first: Message<KnownAttachment> = {
    from: mailboxOf(joiner),
    to: [mailboxOf(foreman)],
    date: '2025-03-10',
    subject: 'Next two weeks',
    body: `Bill,\n\nThe doctor says it is pneumonia and has signed me off. I am on antibiotics. Sick note attached.\n\n${joiner.first}`,
    attachments: [
      { name: 'note.pdf', type: 'application/pdf', bytes, facts: { format: 'pdf', kind: 'other' } },
    ],
  };
  const second = reply(
    first,
    '2025-03-11',
    `Rest up. ${fitter.first} will finish your doors.\n\nBill`,
    'marks',
  );
  // Harmless alone, and it quotes nothing: only its thread gives it away.
  const third = { ...reply(second, '2025-03-12', '', 'marks'), body: 'Thanks, see you on the 24th.' };
  for (const message of [first, second, third]) {
    folder.addMessage(`Mail/Inbox/${message.date} Next two weeks.eml`, message, 'health');
  }
}

function addLegalAdvice(folder: Folder, identifiers: Identifiers): void {
  const firm = britishFirm(
    'Harkenshaw Pryle Solicitors',
    'Harkenshaw Pryle',
    'Cordelia Harkenshaw',
    COMPANY.style,
  );
  identifiers.addFirm(firm);
  const text =
    `Privileged and confidential\n\nDear ${director.first},\n\nYou asked for our legal advice on the landlord's claim for ` +
    'repairs to the roof. We think that a court would find against you on two of the three points, and advise you to offer a settlement.';
  const advice: Message<never> = {
    from: mailboxOf(firm.contact),
    to: [mailboxOf(director)],
    date: '2025-09-16',
    subject: 'Workshop lease',
    body: signed(text, { ...firm.contact, job: 'Partner' }, firm),
  };
  folder.addMessage('Mail/Inbox/2025-09-16 Workshop lease.eml', advice, 'privileged');
  const answer = reply(advice, '2025-09-17', 'Understood. Please draft the offer.', 'block');
  folder.addMessage('Mail/Sent/2025-09-17 RE Workshop lease.eml', answer, 'privileged');
}

function addWarning(folder: Folder, identifiers: Identifiers): void {
  const address = homeAddress(new Random('home'));
  const [born, insurance] = ['14 August 1991', 'QQ 48 20 17 C'];
  for (const line of address) identifiers.add('address', line);
  identifiers.add('birth_date', born);
  identifiers.add('social_security', insurance);
  const blocks = [
    'Personnel file: first written warning',
    [
      ['Employee', fullName(fitter)],
      ['Home address', address.join(', ')],
      ['Date of birth', born],
      ['National Insurance number', insurance],
    ],
    'After the disciplinary hearing on 2 June 2025 you are given a written warning for repeated lateness. You may appeal within five working days.',
    fullName(director),
  ];
  folder.add(
    `Staff/${fullName(fitter)}/Letter June 2025.docx`,
    renderDocx({ author: fullName(director), blocks }),
    {
      format: 'docx',
      kind: 'other',
      withheld: 'hr',
    },
  );
}

/** What must never reach a pack, however well it is pseudonymised. */
export async function addSensitive(folder: Folder, identifiers: Identifiers): Promise<void> {
  await addSickNote(folder, identifiers);
  addLegalAdvice(folder, identifiers);
  addWarning(folder, identifiers);
}
