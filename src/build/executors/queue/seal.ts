import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
  hkdfSync,
  randomBytes,
} from 'node:crypto';

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** One build's key for the queue. It has nothing to do with the estate's key, and is never stored. */
export function throwAwayKey(): Buffer {
  return randomBytes(KEY_BYTES);
}

/** The result opens only under the same `label`, so it cannot stand in for another. */
export function seal(key: Buffer, label: string, plain: Uint8Array): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(label));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Undefined if a byte has changed, or the key or label is another. */
export function unseal(key: Buffer, label: string, sealed: Buffer): Buffer | undefined {
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(label)).setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
  } catch {
    return undefined;
  }
}

/** Only who has the secret can make this for these words. */
export function proofOf(secret: string, ...words: string[]): string {
  return createHmac('sha256', secret).update(words.join(' ')).digest('hex');
}

/** One side of one X25519 exchange. Two sides reach the same key only if they have the same secret, and nobody else can. */
export function exchange(secret: string): { publicKey: string; keyWith(theirs: string): Buffer } {
  const { publicKey, privateKey } = generateKeyPairSync('x25519');
  const form = { type: 'spki', format: 'der' } as const;
  return {
    publicKey: publicKey.export(form).toString('base64'),
    keyWith(theirs) {
      const other = createPublicKey({ key: Buffer.from(theirs, 'base64'), ...form });
      const agreed = diffieHellman({ privateKey, publicKey: other });
      return Buffer.from(hkdfSync('sha256', agreed, secret, 'deskwork queue', KEY_BYTES));
    },
  };
}
