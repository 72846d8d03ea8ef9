import { createContext } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../../../model/errors.js';
import type { Call } from '../../../../../model/task.js';
import type { Called } from '../../../routes/desk/index.js';
import type { Label } from '../../../routes/desk/reading.js';
import type { Seat } from '../../../routes/desk/seat.js';
import { type Fetched, post } from '../../api.js';

/** As `useGet`, for a question too long for an address. The last answer stays until the next comes. */
export function usePost<Data>(path: string, body: unknown): Fetched<Data> & { fresh: boolean } {
  const [answer, setAnswer] = useState<{ asked?: string; data?: Data; error?: string }>({});
  const [round, setRound] = useState(0);
  const asked = JSON.stringify(body);
  useEffect(() => {
    let wanted = true;
    post<Data>(path, body).then(
      (data) => wanted && setAnswer({ asked, data }),
      (error) => wanted && setAnswer({ asked, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [path, asked, round]);
  return { ...answer, fresh: answer.asked === asked, reload: () => setRound(round + 1) };
}

/** State that outlives a reload, and goes with the tab. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState<Value>(
    () => JSON.parse(sessionStorage.getItem(name) ?? 'null') ?? initial,
  );
  const keep = (next: Value): void => {
    sessionStorage.setItem(name, JSON.stringify(next ?? null));
    setValue(next);
  };
  return [value, keep];
}

/** Asks for all the ids of one rendering at once. */
export function useLabeller(seat: Seat | undefined): (id: string) => Promise<Label | undefined> {
  return useMemo(() => {
    const known = new Map<string, Promise<Label | undefined>>();
    let batch: { ids: string[]; labels: Promise<Record<string, Label>> } | undefined;
    const ask = (id: string): Promise<Label | undefined> => {
      batch ??= {
        ids: [],
        labels: new Promise((resolve) => setTimeout(resolve)).then(() => {
          const ids = batch?.ids;
          batch = undefined;
          return seat ? post<Record<string, Label>>('desk/labels', { seat, ids }).catch(() => ({})) : {};
        }),
      };
      batch.ids.push(id);
      return batch.labels.then((labels) => labels[id]);
    };
    return (id) => known.set(id, known.get(id) ?? ask(id)).get(id) ?? ask(id);
  }, [JSON.stringify(seat)]);
}

/** What the person last opened or clicked. Forms take it in place of a typed id. */
export interface Selection {
  document?: string;
  row?: string;
  folder?: string;
  sheet?: string;
  cell?: string;
}

export interface Surroundings {
  labelOf(id: string): Promise<Label | undefined>;
  /** Shows a document or row in the reader. */
  open?(place: Pick<Label, 'document' | 'row'>): void;
  selection: Selection;
}

export const Around = createContext<Surroundings>({ labelOf: async () => undefined, selection: {} });

export interface Work {
  seat: Seat;
  log: Call[];
  standing: Called['standing'];
  /** Throws the tool's own words if it refuses. */
  call(call: Call): Promise<unknown>;
}

export function useWork(seat: Seat, log: Call[], setLog: (log: Call[]) => void): Work {
  const standing = usePost<Called>('desk/call', { seat, log }).data?.standing ?? [];
  const call = async (made: Call): Promise<unknown> => {
    const called = await post<Called>('desk/call', { seat, log, call: made });
    if (!called.reply || 'error' in called.reply) throw new Error(called.reply?.error);
    if (called.log.length !== log.length) setLog(called.log);
    return called.reply.result;
  };
  return { seat, log, standing, call };
}
