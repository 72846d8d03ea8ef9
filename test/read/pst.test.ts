import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, it } from 'vitest';
import { read, readAll } from './builders.js';

// Nothing here can write a mailbox, so these are the ones that the library ships as examples.
const example = (name) =>
  readFileSync(createRequire(import.meta.url).resolve(`pst-extractor/example/testdata/${name}`));
const NO_OCR = { pages: 0, pixels: 1 };

it('gives a PST’s messages by folder and node, with their attachments', async () => {
  const [mailbox, ...held] = await readAll(example('enron.pst'), NO_OCR);
  expect(mailbox).toMatchObject({ format: 'pst', status: 'read', container: true });
  const messages = held.filter(({ parent }) => parent === '');
  expect(messages).toHaveLength(71);
  for (const message of messages) {
    expect(message).toMatchObject({
      status: 'read',
      path: expect.stringMatching(/\/\d+\.msg$/),
      mail: { date: expect.any(String) },
    });
  }
  expect(held.filter(({ format, status }) => format === 'xls' && status === 'read')).toHaveLength(6);
}, 30_000);

it('loses nothing from a large folder of an OST', async () => {
  const documents = await readAll(example('pstextractortest@outlook.com.ost'), NO_OCR);
  expect(documents[0]!.status).toBe('read');
  expect(documents.filter(({ path }) => path.includes('holidays/'))).toHaveLength(160);
}, 30_000);

it('refuses a mailbox over the member limit, and notices a cut one', async () => {
  const mailbox = example('enron.pst');
  expect((await read(mailbox, { archiveMembers: 3 })).reason).toMatch(/archiveMembers/);
  expect((await read(mailbox.subarray(0, 200_000), NO_OCR)).status).not.toBe('read');
}, 30_000);
