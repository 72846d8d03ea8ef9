import { textField } from '../../../../../extract/fields.js';
import type { TextRange } from '../../../../../model/content.js';
import type { TextField } from '../../../../../model/records.js';
import type { BankLineRecord } from '../../../records.js';

type Details = Partial<Pick<BankLineRecord, 'text' | 'party' | 'parties' | 'reference'>>;

/** Characters, each with its place in the file. */
interface Run {
  text: string;
  places: number[];
}

/** A line or a subfield of this length was cut by the format, perhaps inside a word. */
const FULL_LINE = 65;
const FULL_SUBFIELD = 27;
const NUMBERED = /^(?:\d{3})?([?>~^<])\d\d/;
const SWIFT_CODES =
  'ACCW|ADDR|BENM|BIC|CDTRREF|CDTRREFTP|CHGS|CNTP|CSID|EREF|EXCH|FX|IBAN|ID|IREF|ISDT|ISSR|MARF|NAME|OCMT|ORDP|PREF|PURP|REMI|RTRN|SUM|SVCL|TRTP|TRCD|ULTB|ULTC|ULTD';
const CODED = new RegExp(`^/(?:${SWIFT_CODES})/`);
/** A code's closing slash may open the next one. */
const CODE = new RegExp(`/(${SWIFT_CODES})(?:/(?!(?:${SWIFT_CODES})/)|(?=/))`, 'g');
/** The German banks' SEPA keywords, and the labels that Dutch banks write out. */
const KEYWORD =
  /(EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|PURP|IBAN|BIC|MTLG)[+:]|\b(NAAM|OMSCHRIJVING|KENMERK|BETALINGSKENM|MACHTIGING|INCASSANT)\.?:/gi;

const slice = ({ text, places }: Run, start: number, end?: number): Run => ({
  text: text.slice(start, end),
  places: places.slice(start, end),
});

/** The field without its line ends. */
function unwrap(text: string, at: TextRange): Run {
  const raw = text.slice(at.start, at.end);
  const structured = NUMBERED.test(raw) || CODED.test(raw);
  const run: Run = { text: '', places: [] };
  let lineStart = -':86:'.length;
  for (let index = 0; index < raw.length; index++) {
    const isEnd = raw[index] === '\n';
    const cut = isEnd && (structured || [index - lineStart, index].includes(FULL_LINE));
    if (isEnd) lineStart = index + 1;
    // Some banks give each line of the narrative a tag of its own.
    if (isEnd && raw.startsWith(':86:', index + 1)) {
      index += ':86:'.length;
      if (structured) continue;
    } else if (cut) continue;
    run.text += isEnd ? ' ' : raw[index];
    run.places.push(at.start + index);
  }
  return run;
}

function fieldOf(run: Run | undefined): TextField | undefined {
  const value = run?.text.trim().replace(/\s+/g, ' ');
  if (!run || !value || value === 'NOTPROVIDED') return undefined;
  const [start = 0, last = 0] = [run.text.search(/\S/), run.text.trimEnd().length - 1].map(
    (index) => run.places[index],
  );
  return textField(value, { start, end: last + 1 }, 'structure');
}

/** What follows each marker, by the marker's name. What precedes the first has the empty name. */
function split(run: Run, marker: RegExp): [name: string, part: Run][] {
  const marks = [...run.text.matchAll(marker)];
  return [
    ['', slice(run, 0, marks[0]?.index)],
    ...marks.map((mark, position): [string, Run] => [
      (mark[1] ?? mark[2] ?? '').toUpperCase(),
      slice(run, mark.index + mark[0].length, marks[position + 1]?.index),
    ]),
  ];
}

/** A subfield that is not full ended where its writer ended a line. */
function rejoin(parts: Run[], full: number): Run {
  const spaced = parts.map((part) =>
    part.text.length >= full
      ? part
      : { text: `${part.text}\n`, places: [...part.places, part.places.at(-1) ?? 0] },
  );
  return { text: spaced.map(({ text }) => text).join(''), places: spaced.flatMap(({ places }) => places) };
}

function readKeywords(run: Run): Details {
  // A code takes one line, and what follows it without a keyword is free text.
  const parts = split(run, KEYWORD).flatMap(([name, part]): [string, Run][] => {
    const end = /REF$|^(?:CRED|IBAN|BIC)$/.test(name) ? part.text.search(/\S *\n/) + 1 : 0;
    return end
      ? [
          [name, slice(part, 0, end)],
          ['', slice(part, end)],
        ]
      : [[name, part]];
  });
  const first = (...names: string[]): TextField | undefined =>
    names.flatMap((name) => parts.flatMap(([own, part]) => (own === name && fieldOf(part)) || []))[0];
  const [purpose, reference] = [
    first('SVWZ', 'OMSCHRIJVING', 'MTLG'),
    first('BETALINGSKENM', 'EREF', 'KENMERK'),
  ];
  // Free text that only mentions an IBAN stays whole.
  const isKeyed = parts.some(([name]) => /REF$|^NAAM$|KENM/.test(name));
  const text = purpose ?? (isKeyed ? first('') : fieldOf(run));
  const parties = ['NAAM', 'ABWA', 'ABWE'].flatMap((name) => first(name) ?? []);
  return { text, party: parties[0], parties, reference };
}

function readNumbered(run: Run, separator: string): Details {
  const parts = split(run, new RegExp(`\\${separator}(\\d\\d)`, 'g'));
  const all = (wanted: RegExp): Run[] => parts.flatMap(([name, part]) => (wanted.test(name) ? part : []));
  const purpose = readKeywords(rejoin(all(/^2\d$|^6[0-3]$/), FULL_SUBFIELD));
  const party = fieldOf(rejoin(all(/^3[23]$/), 0)) ?? purpose.party;
  return { ...purpose, party, text: purpose.text ?? fieldOf(all(/^00$/)[0]) ?? party };
}

function readCoded(run: Run, moneyIn: boolean): Details {
  const parts = split(run, CODE);
  const within = (part: Run | undefined, pattern: RegExp): TextField | undefined => {
    const range = part && pattern.exec(part.text)?.indices?.[1];
    return range && fieldOf(slice(part, ...range));
  };
  const first = (name: string, pattern = /^\/*(.*[^/])/d): TextField | undefined =>
    within(parts.find(([own]) => own === name)?.[1], pattern);
  // A name belongs to the role before it. The holder's own role and the ultimate parties come last.
  const passedOver = new RegExp(`^(?:ULT.|${moneyIn ? 'BENM' : 'ORDP'})$`);
  const names = parts.flatMap(([name, part], position) =>
    name === 'NAME' ? { part, rank: Number(passedOver.test(parts[position - 1]?.[0] ?? '')) } : [],
  );
  const party =
    first('CNTP', /^[^/]*\/[^/]*\/([^/]+)/d) ??
    within(names.sort((a, b) => a.rank - b.rank)[0]?.part, /^(.*[^/])/d) ??
    first(moneyIn ? 'ORDP' : 'BENM');
  const cited = first('REMI', /^STRD\/\w*\/([^/]+)/d) ?? first('CDTRREF');
  const reference = cited ?? first('EREF');
  const remitted = first('REMI', /^(?!STRD\/|USTD\/*$)(?:USTD)?\/*(.*[^/])/d);
  const parties = parts.flatMap(
    ([name, part]) => (/^(?:NAME|ULT.)$/.test(name) && within(part, /^\/*([^/]+)/d)) || [],
  );
  return { text: remitted ?? cited ?? first('TRTP') ?? party ?? fieldOf(run), party, parties, reference };
}

/** Field 86: numbered subfields (`?20`), slash codes (`/NAME/`), or free text with or without keywords. */
export function readDetails(text: string, at: TextRange, moneyIn: boolean): Details {
  const run = unwrap(text, at);
  const separator = NUMBERED.exec(run.text)?.[1];
  if (separator) return readNumbered(run, separator);
  return CODED.test(run.text) ? readCoded(run, moneyIn) : readKeywords(run);
}
