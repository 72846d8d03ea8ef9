import { addressParser, decodeWords, type Header } from 'postal-mime';

/** Headers that name people but are not part of the text. */
const NAMING =
  /^(x-(from|to|cc|bcc|sender|original-(from|sender|to))|bcc|sender|reply-to|resent-(from|to|cc)|disposition-notification-to|organi[sz]ation)$/;

export function namesInHeaders(headers: Header[]): string[] {
  return headers
    .filter(({ key }) => NAMING.test(key))
    .flatMap(({ key, value }) => {
      if (key.startsWith('x-')) return looseNames(decodeWords(value));
      return key.startsWith('organi')
        ? [decodeWords(value)]
        : addressParser(value, { flatten: true }).map(({ name }) => name);
    });
}

/** Exchange writes `Doe, Jane </O=…>, Roe, Ann </O=…>` without quotes, which no address parser takes. */
function looseNames(list: string): string[] {
  const pieces = list.split(/<[^<>]*>|;/);
  return pieces
    .flatMap((piece, at) => {
      const parts = piece
        .split(',')
        .map((part) => part.replace(/^[\s"']+|["']\s*$|\s$/g, ''))
        .filter((part) => part && !part.includes('@'));
      const [first = ''] = parts;
      const isSurnameFirst = parts.length === 2 && (at < pieces.length - 1 || !first.includes(' '));
      return isSurnameFirst ? [parts.join(', ')] : parts;
    })
    .filter((name) => !/^\/|undisclosed.recipients/i.test(name));
}
