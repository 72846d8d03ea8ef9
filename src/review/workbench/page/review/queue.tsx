import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Listing } from '../../routes/indexed.js';
import { type Fetched, type Query, useGet } from '../api.js';
import { useRemembered } from '../drafts.js';
import { useKeys } from '../keys.js';
import { Loaded, Pager } from '../ui.js';
import { useReveal } from './parts.js';

interface Position {
  show: string;
  search: string;
  offset: number;
  at: number;
}

export interface Queue<Row> extends Position {
  fetched: Fetched<Listing<Row>>;
  rows: Row[];
  current?: Row;
  set(change: Partial<Position>): void;
  step(by: 1 | -1): void;
  /** Runs a decision on the current row. Until the list has moved on, further keys do nothing. */
  settle(decide: (row: Row) => Promise<unknown>): Promise<void>;
}

const TYPING_MS = 250;
const START: Position = { show: 'open', search: '', offset: 0, at: 0 };

export function useQueue<Row>(path: string, query: Query = {}): Queue<Row> {
  // Someone who opens a document from a queue comes back to the same row.
  const [position, setPosition] = useRemembered(`${path} ${JSON.stringify(query)}`, START);
  const { show, search, offset } = position;
  const fetched = useGet<Listing<Row>>(path, { ...query, show, search, offset });
  const { rows = [], total = 0, limit = 0 } = fetched.data ?? {};
  const at = Math.max(0, Math.min(position.at, rows.length - 1));
  const set = (change: Partial<Position>): void => setPosition((last) => ({ ...last, ...change }));
  const busyWith = useRef<unknown>(undefined);
  useEffect(() => {
    if (fetched.data && offset > 0 && offset >= total) set({ offset: Math.max(0, offset - limit), at: 0 });
  }, [fetched.data]);
  return {
    ...{ ...position, at, fetched, rows, current: rows[at], set },
    step(by) {
      if (rows[at + by]) set({ at: at + by });
      else if (by > 0 && offset + limit < total) set({ offset: offset + limit, at: 0 });
      else if (by < 0 && offset > 0) set({ offset: offset - limit, at: limit - 1 });
    },
    async settle(decide) {
      const row = rows[at];
      if (!row || !fetched.fresh || busyWith.current === fetched.data) return;
      busyWith.current = fetched.data;
      if (!(await decide(row))) busyWith.current = undefined;
    },
  };
}

export function QueueFilter<Row>(props: {
  queue: Queue<Row>;
  states: Record<string, string>;
  placeholder: string;
}): JSX.Element {
  const { queue, states, placeholder } = props;
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(queue.search);
  const search = (): void => {
    if (typed === queue.search) return;
    // A search that skipped the decided rows would wrongly say that nothing matches.
    const [from, to] = typed ? ['open', 'all'] : ['all', 'open'];
    const turns = queue.show === from && !(typed && queue.search);
    queue.set({ search: typed, offset: 0, at: 0, ...(turns && { show: to }) });
  };
  useEffect(() => {
    const timer = setTimeout(search, TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed, queue.search]);
  const names = Object.keys(states);
  const showOnly = (show = 'open'): void => queue.set({ show, offset: 0, at: 0 });
  useKeys({ '/': () => input.current?.select(), v: () => showOnly(names[names.indexOf(queue.show) + 1]) });
  return (
    <div class="row">
      <input
        ref={input}
        class="grow"
        autocomplete="off"
        aria-label="Search"
        placeholder={placeholder}
        maxLength={200}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={search}
        onKeyDown={(event) => {
          if (!['Enter', 'Escape', 'ArrowDown'].includes(event.key)) return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
      <select
        aria-label="Show"
        value={queue.show}
        onChange={(event) => {
          showOnly(event.currentTarget.value);
          event.currentTarget.blur();
        }}
      >
        {names.map((state) => (
          <option key={state} value={state}>
            {states[state]}
          </option>
        ))}
      </select>
    </div>
  );
}

export function QueueList<Row>(props: {
  queue: Queue<Row>;
  onOpen?: (row: Row) => void;
  children: (row: Row) => ComponentChildren;
}): JSX.Element {
  const { queue, onOpen, children } = props;
  const [down, up] = [() => queue.step(1), () => queue.step(-1)];
  useKeys({ j: down, ArrowDown: down, k: up, ArrowUp: up });
  const list = useReveal<HTMLDivElement>('[aria-current]', 'nearest', [queue.at, queue.rows]);
  return (
    <Loaded of={queue.fetched}>
      {({ rows, total, limit }) => (
        <>
          <div class="list queue" ref={list}>
            {rows.map((row, at) => (
              <button
                key={at}
                type="button"
                tabIndex={-1}
                aria-current={at === queue.at || undefined}
                onClick={(event) => {
                  event.currentTarget.blur();
                  queue.set({ at });
                  onOpen?.(row);
                }}
              >
                {children(row)}
              </button>
            ))}
            {rows.length === 0 && (
              <p class="nothing muted">{queue.search ? 'Nothing matches.' : 'Nothing here.'}</p>
            )}
          </div>
          <Pager
            offset={queue.offset}
            limit={limit}
            total={total}
            onOffset={(offset) => queue.set({ offset, at: 0 })}
          />
        </>
      )}
    </Loaded>
  );
}
