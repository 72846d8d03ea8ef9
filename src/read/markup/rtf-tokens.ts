import { latin1 } from '../../text/bytes.js';

export type RtfToken =
  | { kind: 'open' | 'close' }
  | { kind: 'word'; word: string; value?: number }
  /** Bytes in the current code page, one per character. */
  | { kind: 'text'; bytes: string };

export function* rtfTokens(bytes: Uint8Array): Generator<RtfToken> {
  const source = latin1(bytes);
  const pattern = /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n\0]+)/gs;
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const [, word, value, hex, symbol, brace, text] = match;
    if (word === 'bin') pattern.lastIndex += Math.max(0, Number(value ?? 0));
    else if (word) yield { kind: 'word', word, value: value === undefined ? undefined : Number(value) };
    else if (hex) yield { kind: 'text', bytes: String.fromCharCode(Number.parseInt(hex, 16)) };
    else if (brace) yield { kind: brace === '{' ? 'open' : 'close' };
    else if (symbol && !'\\{}'.includes(symbol))
      yield { kind: 'word', word: /[\r\n]/.test(symbol) ? 'par' : symbol };
    else yield { kind: 'text', bytes: symbol ?? text ?? '' };
  }
}
