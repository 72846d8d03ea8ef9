import { createContext } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../../../model/errors.js';
import type { Call } from '../../../../../model/task.js';
import type { DeskRef } from '../../../routes/desk/desk-ref.js';
import type { Called } from '../../../routes/desk/index.js';
import type { Label } from '../../../routes/desk/reading.js';
import { type Fetched, post } from '../../api.js';
import type { Update } from '../../drafts.js';

/** As `useGet`, for a question too long for an address. The last answer stays until the next comes. */
export function usePost<Data>(path: string, body: unknown): Fetched<Data> {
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

/** Looks up the labels of ids. All that one rendering asks for go in one request. */
export function useLabeller(deskRef: DeskRef | undefined): (id: string) => Promise<Label | undefined> {
  return useMemo(() => {
    const known = new Map<string, Promise<Label | undefined>>();
    let batch: { ids: string[]; labels: Promise<Record<string, Label>> } | undefined;
    const ask = (id: string): Promise<Label | undefined> => {
      batch ??= {
        ids: [],
        labels: new Promise((resolve) => setTimeout(resolve)).then(() => {
          const ids = batch?.ids;
          batch = undefined;
          return deskRef
            ? post<Record<string, Label>>('desk/labels', { deskRef, ids }).catch(() => ({}))
            : {};
        }),
      };
      batch.ids.push(id);
      return batch.labels.then((labels) => labels[id]);
    };
    return (id) => known.set(id, known.get(id) ?? ask(id)).get(id) ?? ask(id);
  }, [JSON.stringify(deskRef)]);
}

/** What the person last opened or clicked. Forms take it in place of a typed id. */
export interface Selection {
  document?: string;
  row?: string;
  folder?: string;
  sheet?: string;
  cell?: string;
}

export interface DeskServices {
  labelOf(id: string): Promise<Label | undefined>;
  /** Shows a document or row in the reader. */
  open?(place: Pick<Label, 'document' | 'row'>): void;
  selection: Selection;
}

export const DeskContext = createContext<DeskServices>({ labelOf: async () => undefined, selection: {} });

/** What someone has done at a desk so far. */
export interface Progress {
  log: Call[];
  /** What is typed into forms and not yet entered, by item and tool. */
  forms: Record<string, { item: string; tool: string; typed: unknown }>;
}

export const NO_PROGRESS: Progress = { log: [], forms: {} };

export interface Work extends Progress {
  deskRef: DeskRef;
  standing: Called['standing'];
  /** Throws the tool's own words if it refuses. */
  call(call: Call): Promise<unknown>;
  /** Keeps what a form holds. Without `typed`, it empties the form. */
  fill(item: string, tool: string, typed?: unknown): void;
}

export function useWork(deskRef: DeskRef, { log, forms }: Progress, update: Update<Progress>): Work {
  const standing = usePost<Called>('desk/call', { deskRef, log }).data?.standing ?? [];
  const call = async (made: Call): Promise<unknown> => {
    const called = await post<Called>('desk/call', { deskRef, log, call: made });
    if (!called.reply || 'error' in called.reply) throw new Error(called.reply?.error);
    if (called.log.length !== log.length) update((last) => ({ ...last, log: called.log }));
    return called.reply.result;
  };
  const fill: Work['fill'] = (item, tool, typed) =>
    update((last) => ({ ...last, forms: { ...last.forms, [`${item} ${tool}`]: { item, tool, typed } } }));
  return { deskRef, log, forms, standing, call, fill };
}
