import type { TextRange } from '../../../model/content.js';
import type { BankLineRecord, TextField } from '../../../model/records.js';
import { joined, textField } from '../fields.js';

/** A line of this length was cut by the format, perhaps inside a word. */
const FULL_LINE = 65;
const GERMAN = /^\d{3}([?>~^<])\d\d/;
const SWIFT_CODES =
  'ADDR|BENM|BIC|CDTRREF|CDTRREFTP|CNTP|CSID|EREF|FX|IBAN|ID|ISDT|MARF|NAME|ORDP|PREF|PURP|REMI|RTRN|SVCL|TRTP|TRCD|ULTB|ULTC|ULTD';
const CODED = new RegExp(`^/(?:${SWIFT_CODES})/`);

/** The field without its line ends, and a way back from there to the file. */
function unwrap(text: string, at: TextRange) {
  const raw = text.slice(at.start, at.end);
  const structured = GERMAN.test(raw) || CODED.test(raw);
  const places: number[] = [];
  let [flat, lineStart] = ['', -':86:'.length];
  for (let index = 0; index < raw.length; index++) {
    const isEnd = raw[index] === '\n';
    const cut = isEnd && (structured || [index - lineStart, index].includes(FULL_LINE));
    if (isEnd) lineStart = index + 1;
    if (cut) continue;
    flat += isEnd ? ' ' : raw[index];
    places.push(at.start + index);
  }
  const part = (start: number, end: number): TextField | undefined => {
    const value = flat.slice(start, end);
    const [from, to] = [start + value.search(/\S/), start + value.trimEnd().length];
    return value.trim()
      ? textField(
          value,
          { start: places[from] ?? at.start, end: (places[to - 1] ?? at.end) + 1 },
          'structure',
        )
      : undefined;
  };
  return { flat, part };
}

const tidy = (field: TextField | undefined): TextField | undefined =>
  field && { ...field, value: field.value.trim().replace(/\s+/g, ' ') };

/** Field 86: free text, the German banks' numbered subfields (`?20`), or slash codes (`/NAME/`). */
export function readDetails(
  text: string,
  at: TextRange,
): Partial<Pick<BankLineRecord, 'text' | 'party' | 'reference'>> {
  const { flat, part } = unwrap(text, at);
  const subfields = (marker: RegExp) => {
    const marks = [...flat.matchAll(marker)];
    return (wanted: RegExp): (TextField | undefined)[] =>
      marks.flatMap((mark, position) =>
        wanted.test(mark[1] ?? '')
          ? part(mark.index + mark[0].length, marks[position + 1]?.index ?? flat.length)
          : [],
      );
  };
  const separator = GERMAN.exec(flat)?.[1];
  if (separator) {
    const numbered = subfields(new RegExp(`\\${separator}(\\d\\d)`, 'g'));
    const party = tidy(joined(numbered(/^3[23]$/), ''));
    return { text: tidy(joined(numbered(/^2\d$|^6[0-3]$/), '') ?? numbered(/^00$/)[0]) ?? party, party };
  }
  const whole = tidy(part(0, flat.length));
  if (!CODED.test(flat)) return { text: whole };
  const coded = subfields(new RegExp(`/(${SWIFT_CODES})/`, 'g'));
  const reference = tidy(coded(/^EREF$/)[0]);
  return {
    text: whole,
    party: tidy(coded(/^NAME$/)[0]),
    reference: reference?.value === 'NOTPROVIDED' ? undefined : reference,
  };
}
