import { X509Certificate } from 'node:crypto';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { expect, it } from 'vitest';
import { queueAddress } from '../../src/build/executors/queue/address.js';
import { scratch, write } from './folders.js';

const [PEM, SECOND] = rootCertificates.map((certificate) => `${certificate}\n`);

function authority(saved) {
  const file = join(write(scratch(), { ca: saved }), 'ca');
  return queueAddress(`rediss://queue.test?ca=${encodeURIComponent(file)}`, {
    DESKWORK_QUEUE_SECRET: 'f0'.repeat(16),
  }).redis.tls.ca;
}

it.each([
  ['CRLF and a byte-order mark', `\ufeff${PEM.replaceAll('\n', '\r\n')}`],
  ['CR', PEM.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${PEM}`, 'utf16le')],
  ['an indent', PEM.replace(/^/gm, '    ')],
  ['DER', new X509Certificate(PEM).raw],
])("reads an authority's certificate saved with %s", (_, saved) => {
  expect(String(authority(saved)).replaceAll('\n', '')).toBe(PEM.replaceAll('\n', ''));
});

it('keeps every certificate of a bundle', () => {
  expect(authority(PEM + SECOND)).toBe(PEM + SECOND);
});

it.each([
  ['is cut short', PEM.slice(0, 300)],
  ['holds a key', PEM.replaceAll('CERTIFICATE', 'PRIVATE KEY')],
  ['is empty', ''],
])('names a file that %s', (_, saved) => {
  expect(() => authority(saved)).toThrow(/ca file .* holds no whole certificate/);
});
