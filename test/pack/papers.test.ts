import { createPublicKey, verify } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { sha256 } from '../../src/model/ids.js';
import { check } from '../../src/pack/check.js';
import { readManifest, writeManifest } from '../../src/pack/manifest.js';
import { openPack } from '../../src/pack/open.js';
import { signerOf } from '../../src/pack/papers/signature.js';
import { built, consent, estate, scratch, spendList } from '../build/estates.js';

const canonical = (value) => `${JSON.stringify(value, null, 2)}\n`;
const signer = signerOf(Buffer.alloc(32, 0xab)).publicKey;
let pack: string;
beforeAll(async () => {
  const terms = consent('expires: 2999-01-01\nrecipients: ["<b>Lab</b> One"]', 'train');
  pack = (await built(estate({ 'consent.yaml': terms, 'spend.csv': spendList() }))).pack;
});

function copy() {
  const place = scratch();
  cpSync(pack, place, { recursive: true });
  return place;
}

it("is signed with a key that follows from the estate's, as any Ed25519 verifier can see", () => {
  const { digest: _, signature, ...signed } = JSON.parse(readFileSync(join(pack, 'manifest.json'), 'utf8'));
  const x = Buffer.from(signer, 'hex').toString('base64url');
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
  expect(verify(null, Buffer.from(canonical(signed)), key, Buffer.from(signature, 'hex'))).toBe(true);
  expect(check(pack, { signer: signer.toUpperCase() })).toMatchObject({ signer, failures: [] });
});

it('refuses wider terms under a fresh digest', () => {
  const file = join(copy(), 'manifest.json');
  const { digest: _, ...body } = JSON.parse(readFileSync(file, 'utf8'));
  body.uses.push('license-corpus');
  writeFileSync(file, canonical({ ...body, digest: sha256(canonical(body)) }));
  for (const use of [check, openPack]) expect(() => use(join(file, '..'))).toThrow(/since it was signed/);
});

it('fails an unsigned pack, and one from another signer than the pinned', () => {
  const other = copy();
  const { rights_id, uses, recipients, splits } = readManifest(other);
  writeManifest(other, { rights_id, uses, recipients, splits });
  expect(() => check(other)).toThrow(/not signed/);
  writeManifest(other, { rights_id, uses, recipients, splits }, Buffer.alloc(32));
  expect(() => check(other, { signer })).toThrow(expect.objectContaining({ exitCode: 4 }));
  for (const typed of ['', 'abc']) expect(() => check(pack, { signer: typed })).toThrow(/64 hex digits/);
});

it("states the consent's terms in words and in ODRL", () => {
  const [head, granted, withheld] = readFileSync(join(pack, 'LICENSE.md'), 'utf8').split('## ');
  expect(head).toMatch(/\\<b\\>Lab.*\n.*2999-01-01/);
  expect(granted.match(/\(.+\)/g)).toEqual(['(train)']);
  expect(withheld).toContain('(license-corpus)');

  const { usageInfo, distribution } = JSON.parse(readFileSync(join(pack, 'croissant.json'), 'utf8'));
  const limits = usageInfo['odrl:permission'].map((rule) =>
    rule['odrl:constraint'].map((limit) => limit['odrl:rightOperand']),
  );
  expect(limits).toEqual([['train', { '@value': '2999-01-01', '@type': 'xsd:date' }]]);
  expect(distribution).toHaveLength(4);
  for (const file of distribution) expect(file.sha256).toBe(readManifest(pack).files[file.contentUrl]);
});
