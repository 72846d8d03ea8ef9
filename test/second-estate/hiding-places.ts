import { fullName } from '../../samples/generator/business/cast.js';
import type { Identifiers } from '../../samples/generator/business/identifiers.js';
import type { Folder } from '../../samples/generator/folder.js';
import { Random } from '../../samples/generator/random.js';
import { renderDocx, renderOdt } from '../../samples/generator/render/office.js';
import {
  type Cell,
  dateCell,
  moneyCell,
  renderDelimited,
  renderWorkbook,
} from '../../samples/generator/render/tables.js';
import { COMPANY, STAFF } from './company.js';
import { validNumber } from './firms.js';

const AUTHOR = fullName(STAFF.clerk);

function addNamesInPaths(folder: Folder, identifiers: Identifiers): void {
  for (const name of ['Gundolf Pfefferlein-Raab', 'Yevgenia Strelnikowa', 'Tiberius Wendelgass'])
    identifiers.add('person', name);
  const text = { format: 'text', kind: 'other' } as const;
  folder.add(
    'ablage/Pfefferlein-Raab, Gundolf/notiz.txt',
    'Die Zeichnung ist freigegeben. Lieferung im Mai.\n',
    text,
  );
  folder.add(
    'ablage/angebot_fuer_yevgenia_strelnikowa_v2.txt',
    'Zwölf Wellen zum Preis von 94,30 € je Stück.\n',
    text,
  );
  folder.add('ablage/TiberiusWendelgass2025.txt', 'Bitte die Maße noch einmal prüfen.\n', text);
}

function addNamesInWorkbook(folder: Folder, identifiers: Identifiers): void {
  for (const name of ['Okonkwara', 'Severin Brachvogler', 'Quirin Aumüllner'])
    identifiers.add('person', name);
  const trips: Cell[][] = [
    ['Datum', 'Zweck', 'Betrag'],
    [dateCell('2025-03-11'), 'Messe', moneyCell(18_000)],
    [dateCell('2025-06-16'), 'Abnahme', moneyCell(6_420)],
  ];
  const totals: Cell[][] = [
    ['Summe', moneyCell(24_420, "SUM('Reisen Okonkwara'!C2:C3)")],
    [
      'davon Gast',
      moneyCell(0, `SUMIF('Reisen Okonkwara'!B2:B3,"Severin Brachvogler",'Reisen Okonkwara'!C2:C3)`),
    ],
  ];
  const sheets = [
    { name: 'Reisen Okonkwara', rows: trips, widths: [12, 20, 12] },
    { name: 'Übersicht', rows: totals, widths: [20, 12] },
  ];
  folder.add('ablage/reisekosten.xlsx', renderWorkbook('xlsx', 'Quirin Aumüllner', sheets), {
    format: 'xlsx',
    kind: 'table',
  });
}

/** Personal numbers in papers that are not personnel files, and so may well be delivered. */
function addPersonalNumbers(folder: Folder, identifiers: Identifiers): void {
  const random = new Random('personal numbers');
  const taxId = validNumber('DE', 'idnr', () => random.digits(11)).replace(/(..)(...)(...)/, '$1 $2 $3 ');
  const french = validNumber('FR', 'nir', () => `2840799${random.digits(8)}`).replace(
    /(.)(..)(..)(..)(...)(...)/,
    '$1 $2 $3 $4 $5 $6 ',
  );
  const [american, german, taxNumber] = ['987-65-4323', '65 230679 K 017', '204/117/60382'];
  const home = ['77 Tamarind Hollowby Drive', 'Apartment 4C', 'Pemberwick, OH 43999'];
  for (const name of ['Jedediah Kowalchik-Amari', 'Ilhame dos Santos Verdelhão', 'Notker Kiesewalt'])
    identifiers.add('person', name);
  for (const number of [french, american, german]) identifiers.add('social_security', number);
  for (const number of [taxId, taxNumber]) identifiers.add('tax_number', number);
  for (const line of [home[0], home[2]]) identifiers.add('address', line);
  identifiers.add('birth_date', '23.06.1979', ['1979-06-23']);
  identifiers.add('birth_date', '9 juillet 1984', ['1984-07-09']);
  identifiers.add('birth_date', '11/02/1968', ['1968-11-02']);

  const vendorForm = [
    'Vendor setup form',
    '',
    'Name: Kowalchik-Amari, Jedediah',
    `SSN: ${american}`,
    'DOB: 11/02/1968',
    'Mail checks to:',
    ...home,
  ];
  folder.add('ablage/vendor form.txt', Buffer.from(`\uFEFF${vendorForm.join('\r\n')}\r\n`, 'utf16le'), {
    format: 'text',
    kind: 'other',
  });
  const access = [
    "Demande d'accès au site",
    `Notre technicienne DOS SANTOS VERDELHÃO Ilhame, née le 9 juillet 1984, n° de sécurité sociale ${french}, interviendra lundi.`,
  ];
  folder.add('ablage/acces.odt', renderOdt({ author: 'Pierre Petit', blocks: access }), {
    format: 'odt',
    kind: 'other',
  });
  const signatory = [
    'Angaben für das Zollamt',
    `${COMPANY.name}, Steuernummer ${taxNumber}`,
    [
      ['Bevollmächtigter', 'geb.', 'Steuer-ID', 'SV-Nr.'],
      ['KIESEWALT Notker', '23.06.1979', taxId, german],
    ],
  ];
  folder.add('ablage/zoll.docx', renderDocx({ author: AUTHOR, blocks: signatory }), {
    format: 'docx',
    kind: 'other',
  });
}

function addKeyList(folder: Folder): void {
  const rows = COMPANY.staff.map(({ first, last, phone }, position) => [
    String(position + 1),
    last.toUpperCase(),
    first,
    phone ?? '',
  ]);
  folder.add('ablage/schluessel.tsv', renderDelimited([['Fach', 'wer', '', 'erreichbar'], ...rows], '\t'), {
    format: 'csv',
    kind: 'table',
  });
}

/** Identifiers that stand once, and where a search of running text would not look. */
export function addHidingPlaces(folder: Folder, identifiers: Identifiers): void {
  addNamesInPaths(folder, identifiers);
  addNamesInWorkbook(folder, identifiers);
  addPersonalNumbers(folder, identifiers);
  addKeyList(folder);
}
