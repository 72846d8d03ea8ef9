import { describe, expect, it } from 'vitest';
import { textAt } from '../../src/model/content.js';
import {
  attachment,
  eml,
  grid,
  HEADERS,
  join,
  mbox,
  msg,
  multipart,
  read,
  readAll,
  tnef,
  zip,
} from './builders.js';

const bodyOf = (document) => textAt(document, document.mail.body);

describe('a message', () => {
  it('is its decoded headers, a blank line and the body', async () => {
    const document = await read(
      [
        'From: =?utf-8?Q?Zo=C3=AB_Example?= <zoe@example.com>',
        'To: "Sample, Ben" <ben@example.org>,\r\n cy@example.org',
        'Cc: Team: di@example.org;',
        'Bcc: Eve Hidden <eve@example.org>',
        'X-To: Sample, Ben </O=EXAMPLE/CN=BEN>, Cy Model <cy@example.org>',
        'Date: Fri, 1 Mar 2024 23:30:00 -0800',
        'Subject: =?windows-1252?Q?Caf=E9_=805=0ATo:_x?=',
        'Message-ID: <two@example.com>',
        'References: <zero@example.com> <one@example.com>',
        'In-Reply-To: <one@example.com>',
        '',
        'Paid.\r\n',
      ].join('\r\n'),
    );
    expect(document.text).toBe(
      'From: Zoë Example <zoe@example.com>\nTo: "Sample, Ben" <ben@example.org>, cy@example.org\nCc: di@example.org\nDate: Fri, 1 Mar 2024 23:30:00 -0800\nSubject: Café €5 To: x\n\nPaid.\n',
    );
    const { from, to, date } = document.mail!;
    expect([from!.name, to[0]!.name, to[1]!.address].map((range) => textAt(document, range!))).toEqual([
      'Zoë Example',
      'Sample, Ben',
      'cy@example.org',
    ]);
    expect(date).toBe('2024-03-01');
    expect(document.messageIds).toEqual({
      own: 'two@example.com',
      earlier: ['zero@example.com', 'one@example.com'],
    });
    expect(document.metadataNames).toEqual(['Eve Hidden', 'Sample, Ben', 'Cy Model']);
  });

  it('reads 8-bit text that names no character set', async () => {
    expect(bodyOf(await read(Buffer.from(eml('Réglé: £5\n'), 'latin1')))).toBe('Réglé: £5\n');
  });

  it('turns HTML into text and prefers it for its tables', async () => {
    const html =
      '<style>p{}</style><p>Due &amp; owing</p><table><tr><td>A-1<td>5.00<tr><td>A-2<td>6.00</table>';
    const document = await read(
      multipart(['\nDue & owing A-1 5.00 A-2 6.00', `Content-Type: text/html\n\n${html}`], 'alternative'),
    );
    expect(bodyOf(document)).toBe('Due & owing\n\nA-1\t5.00\nA-2\t6.00\n');
    expect(grid(document)[1]).toEqual(['A-2', '6.00']);
  });

  it('gives attachments, inline parts and enclosed messages safe, distinct names', async () => {
    const documents = await readAll(
      multipart([
        '\nbegin 644 old.txt\n#0V%T\n`\nend',
        attachment('../../a.txt', 'one'),
        attachment('b.txt', 'two', 'inline'),
        attachment('B.txt', 'three'),
        `Content-Type: message/rfc822\n\n${multipart([attachment('c.zip', zip({ 'd/e.txt': 'four' }))], 'related')}`,
      ]),
    );
    expect(documents.map(({ path }) => path).slice(1)).toEqual([
      '.._.._a.txt',
      'b.txt',
      'B (2).txt',
      'attachment-4.eml',
      'attachment-4.eml/c.zip',
      'attachment-4.eml/c.zip/d/e.txt',
      'old.txt',
    ]);
    expect(documents.slice(-2)).toMatchObject([
      { parent: 'attachment-4.eml/c.zip', text: 'four' },
      { text: 'Cat' },
    ]);
  });

  it('says when the body is encrypted', async () => {
    const document = await read(
      eml('AAAA\n', 'Content-Type: application/pkcs7-mime; smime-type=enveloped-data'),
    );
    expect(document).toMatchObject({ status: 'partial', reason: expect.stringMatching(/encrypted/) });
  });

  it('reads Apple Mail’s wrapper', async () => {
    const message = eml('Paid.\n');
    expect(bodyOf(await read(join(`${message.length}  \n`, message, '<plist/>')))).toBe('Paid.\n');
  });
});

describe('quoted history', () => {
  const quoted = async (body, header = '') => {
    const document = await read(eml(body, header));
    return document.mail!.quoted.map((range) => textAt(document, range));
  };

  it.each([
    '-----Original Message-----\nFrom: Ben\n\nOld.',
    '________________\nFrom: Ben\nSent: Friday\nTo: Ada\nSubject: Planks\n\nOld.',
    'De : Ben\nEnvoyé : vendredi\nÀ : Ada\nObjet : Planches\n\nAncien.',
    'Von: Ben\nGesendet: Freitag\nAn: Ada\nBetreff: Bretter\n\nAlt.',
    '-----Ursprüngliche Nachricht-----\nAlt.',
    '---------- Forwarded by Ada Example/Office on 03/01/2024 09:00 AM ----------\nOld.',
    '\tBen Sample@Office\n\t03/01/2024 09:00 AM\n\n\t To: Ada\n\t cc:\n\t Subject: Planks\n\nOld.',
    'Ben Sample <ben@example.org> on 03/01/2024 09:00:12 AM\nTo: Ada\nSubject: Planks\n\nOld.',
    'On Fri, 1 Mar 2024 at 09:00, Ben Sample\n<ben@example.org> wrote:\n\n> Old.\n>\n> Older.',
    'Le 1 mars 2024 à 09:00, Ben a écrit :\n> Ancien.',
    'Am 01.03.2024 um 09:00 schrieb Ben Sample:\nAlt.',
  ])('%j', async (history) => {
    expect(await quoted(`Agreed.\n\n${history}\n`)).toEqual([history]);
  });

  it('leaves answers between quoted lines as new text', async () => {
    expect(await quoted('> How many?\nTen.\n> When?\nFriday.\n')).toEqual(['> How many?', '> When?']);
  });

  it('does not take a journey or an indent for history', async () => {
    expect(await quoted('From: Leeds\nTo: York\nDate: Friday\n')).toEqual([]);
    expect(
      await quoted(
        '<blockquote>Terms</blockquote><blockquote type="cite">Old.</blockquote>',
        'Content-Type: text/html',
      ),
    ).toEqual(['> Old.']);
  });
});

describe('mail containers', () => {
  it('splits an mbox only at postmarks, and keeps names as it grows', async () => {
    const first = eml('>From here on.\n\nFrom Monday at 9:30 we open.\n');
    const documents = await readAll(mbox([first, 'Subject: Bare\n\nTwo.\n']));
    expect(documents).toMatchObject([
      { container: true },
      { path: '00001.eml' },
      { path: '00002.eml', format: 'eml' },
    ]);
    expect(bodyOf(documents[1])).toBe('From here on.\n\nFrom Monday at 9:30 we open.\n');
    expect((await readAll(mbox([first])))[1]).toEqual(documents[1]);
  });

  it('reads MSG like the same message in EML', async () => {
    const [message, note] = await readAll(msg('Paid.\r\n'));
    const headers = HEADERS.replace(/\nMessage-ID.*/, '').replace(
      'ben@example.org',
      'Ben Sample <ben@example.org>',
    );
    expect(message).toMatchObject({
      text: `${headers}\n\nPaid.\n`,
      messageIds: { own: 'one@example.com', earlier: ['zero@example.com'] },
    });
    expect(note).toMatchObject({ path: 'note.txt', text: 'Paid in full.' });
  });

  it('opens winmail.dat, with or without a body', async () => {
    const [, wrapper, file] = await readAll(
      multipart([attachment('winmail.dat', tnef('Reçu de mars.txt', 'Paid.'))]),
    );
    expect(wrapper!.container).toBe(true);
    expect(file).toMatchObject({ path: 'winmail.dat/Reçu de mars.txt', text: 'Paid.' });
    const wrapped =
      '{\\rtf1\\fromhtml1{\\*\\htmltag <p>}\\htmlrtf RTF only\\htmlrtf0 See {\\*\\htmltag &amp;} pay{\\*\\htmltag </p>}}';
    expect(bodyOf(await read(tnef('a.txt', 'x', wrapped)))).toBe('See & pay\n');
  });
});
