import { ToolError } from '../tool-error.js';

// Harnesses cut tool output at 16 KiB. This leaves room for the rest of a reply.
const PAGE_BYTES = 10_000;

export interface Paged<T> {
  page: number;
  pages: number;
  entries: T[];
}

export function paged<T>(entries: readonly T[], page = 1, most = 50): Paged<T> {
  const starts = [0];
  let bytes = 0;
  entries.forEach((entry, position) => {
    const size = Buffer.byteLength(JSON.stringify(entry));
    const held = position - (starts.at(-1) ?? 0);
    if (held > 0 && (held >= most || bytes + size > PAGE_BYTES)) {
      starts.push(position);
      bytes = 0;
    }
    bytes += size;
  });
  if (page > starts.length) throw new ToolError(`The last page is ${starts.length}.`);
  return { page, pages: starts.length, entries: entries.slice(starts[page - 1], starts[page]) };
}

export function clipped(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
