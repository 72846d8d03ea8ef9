import { lookup } from 'node:dns';
import http, { type IncomingHttpHeaders } from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { isLoopback } from '../../runtime/servers/guards.js';
import { isHosted } from './endpoint.js';

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

const MOST_BYTES = 16 << 20;

/** `localhost` counts as this machine, so it may not resolve to another. */
const loopbackLookup: LookupFunction = (hostname, options, done) =>
  lookup(hostname, { ...options, all: true }, (error, found) => {
    const own = error ? [] : found.filter(({ address }) => isLoopback(address));
    const [first] = own;
    if (!first) done(error ?? new Error(`${hostname} does not resolve to a loopback address`), '');
    else if (options.all) done(null, own);
    else done(null, first.address, first.family);
  });

/** Not `fetch`, which gives a slow model five minutes at most. It follows no redirect. */
export function postJson(
  url: URL,
  body: string,
  { apiKey, signal }: { apiKey?: string; signal: AbortSignal },
): Promise<Answer> {
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json',
    ...(apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
  };
  // The shared agent may be set to use a proxy, which would take a loopback request off this machine.
  const route = isHosted(url) ? {} : { agent: false, lookup: loopbackLookup };
  return new Promise((resolve, reject) => {
    const client = url.protocol === 'https:' ? https : http;
    const request = client.request(url, { method: 'POST', headers, signal, ...route }, (response) => {
      const chunks: Buffer[] = [];
      let size = 0;
      response.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > MOST_BYTES) request.destroy(new Error('the reply is over 16 MiB'));
      });
      response.on('error', reject);
      response.on('end', () =>
        resolve({
          status: response.statusCode ?? 0,
          headers: response.headers,
          body: Buffer.concat(chunks).toString(),
        }),
      );
    });
    request.on('error', reject);
    request.end(body);
  });
}
