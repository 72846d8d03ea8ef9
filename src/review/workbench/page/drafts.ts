import { useState } from 'preact/hooks';

type Store = Pick<Storage, 'getItem' | 'setItem'>;
export type Update<Value> = (change: (last: Value) => Value) => void;

const remembered = new Map<string, string>();
const MEMORY: Store = {
  getItem: (name) => remembered.get(name) ?? null,
  setItem: (name, json) => void remembered.set(name, json),
};

function useStored<Value>(store: Store, name: string, initial: Value): [Value, Update<Value>] {
  const [, redraw] = useState({});
  const read = (): Value => JSON.parse(store.getItem(name) ?? 'null') ?? initial;
  const update: Update<Value> = (change) => {
    store.setItem(name, JSON.stringify(change(read()) ?? null));
    redraw({});
  };
  return [read(), update];
}

/** State that survives a reload, and goes when the tab is closed. */
export function useKept<Value>(name: string, initial: Value): [Value, Update<Value>] {
  return useStored(sessionStorage, name, initial);
}

/** State that survives leaving the screen. It may quote an original, so the browser is never asked to store it. */
export function useRemembered<Value>(name: string, initial: Value): [Value, Update<Value>] {
  return useStored(MEMORY, name, initial);
}
