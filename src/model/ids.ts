import { createHmac, hash } from 'node:crypto';

// Twelve hex digits are short enough for an agent to copy, and collide about once in 500 estates of a
// million documents. The stores' primary keys turn a collision into an error, never into a mix-up.
const ID_DIGITS = 12;

/** An id that says nothing about what it names to anyone without the estate's key. */
export function keyedId(prefix: string, key: Uint8Array, name: string): string {
  const digest = createHmac('sha256', key).update(`${prefix}\0${name}`).digest('hex');
  return `${prefix}_${digest.slice(0, ID_DIGITS)}`;
}

/** An id made from other opaque ids, and so as opaque as they are. Never pass an original. */
export function derivedId(prefix: string, ...parts: readonly (string | number)[]): string {
  return `${prefix}_${sha256([prefix, ...parts].join('\0')).slice(0, ID_DIGITS)}`;
}

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}
