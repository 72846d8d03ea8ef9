import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../model/errors.js';
import { shared } from './shared.js';

export type Query = Record<string, string | number | boolean | undefined>;

export interface Fetched<Data> {
  data?: Data;
  error?: string;
  /** False while `data` is still the answer to an earlier query. */
  fresh: boolean;
  reload(): void;
}

const TOKEN = new URLSearchParams(location.search).get('token') ?? '';
const generation = shared(0);
const underWay = new Map<string, Promise<unknown>>();

function address(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return `/api/${path}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

/** For images and links, which cannot send a header. */
export function urlOf(path: string, query?: Query): string {
  return address(path, { ...query, token: TOKEN });
}

async function request<Data>(method: string, url: string, body?: unknown): Promise<Data> {
  const response = await fetch(url, {
    method,
    headers: { Authorization: `Bearer ${TOKEN}`, 'Content-Type': 'application/json' },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch(() => {
    throw new Error('The workbench has stopped. Start "deskwork review" again, and open its new address.');
  });
  const reply = await response.json().catch(() => undefined);
  if (!response.ok) throw new Error(reply?.error ?? `The workbench answered ${response.status}.`);
  return reply;
}

/** A request that is repeated while it is under way, as by a second key press, is sent only once. */
function requestOnce<Data>(method: string, url: string, body?: unknown): Promise<Data> {
  const key = JSON.stringify([method, url, body]);
  const reply = underWay.get(key) ?? request(method, url, body).finally(() => underWay.delete(key));
  underWay.set(key, reply);
  return reply as Promise<Data>;
}

export function get<Data>(path: string, query?: Query): Promise<Data> {
  return request('GET', address(path, query));
}

export function post<Data>(path: string, body: unknown = {}): Promise<Data> {
  return requestOnce('POST', address(path), body);
}

export function del<Data>(path: string): Promise<Data> {
  return requestOnce('DELETE', address(path));
}

/** Makes every `useGet` on the page ask again. */
export function reloadAll(): void {
  generation.set(generation.get() + 1);
}

/** While only the query changes, the last answer stays, so that lists do not flicker. A new path clears it. */
export function useGet<Data>(path: string | undefined, query?: Query): Fetched<Data> {
  const [answer, setAnswer] = useState<{ path?: string; url?: string; data?: Data; error?: string }>({});
  const [round, setRound] = useState(0);
  const url = path && address(path, query);
  useEffect(() => {
    let wanted = true;
    if (url) {
      request<Data>('GET', url).then(
        (data) => wanted && setAnswer({ path, url, data }),
        (error) => wanted && setAnswer({ path, url, error: messageOf(error) }),
      );
    }
    return () => {
      wanted = false;
    };
  }, [url, round, generation.use()]);
  const { data, error } = answer.path === path ? answer : { data: undefined, error: undefined };
  return { data, error, fresh: answer.url === url, reload: () => setRound((last) => last + 1) };
}
