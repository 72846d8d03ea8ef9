import { expect, it } from 'vitest';
import { DOMAINS } from '../../../src/domains/index.js';
import { extract } from '../../../src/extract/index.js';
import { readDocuments } from '../../../src/read/index.js';
import { values } from '../books/extract/papers/build.js';

it('reads a message as mail, even when it quotes an invoice', async () => {
  const eml = `From: Ida Mohn <ida@mohn.example>\nTo: tilda@marsh.example\nDate: Thu, 14 Mar 2024 09:00:00 +0000\nSubject: Invoice A-17\n\nINVOICE\nInvoice No: A-17\nTotal  120.00\n`;
  const [extraction] = extract(await readDocuments(new TextEncoder().encode(eml)), DOMAINS);
  expect(extraction).toMatchObject({ kind: 'mail', date: '2024-03-14' });
  expect(values(extraction?.records)).toMatchObject([
    { type: 'message', from: 'ida@mohn.example', to: ['tilda@marsh.example'], subject: 'Invoice A-17' },
  ]);
});
