import type { JSX } from 'preact';
import { messageOf } from '../../../model/errors.js';
import { shared } from './shared.js';

const SHOWN_MS = { info: 4000, bad: 12_000 };
const current = shared<{ text: string; tone: 'info' | 'bad' } | undefined>(undefined);

export function toast(text: string, tone: 'info' | 'bad' = 'info'): void {
  const shown = { text, tone };
  current.set(shown);
  setTimeout(() => current.get() === shown && current.set(undefined), SHOWN_MS[tone]);
}

/** Runs what a click or a key began, and shows a failure. */
export async function attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    toast(messageOf(error), 'bad');
    return undefined;
  }
}

export function Toast(): JSX.Element {
  const shown = current.use();
  return (
    <output aria-live="polite">{shown && <span class={`toast ${shown.tone}`}>{shown.text}</span>}</output>
  );
}
