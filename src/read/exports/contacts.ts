import { decodeText, headText } from '../../text/encodings.js';
import { oneLine } from '../content-builder.js';
import { type Reader, Unreadable } from '../reader.js';
import { present, type User } from './items.js';
import { Users } from './users.js';

/** What a card shows, in order. Photographs, birthdays, ids and programs' own fields are left out. */
const LABELS = {
  org: 'Company',
  title: 'Job title',
  email: 'Email',
  tel: 'Phone',
  adr: 'Address',
  url: 'Website',
  note: 'Note',
};

/** Version 2.1, which phones and Outlook still write, encodes accents and line breaks as mail does. */
function fromQuotedPrintable(value: string, charset: string | undefined): string {
  const bytes = value.replace(/=([\dA-F]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return decodeText(Buffer.from(bytes, 'latin1'), charset);
}

/** A vCard file, as an address book. */
export const contactsReader: Reader = {
  format: 'vcard',
  accepts: (bytes) => /^\s*BEGIN:VCARD/i.test(headText(bytes, 256)),
  async read(bytes) {
    const { default: VCard } = await import('vcf');
    const text = decodeText(bytes)
      .replace(/=[ \t]+$/gm, '=')
      .replace(/^.*QUOTED-PRINTABLE.*=\n(?:.*=\n)*/gim, (lines) => lines.replaceAll('=\n', ''));
    const whole = text.match(/^BEGIN:VCARD(?:(?!^BEGIN:VCARD).)*?^END:VCARD/gims) ?? [];
    if (whole.length === 0)
      throw new Unreadable('Its first card has no end, so it was cut short. Export it again.');
    const cards = whole.map((lines) => {
      const card = new VCard().parse(lines.replaceAll('\n', '\r\n'));
      /** Each value of a property, as its parts between semicolons. */
      const values = (name: string): string[][] =>
        [card.get(name) ?? []].flat().map((property) => {
          const [, parameters] = property.toJSON();
          const written = property.valueOf() ?? '';
          const isEncoded = /quoted-printable/i.test(JSON.stringify(parameters));
          return (isEncoded ? fromQuotedPrintable(written, parameters.charset?.toString()) : written)
            .replace(/^tel:/, '')
            .split(/(?<!\\);/)
            .map((part) =>
              oneLine(part.replace(/\\(.)/g, (_, sign: string) => (/n/i.test(sign) ? ' ' : sign))),
            );
        });
      const [family, given, middle] = values('n')[0] ?? [];
      const names = present([
        values('fn')[0]?.join(' '),
        present([given, middle, family]).join(' '),
        ...values('nickname').flat(),
      ]);
      const shown = Object.entries(LABELS).flatMap(([name, label]) =>
        values(name).flatMap((parts) =>
          present(parts).length > 0 ? `${label}: ${present(parts).join(', ')}` : [],
        ),
      );
      return {
        names,
        handles: values('email').flat(),
        text: [`Name: ${names[0] ?? ''}`, ...shown].join('\n'),
      };
    });
    const users = new Users(
      cards.map(({ names, handles }, at): User => ({ is: 'user', id: String(at), names, handles })),
    );
    const isCut = whole.length < (text.match(/^BEGIN:VCARD/gim)?.length ?? 0);
    return {
      format: 'vcard',
      text: `${cards.map((card) => card.text).join('\n\n')}\n`,
      users: users.all,
      ...(isCut && { partial: 'One of its cards has no end, so it was cut short. Export it again.' }),
    };
  },
};
