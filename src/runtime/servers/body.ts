import type { IncomingMessage } from 'node:http';
import { refusal } from './refusal.js';

export const CALL_BYTES = 1 << 20;
/** For bodies that hold a whole rollout, with its tokens and log-probabilities. */
export const TRANSCRIPT_BYTES = 64 << 20;

/** An empty body is `{}`. One that is too long is read off and not kept, so the connection stays usable. */
export function jsonBody(incoming: IncomingMessage, mostBytes: number): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    incoming.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= mostBytes) chunks.push(chunk);
      else chunks.length = 0;
    });
    incoming.on('error', () => reject(refusal(400, 'The body broke off.')));
    incoming.on('end', () => {
      if (bytes > mostBytes) return reject(refusal(413, `The body is over ${mostBytes} bytes.`));
      const text = Buffer.concat(chunks).toString('utf8');
      try {
        resolve(text.trim() ? JSON.parse(text) : {});
      } catch {
        reject(refusal(400, 'The body is not JSON.'));
      }
    });
  });
}
