import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that several components show. */
export interface Shared<Value> {
  get(): Value;
  set(value: Value): void;
  use(): Value;
}

export function shared<Value>(first: Value): Shared<Value> {
  let current = first;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    use: function useShared() {
      const [, setSeen] = useState(current);
      useLayoutEffect(() => {
        const listener = (): void => setSeen(() => current);
        listeners.add(listener);
        listener();
        return () => void listeners.delete(listener);
      }, []);
      return current;
    },
  };
}
