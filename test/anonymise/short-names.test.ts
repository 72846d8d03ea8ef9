import { describe, expect, it } from 'vitest';
import { isOffensive } from '../../src/anonymise/surrogates/coin.js';
import { listing } from '../../src/anonymise/words/gazetteer.js';
import { withoutPieces } from '../../src/build/rescan/index.js';
import { anonymise } from './estate.js';
import { expectDelivery, type SmallEstate } from './small-estates.js';

const payments = (...payees: string[]) =>
  `Date,Payee,Amount\n${payees.map((payee, at) => `2021-03-1${at},${payee},1${at}.00\n`).join('')}`;

const LEAKS: Record<string, SmallEstate> = {
  'a payee that is a word in lower case, inside a narrative': {
    files: {
      'a.csv': `Date,Payee,Description,Amount\n${['Nora Blenkiron', 'elm', 'Ada Lovick'].map((payee, at) => `2021-03-1${at},${payee},Expense from ${payee} - bounty,1${at}.00\n`).join('')}`,
      'b.txt': 'The bench is made from elm.',
    },
    gone: ['from elm -'],
    stays: ['made from elm'],
  },
  'a well-known firm in a column of kinds': {
    files: {
      'a.csv': `Date,Description,Category,Amount\n${['STRIPE', 'POSTAGE', 'STRIPE', 'POSTAGE'].map((kind, at) => `2021-03-1${at},Monthly charge,${kind},1${at}.00\n`).join('')}`,
    },
    gone: ['STRIPE'],
    stays: ['POSTAGE'],
  },
  "a shop's number in a card's narrative": {
    files: { 'a.txt': 'FUEL 48213577000 on a card, and FUEL#7730418STOP too. The fund has 25000000 in it.' },
    gone: ['48213577000', '7730418STOP'],
    stays: ['25000000'],
  },
  'initials that a list of people gives': {
    files: {
      'a.md': '- Nora Blenkiron (NB)\n- Mattis Morvane (MM, minutes)\n\n*[AL]: Ada Lovick\n',
      'b.md': 'NB moves, AL seconds. Keys: MM.\nCut it to 40 MM by YYYY-MM-DD.',
    },
    gone: ['NB', 'AL', 'Keys: MM'],
    stays: ['40 MM', 'YYYY-MM-DD'],
  },
  'initials that nothing explains': {
    files: {
      'a.md': 'Present: Jorun Dravik, Edda Aumont\n\n- JD & EA: lights\n- EA seconds\n',
      'b.csv': payments('C.H.', 'Vorlesh Ltd'),
    },
    gone: ['JD', 'EA', 'C.H'],
  },
  'users whose names are short or are words': {
    files: {
      'users.json': JSON.stringify(['JD', 'ht', 'bob', 'will'].map((username) => ({ username }))),
      'b.txt':
        "ht fixed the door and bob painted it. JD: fine.\nwill has the key, so it will open. That is will's job.",
    },
    gone: ['JD', 'ht', 'bob', 'will has', "will's"],
    stays: ['it will open'],
  },
  'logins of letters and digits': {
    files: { 'a.txt': 'Merged what quorvi6 and zrp242 sent, with sha256 and base64 as in step2.' },
    gone: ['quorvi6', 'quorvi', 'zrp242', 'zrp'],
    stays: ['sha256', 'base64', 'step2'],
  },
  'payees of one word': {
    files: {
      'a.csv': payments('Square', 'Plausible', 'Box', 'Southern', 'Target'),
      'b.txt':
        'We moved from Box to Plausible. Square charges a fee, and Southern was late.\nRefund from Target.\nA square box is a plausible target. Put the box in the square, by a southern box.',
    },
    gone: ['Square', 'Plausible', 'Box', 'Southern', 'Target'],
    stays: ['A square box is a plausible target'],
  },
  'firms that name accounts': {
    files: {
      'a.journal':
        '2021-01-02 We were paid through Lantern and by Poised\n    Assets:Escrow:Lantern  5 USD\n    Assets:Escrow:Poised  5 USD\n    Income:Workshops\n\n2021-01-03 Moved from Lantern to Poised today\n    Assets:Escrow:Lantern  -5 USD\n    Assets:Stripe  2 USD\n    Assets:Blue River Bank  1 USD\n    Assets:Main Bank  1 USD\n    Expenses:Cleaning\n',
    },
    gone: ['Blue River', 'Lantern', 'Poised', 'Stripe'],
    stays: ['Main Bank', 'Escrow', 'Workshops', 'Cleaning'],
  },
  'surnames that are titles or particles': {
    files: {
      'a.txt':
        'Present: Anton Lord, Harriet Judge, Minh Le\n\nWe thanked Anton Lord and Minh Le for it, and Lord Vorlesh too.',
    },
    gone: ['Lord,', 'Lord and', 'Judge', 'Le', 'Vorlesh'],
    stays: ['and Lord'],
  },
  'a given name before "to", and one that is a month': {
    files: {
      'a.txt':
        'Present: Nick Vorlesh, Jan Quenby\n\nACTION: Nick to post the list.\nKeys: Jan\nThe rent is due on 4 Jan 2021.',
    },
    gone: ['Nick', 'Keys: Jan'],
    stays: ['4 Jan 2021'],
  },
  'a word of the owner': {
    organisation: 'Lattice.io Foundation',
    files: { 'a.txt': 'Lattice Summit 2019\nLattice support' },
    gone: ['Lattice'],
  },
  'a product of the owner': {
    organisation: 'Vorlesh',
    files: {
      'a.txt': `See https://github.com/vorlesh/pewter/pull/12.\n${'We ship with Pewter now, so run pewter again on the pewter sources.\n'.repeat(6)}`,
    },
    gone: ['Pewter', 'pewter'],
  },
  'a known name that opens a longer word': {
    files: {
      'a.csv': payments('Quorvix', 'Dravik Ltd'),
      'b.journal': '2021-01-02 Gift\n    Income:QuorvixGivingFund  -5 USD\n    Assets:Cash\n',
      'c.txt': 'Studio - tolvalabtest123123 app, in com.brenvik.editor',
    },
    gone: ['QuorvixGivingFund', 'tolvalabtest123123', 'brenvik'],
  },
  'a letter that names the owner': {
    organisation: 'K Contributors',
    files: { 'k-project-sprint/a.txt': 'We build K from the k-devel sources.' },
    gone: ['k-project', 'k-devel', 'K'],
  },
  'coordinates and roads': {
    files: {
      'a.txt':
        'Meet at 48.213975, -3.561829 by the roundabout on the A4821.\nhttps://maps.example.org/?mlat=47.381215&z=3\nPrint it on A4 at a rate of 1.08215.',
    },
    gone: ['213975', '561829', 'A4821', '381215'],
    stays: ['A4', '1.08215'],
  },
  'phone numbers with letters or loose spaces': {
    files: { 'a.txt': 'Call 312-555-4ZAP (4927) or (416) - 555-0160.' },
    gone: ['312-555', '4927', '0160'],
  },
  'a street without its kind': {
    files: { 'a.txt': 'ATM DEPOSIT 1955 N. HARBOR CHICAGO IL' },
    gone: ['1955 N', 'HARBOR'],
  },
  'an acronym in lower case': {
    files: { 'a.txt': 'We asked the ZQB for a room. Mail Harriet Vorlesh/ZQB@zqb, or zqb staff.' },
    gone: ['ZQB', 'zqb'],
  },
  'a name that opens a wrapped line': {
    files: { 'a.txt': 'I hope to teach a course at\nLanterns, and to stay there.' },
    gone: ['Lanterns'],
  },
  'a name that one sentence treats as a person': {
    files: { 'a.txt': 'please ask hunter about the van.', 'b.txt': 'the keys are with hunter until noon.' },
    gone: ['hunter'],
  },
  'a user whose name is an abbreviation': {
    files: { 'a.txt': '500 #dues:nic\n500 #dues:harriet\n500 #dues:tobias\n-20 glue, nic paid cash' },
    gone: ['nic'],
  },
  'a number that names a file': {
    files: { '7731900.txt': 'Opening balance', '7731904.txt': 'Moved from 7731900 to 7731904.' },
    gone: ['7731900', '7731904'],
  },
};

const DAMAGE: Record<string, SmallEstate> = {
  'the beginning of a longer name': {
    files: {
      'a.txt':
        'We paid the Rehearsal Room Bond today.\nRehearsal Room\nThe rehearsal room is cold, and a rehearsal needs a room.',
    },
    stays: ['today.\nRehearsal Room'],
  },
  'a heading that opens with a given name': {
    files: {
      'a.txt':
        'We hold General Hacking on Fridays. The general mood is good, a general rule for general use. We like hacking, and the hacking goes on.',
    },
    stays: ['General Hacking'],
  },
  'a group of people': {
    files: {
      'a.txt':
        'From: Harriet Vorlesh\nTo: Market Participants\nSubject: Prices\n\nAll market participants know the market, and the participants agree.\nNotice to Market Participants',
    },
    gone: ['Vorlesh'],
    stays: ['Notice to Market Participants'],
  },
  'what was bought for an event': {
    files: {
      'a.csv':
        'Date,Description,Amount,Balance\n2021-03-01,Drinks for Winter Social,-4.00,96.00\n2021-03-02,Snacks for Hack Day,-6.00,90.00\n',
      'b.txt': 'Bring the drinks and some snacks. We had drinks and snacks.',
    },
    stays: ['Drinks for', 'Snacks for'],
  },
  'a status in a column of people': {
    files: {
      'a.md': ['Harriet Vorlesh', 'Tobias Quenby', 'Maria Dravik']
        .map((name) => `| Motion | Text |\n| - | - |\n| Moved | ${name} |\n| Status | Accepted |\n`)
        .join('\n'),
      'b.txt': 'It was accepted, as we had accepted the last. '.repeat(6),
    },
    gone: ['Vorlesh'],
    stays: ['Status | Accepted'],
  },
  'file names and times': {
    files: { 'a.txt': 'Use Default@2x.png and configure.ac, as in 2015-10-16 14-38-53 capture.' },
    stays: ['Default@2x.png', 'configure.ac', '2015-10-16 14-38-53'],
  },
  'an article after a name': {
    files: {
      'a.csv': payments('Harriet Vorlesh Associates'),
      'b.txt': 'Send it to Harriet Vorlesh. A copy is kept.',
    },
    gone: ['Vorlesh'],
    stays: ['A copy'],
  },
  'German nouns and legal forms': {
    organisation: 'Quellhorst e.V.',
    files: {
      'a.txt':
        'Das Thema ist die Arbeit im Quellhorst e.V., und wir sind mit dem Thema und mit der Arbeit nicht fertig. Anlage V folgt.',
    },
    gone: ['Quellhorst'],
    stays: ['Das Thema ist die Arbeit', 'e.V.', 'Anlage V'],
  },
  'a total that includes tax': {
    files: { 'a.txt': 'Fundraising Expenses (Inc GST) were low.' },
    stays: ['Fundraising Expenses'],
  },
};

describe.each(Object.entries({ LEAKS, DAMAGE }))('%s', (_, estates) => {
  it.each(Object.entries(estates))('%s', (_name, estate) => expectDelivery(estate));
});

const KEYS = Array.from({ length: 12 }, (_, seed) => new Uint8Array(32).fill(seed));

describe('surrogates', () => {
  it('gives declared initials those of the new name', () => {
    const [, first, last, initials] = /(\w)\w+ (\w)\w+ \((\w+)\)/.exec(
      anonymise(['- Nora Quenby (NQ)']).texts[0]!,
    )!;
    expect(initials).toBe(first! + last!);
  });

  it('takes a gender from a title', () => {
    for (const key of KEYS) {
      const [text] = anonymise(['We met Mr Andrea Vorlesh and Mrs Tendai Quenby.'], { key }).texts;
      const [, male, female] = /Mr (\w+) .* Mrs (\w+)/.exec(
        text!.toLowerCase().replace(/\bm(?=rs? )/g, 'M'),
      )!;
      expect([listing(male!).given, listing(female!).given]).not.toContain(undefined);
      expect(listing(male!).given).not.toBe('female');
      expect(listing(female!).given).not.toBe('male');
    }
  });

  it('never lets initials spell an offensive word', () => {
    const letters = [...'ABCDJLMRSK'];
    const text = letters.map((letter) => `We met ${letter}.${letter}.${letter}. Vorlesh there.`).join('\n');
    const initials = anonymise([text]).texts[0]!.match(/(?:[A-Z]\.){3}/g)!;
    expect(initials).toHaveLength(letters.length);
    expect(initials.filter((some) => isOffensive(some.replaceAll('.', '').toLowerCase()))).toEqual([]);
  });

  it("gives no reference another one's number", () => {
    const numbers = Array.from({ length: 900 }, (_, at) => String(3001 + at * 7));
    const [text] = anonymise([numbers.map((number) => `Invoice no. ${number}`).join('\n')]).texts;
    const mapped = new Set(text!.match(/\d+/g));
    expect(mapped.size).toBe(numbers.length);
    expect(numbers.filter((number) => mapped.has(number))).toEqual([]);
  });

  it('tells a piece of a delivered word from an original in the bytes of a database', () => {
    const hit = (text: string, file = 'world.sqlite') => ({
      type: 'ORG' as const,
      text,
      file,
      documents: [],
      inBytes: true as const,
    });
    const [piece, whole, inText] = [hit('forschungs'), hit('quellhorst'), hit('forschungs', 'README.md')];
    expect(withoutPieces([piece, whole, inText], ['Die Forschungs\u00addaten'])).toEqual([whole, inText]);
  });
});
