interface Message {
  chunk?: { fnArray?: unknown[]; argsArray?: unknown[] };
}

type Listener = (event: { data: Message }) => void;

/**
 * Joins pdf.js to its parser in one thread, as its own port does, but passes on a page's operators without copying
 * each glyph and path. Drawing changes them, so this is only for a document that is never drawn.
 */
export class SharingPort {
  readonly #listeners = new Set<Listener>();

  postMessage(message: Message, transfer?: ArrayBuffer[] | null): void {
    const { fnArray, argsArray } = message.chunk ?? {};
    // The parser empties these two lists, and fills them again.
    const data =
      fnArray && argsArray
        ? { ...message, chunk: { ...message.chunk, fnArray: [...fnArray], argsArray: [...argsArray] } }
        : structuredClone(message, { transfer: transfer ?? [] });
    void Promise.resolve().then(() => {
      for (const listener of this.#listeners) listener({ data });
    });
  }

  addEventListener(_: 'message', listener: Listener, { signal }: { signal?: AbortSignal } = {}): void {
    this.#listeners.add(listener);
    signal?.addEventListener('abort', () => this.#listeners.delete(listener));
  }
}
