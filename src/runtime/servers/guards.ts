import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { sha256 } from '../../model/ids.js';
import { refusal } from './refusal.js';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Lets a dataset row seed and score its own task, for a harness that cannot send a header. */
export function ticketFor(token: string, taskId: string): string {
  return createHmac('sha256', token).update(`ticket\0${taskId}`).digest('hex').slice(0, 32);
}

/** Who may ask for what. Each method throws a refusal, or does nothing. */
export class Guard {
  readonly #token: string | undefined;
  readonly #anyHost: boolean;

  constructor({ token, anyHost = Boolean(token) }: { token?: string; anyHost?: boolean }) {
    this.#token = token;
    this.#anyHost = anyHost;
  }

  /** Keeps web pages out: one from another origin, or one whose own name was pointed at this machine. */
  requireOwnOrigin({ host = '', origin }: IncomingHttpHeaders): void {
    if (origin !== undefined && origin !== `http://${host}`)
      throw refusal(403, 'Requests from other origins are refused.');
    if (!this.#anyHost && !isLoopback(host.replace(/:\d+$/, '')))
      throw refusal(403, 'Without a token, this server answers only to a loopback name.');
  }

  requireTrainer(
    { authorization = '' }: IncomingHttpHeaders,
    row?: { task_id: string; ticket?: string },
  ): void {
    const token = this.#token;
    if (!token || same(authorization.replace(/^bearer +/i, 'Bearer '), `Bearer ${token}`)) return;
    if (row?.ticket && same(row.ticket, ticketFor(token, row.task_id))) return;
    throw refusal(401, 'Send the header "Authorization: Bearer <token>".');
  }
}

function same(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(expected)));
}
