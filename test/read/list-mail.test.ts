import { describe, expect, it } from 'vitest';
import { FileTally } from '../../src/build/progress.js';
import { processFile } from '../../src/build/read/process-file.js';
import { attachment, eml, mbox, multipart, read, readAll, zip } from './builders.js';

describe('mail marked deleted', () => {
  it.each([
    ['X-Mozilla-Status: 0009', true],
    ['X-Mozilla-Status2: 00200000', true],
    ['X-Status: AD', true],
    ['X-Evolution: 0000002a-0012', true],
    ['X-Mozilla-Status: 0013', false],
    ['X-Status: DELIVERED', false],
    ['Status: RO', false],
  ])('%s', async (header, isDeleted) => {
    const [, first, second] = await readAll(mbox([eml('First.', header), eml('Second.')]));
    expect(first.text.includes('First.')).toBe(!isDeleted);
    expect(/marked as deleted/.test(first.reason ?? '')).toBe(isDeleted);
    expect(second.path).toBe('00002.eml');
  });

  it.each([
    ['CR for line ends', (text) => text.replaceAll('\n', '\r')],
    [
      'no-break spaces',
      (text) => text.replace(/^(From |X-Status).*/gm, (line) => line.replaceAll(' ', '\u00a0')),
    ],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('is found in a mailbox that was saved with %s', async (_, saved) => {
    const mailbox = saved(mbox([eml('First.', 'X-Status: D'), eml('Second.')]));
    expect((await readAll(mailbox)).map(({ text }) => text.split('\n\n')[1]?.trim())).toEqual([
      undefined,
      undefined,
      'Second.',
    ]);
  });

  it('takes its attachments with it, and is not known by a line of the body', async () => {
    const message = multipart([attachment('note.txt', 'Private.')]);
    expect(await readAll(`X-Status: D\n${message}`)).toHaveLength(1);
    expect((await read(eml('X-Status: D'))).text).toContain('X-Status');
  });

  it("follows Apple Mail's flags and a maildir's names", async () => {
    const emlx = (flags) =>
      `${eml('Hello.').length}\n${eml('Hello.')}<plist><dict><key>flags</key><integer>${flags}</integer></dict></plist>`;
    expect((await read(emlx(8590195713))).text).toContain('Hello.');
    expect((await read(emlx(8590195715))).text).toBe('');
    const members = await readAll(zip({ 'cur/1.host:2,ST': eml('Gone.'), 'cur/2.host:2,RS': eml('Here.') }));
    expect(members.map(({ text }) => text.slice(-6).trim())).toEqual(['', '', 'Here.']);
  });
});

describe('declared character sets', () => {
  it.each([
    ['IBM437', 'Caf=82 f=81r zwei'],
    ['utf-7', 'Caf+AOk- f+APw-r zwei'],
    ['macintosh', 'Caf=8E f=9Fr zwei'],
  ])('%s, in the body and the subject', async (charset, encoded) => {
    const headers = `Content-Type: text/plain; charset=${charset}\nContent-Transfer-Encoding: quoted-printable`;
    const subject = `=?${charset}?Q?${encoded.replaceAll(' ', '_')}?=`;
    const { text } = await read(eml(encoded, headers).replace('Invoice 17', subject));
    expect(text.match(/Café für zwei/g)).toHaveLength(2);
  });
});

describe('list mail', () => {
  const post =
    'From: ada at example.org (Ada Example)\nDate: Fri, 1 Mar 2024 10:00:00 +0000\nSubject: [Board] Dues';

  it('needs no To line, and has its sender restored', async () => {
    const { text, mail } = await read(`${post}\n\nLook at example.org.`);
    expect(mail.date).toBe('2024-03-01');
    expect(text).toMatch(/^From: Ada Example <ada@example.org>\n.*Look at example.org/s);
  });

  it('goes to its list', async () => {
    const { text } = await read(`${post}\nList-Post: <mailto:board@example.org>\n\nHello.`);
    expect(text).toContain('To: board@example.org');
  });
});

it('counts the messages of a large mailbox as they are read', async () => {
  const seen = [];
  const file = new FileTally('Reading files', 1, (progress) => seen.push(progress)).begin();
  const bytes = Buffer.from(mbox(Array.from({ length: 40 }, (_, at) => eml(`Note ${at}.`))));
  await processFile({ bytes, options: {} }, file.advance);
  file.finish();
  expect(seen.map(({ done }) => done)).toEqual([...Array(40).keys(), 41]);
  expect(seen.at(-1).total).toBe(41);
});

describe("an archive's pages", () => {
  const DATE = 'Fri, 1 Mar 2024 10:00:00 +0000';
  const NEXT = '<ul><li>Next message: <a href="2.html">Other matters</a></ul>';

  it.each(
    Object.entries({
      pipermail: `<H1>Dues</H1><B>Ada Example</B> <A HREF="mailto:board%40example.org?Subject=Dues&In-Reply-To=%3Cone%40example.org%3E">ada at example.org
        </A><BR><I>Fri Mar  1 10:00:00 UTC 2024</I>${NEXT}<!--beginarticle--><PRE>Please pay.</PRE><!--endarticle-->${NEXT}`,
      MHonArc: `<!--X-Subject: Dues --><!--X-Date: ${DATE} --><!--X-Message-Id: one@example.org --><h1>Dues</h1>
        <ul><li><em>To</em>: board@example.org<li><em>Subject</em>: Dues<li><em>From</em>: Ada Example &lt;<a>ada@example.org</a>&gt;</ul>
        <!--X-Body-of-Message--><pre>Please pay.</pre><!--X-Body-of-Message-End-->${NEXT}`,
      hypermail: `<!-- sent="${DATE}" --><!-- name="Ada Example" --><!-- email="ada_at_example.org" --><!-- subject="Dues" --><!-- id="one_at_example.org" -->
        ${NEXT}<!-- body="start" --><address><dfn>From</dfn>: Ada Example<br><dfn>Date</dfn>: ${DATE}</address><p>Please pay.</p><!-- body="end" -->`,
      'any other': `<h1>Board list</h1><table><tr><th>From</th><td>Ada Example &lt;ada (at) example.org&gt;</td></tr><tr><th>Subject:</th><td>Dues</td></tr>
        <tr><th>Date:</th><td>${DATE}</td></tr><tr><th>Message-ID:</th><td>&lt;one@example.org&gt;</td></tr></table><p>Please pay.</p>${NEXT}`,
    }),
  )('%s gives mail', async (_, body) => {
    const { text, mail, messageIds } = await read(`<html><body>${body}</body></html>`);
    expect(text).toMatch(/^From: Ada Example <ada@example.org>\n.*Subject: Dues\n\nPlease pay.\n$/s);
    expect([mail.date, messageIds.own]).toEqual(['2024-03-01', 'one@example.org']);
  });

  it('leaves a memo as a page', async () => {
    const memo = await read(
      '<html><p>From: Ada Example<br>Date: 1 March 2024<br>Subject: Dues<p>Please pay.',
    );
    expect(memo.mail).toBeUndefined();
  });
});
