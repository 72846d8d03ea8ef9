import { useLayoutEffect, useRef } from 'preact/hooks';

/** A letter is a capital only with Shift, so that Caps Lock changes no shortcut. */
function keyOf({ key, shiftKey }: KeyboardEvent): string {
  if (key.length > 1) return key;
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

/** Binds keys by `KeyboardEvent.key`. They do nothing while someone types, and while a dialog is open. */
export function useKeys(bindings: Record<string, (() => unknown) | undefined>): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useLayoutEffect(() => {
    const pressed = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      const within = (selector: string): boolean =>
        event.target instanceof Element && event.target.closest(selector) !== null;
      if (within('input:not([type=checkbox]), textarea, select') || document.querySelector('dialog[open]'))
        return;
      if (/^(Enter| )$/.test(event.key) && within(':is(button, a, summary, input):focus-visible')) return;
      // A key that is held down must not decide row after row.
      const key = keyOf(event);
      if (event.repeat && !/^([jk]|Arrow.*)$/.test(key)) return;
      const action = Object.hasOwn(latest.current, key) ? latest.current[key] : undefined;
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', pressed);
    return () => removeEventListener('keydown', pressed);
  }, []);
}
