import { afterEach, expect, it, vi } from 'vitest';
import { WholeDecompression } from '../../../src/read/pdf/inflate.js';
import { LETTER, makePdf, read, write } from './make.js';

afterEach(() => vi.unstubAllGlobals());

it('reads a compressed PDF, whole or with a wrong checksum, as it does through web streams', async () => {
  const whole = await makePdf((pdf) => write(pdf, LETTER), { compress: true });
  const spoilt = Buffer.from(whole);
  spoilt.writeUInt16BE(0, spoilt.indexOf('\nendstream') - 2);
  const expected = [await read(whole), await read(spoilt)];
  expect(expected.map(({ text }) => text.includes('1,284.50'))).toEqual([true, true]);

  const outcomes: string[] = [];
  class Watched extends WholeDecompression {
    constructor(format: string) {
      super(format);
      const chunks = this.readable[Symbol.asyncIterator];
      this.readable[Symbol.asyncIterator] = async function* () {
        outcomes.push('asked');
        yield* chunks();
        outcomes.push('given');
      };
    }
  }
  vi.stubGlobal('DecompressionStream', Watched);
  expect([await read(whole), await read(spoilt)]).toEqual(expected);
  expect(outcomes).toEqual(['asked', 'given', 'asked']);
});
