import { fullName, type Person, partnerOf } from '../../samples/generator/business/cast.js';
import type { Identifiers } from '../../samples/generator/business/identifiers.js';
import type { Folder } from '../../samples/generator/folder.js';
import { type Message, renderMbox, reply } from '../../samples/generator/render/mail.js';
import { COMPANY, STAFF } from './company.js';

const { owner, clerk, master, turner, miller, buyer } = STAFF;
const contactOf = (id: string): Person => partnerOf(COMPANY, id).contact;

function note(from: Person, to: Person, date: string, subject: string, ...lines: string[]): Message<never> {
  return {
    from: { name: `${from.last}, ${from.first}`, address: from.email },
    to: [{ name: '', address: to.email }],
    date,
    subject,
    body: lines.join('\n'),
  };
}

function inGerman(identifiers: Identifiers): Message<never>[] {
  identifiers.add('person', fullName(clerk), ['Fritzi']);
  identifiers.add('person', fullName(miller), ['Hakim']);
  identifiers.add('person', fullName(owner), ['Traudl']);
  identifiers.add('person', fullName(buyer), ['Frau Winter', 'H. Winter']);
  identifiers.add('person', 'Ernst Koch', ['Herr Koch', 'Herrn Koch']);
  identifiers.add('person', 'Bodo Kranzlhuber');
  identifiers.add('person', 'Ingeborga zu Falkenrieth');
  identifiers.add('phone', '0171/3920081');
  for (const line of ['Lerchenbühlweg 5', '63997 Obermirgel']) identifiers.add('address', line);
  const first = note(
    master,
    clerk,
    '2025-02-11',
    'teile für hollerstedt',
    'moin fritzi,',
    '',
    'hakim und xiaolun sind mit den wellen fertig. sag bitte der annegret bescheid, dass kranzlhuber',
    'sie morgen fährt (bodo, handy 0171/3920081). traudl weiß schon davon.',
    '',
    'lg maarten',
  );
  return [
    first,
    reply(first, '2025-02-12', 'mach ich. frau v. drosselfeld ist aber bis montag weg.\n\nfritzi', 'marks'),
    note(
      buyer,
      owner,
      '2025-04-03',
      'Reklamation Naben',
      'Hallo Traudl,',
      '',
      'Herr Koch hat angerufen, es ist ihm ernst: die Naben vom letzten Winter klemmen. Ich habe Herrn Koch',
      'Ersatz zugesagt. Die Muster gehen an seine Gutachterin:',
      '',
      'Dr. Ingeborga zu Falkenrieth',
      'Lerchenbühlweg 5',
      '63997 Obermirgel',
      '',
      'Gruß',
      'H. Winter',
    ),
    note(
      contactOf('70001'),
      clerk,
      '2025-09-09',
      'Rückfrage zur Bestellung',
      'Sehr geehrte Frau Müllenkamp-Oyelaran,',
      '',
      'Frau Winter hatte Rundstahl angefragt. Kann Herr Zhuang-',
      'li oder Herr al-Tahrawi die Maße bestätigen?',
      '',
      'i. A. G. Oezdalgan',
      'EISENBRODT&OEZDALGAN',
    ),
  ];
}

function inFrench(identifiers: Identifiers): Message<never>[] {
  identifiers.add('person', 'Pierre Petit', ['M. Petit']);
  identifiers.add('person', 'Éloïsane Le Guervennec');
  identifiers.add('person', 'Marie-Soizic Trémaudière');
  identifiers.add('phone', '06 39 98 27 45');
  return [
    note(
      contactOf('70004'),
      master,
      '2025-05-14',
      'Retard anodisation',
      'Bonjour Maarten,',
      '',
      'Un petit retard sur votre lot. En mon absence, voyez avec LE GUERVENNEC Éloïsane au 06 39 98 27 45,',
      "ou avec marie-soizic (Mme Trémaudière) à l'atelier.",
      '',
      'Bien à vous,',
      'PETIT Pierre',
    ),
    note(
      contactOf('10003'),
      owner,
      '2025-07-02',
      'Visite de vos ateliers',
      'Chère Madame Zwirnbacher,',
      '',
      "M. Petit, d'Aubrevoix, m'a dit du bien de vos pièces. Je passerai à Mirgelthal avec ousmanou le 9 juillet.",
      '',
      'J.-A. de La Roquevaire',
    ),
  ];
}

function inEnglish(identifiers: Identifiers): Message<never>[] {
  const [card, server, gateway] = ['4111 1111 1111 1111', '203.0.113.47', '2001:db8:4a:17::c2'];
  const link = 'https://files.sharelark.example/u/tjwaszczyk/drawings';
  identifiers.add('card', card);
  identifiers.add('ip', server);
  identifiers.add('ip', gateway);
  identifiers.add('ip', '198.51.100.23');
  identifiers.add('url', link, ['sharelark', 'tjwaszczyk']);
  identifiers.add('person', 'Hope Baker', ['Ms. Baker']);
  identifiers.add('person', 'Venkatarao Subbalingam', ['Venky']);
  identifiers.add('person', 'Oluwafikemi Adebanjoko');
  identifiers.add('email', 'fikemi_a1987@postbox.example', ['fikemi']);
  const request = note(
    contactOf('10004'),
    master,
    '2025-08-19',
    'drawings + sample order',
    'hey maarten,',
    '',
    `hope all is well! venky (Subbalingam, Venkatarao in the directory) put the drawings at ${link}`,
    `if thats blocked try ${server} or ${gateway}. cc oluwafikemi adebanjoko on anything urgent, she reads`,
    'fikemi_a1987@postbox.example on the road.',
    '',
    'thx, hope',
  );
  const payment = note(clerk, contactOf('70006'), '2025-10-21', 'Seat renewal');
  return [
    { ...request, headers: ['Received: from relay.silver-creek.example ([198.51.100.23])'] },
    reply(
      request,
      '2025-08-20',
      'Dear Ms. Baker,\n\ngot them, thanks to Venky. MaartenVanDerKlooswijk is my name on the portal.\n\nMvdK',
      'block',
    ),
    {
      ...payment,
      html:
        `<p>Hi DeShontay,</p><p>Please charge the renewal to our Visa ${card}, holder W ZWIRNBACHER. ` +
        `The seat is for <a href="mailto:${turner.email}">Xiao<b>lun</b></a>.</p><p>Friederike M&uuml;llenkamp-Oyelaran</p>`,
    },
  ];
}

/** Mail as people really write it: nicknames, lower case, surnames first, and third parties in passing. */
export function addChatter(folder: Folder, identifiers: Identifiers): void {
  const german = inGerman(identifiers);
  for (const message of [...german.slice(2), ...inFrench(identifiers), ...inEnglish(identifiers)]) {
    folder.addMessage(`post/${message.date}_${message.from.address.split('@')[0]}.eml`, message);
  }
  folder.add('post/fritzi-archiv', renderMbox(german.slice(0, 2)), { format: 'mbox', kind: 'mail' });
}
