import { useLayoutEffect, useRef } from 'preact/hooks';

/** Binds keys by `KeyboardEvent.key`. They rest while someone types, and while a dialog is open. */
export function useKeys(bindings: Record<string, (() => unknown) | undefined>): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useLayoutEffect(() => {
    const pressed = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      const within = (selector: string): boolean =>
        event.target instanceof Element && event.target.closest(selector) !== null;
      if (within('input, textarea, select') || document.querySelector('dialog[open]')) return;
      if (event.key === 'Enter' && within(':is(button, a, summary):focus-visible')) return;
      const action = Object.hasOwn(latest.current, event.key) ? latest.current[event.key] : undefined;
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', pressed);
    return () => removeEventListener('keydown', pressed);
  }, []);
}
