import { createPrivateKey, createPublicKey, hkdfSync, sign, verify } from 'node:crypto';

// What stands before an Ed25519 key's 32 bytes in DER (RFC 8410).
const PRIVATE_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const PUBLIC_PREFIX = Buffer.from('302a300506032b6570032100', 'hex');

export interface Signer {
  /** In hex, as a signature is. */
  publicKey: string;
  sign(text: string): string;
}

/** The key pair follows from the estate's key and Ed25519 draws no random number, so a rebuild is the same. */
export function signerOf(estateKey: Uint8Array): Signer {
  const seed = Buffer.from(hkdfSync('sha256', estateKey, '', 'deskwork manifest signature 1', 32));
  const key = createPrivateKey({ key: Buffer.concat([PRIVATE_PREFIX, seed]), format: 'der', type: 'pkcs8' });
  const encoded = createPublicKey(key).export({ format: 'der', type: 'spki' });
  return {
    publicKey: encoded.subarray(PUBLIC_PREFIX.length).toString('hex'),
    sign: (text) => sign(null, Buffer.from(text), key).toString('hex'),
  };
}

export function isSignedBy(publicKey: string, text: string, signature: string): boolean {
  const key = Buffer.concat([PUBLIC_PREFIX, Buffer.from(publicKey, 'hex')]);
  return verify(null, Buffer.from(text), { key, format: 'der', type: 'spki' }, Buffer.from(signature, 'hex'));
}
