import type { Shape } from './picture.js';

/** A report as plain text and structure. Only the renderers write markup, and they escape every text. */
export interface Page {
  title: string;
  /** Stands above everything else. */
  verdict: { tone: 'good' | 'warn' | 'bad'; headline: string; next?: string; points: string[] };
  /** Marks a page that must not leave the operator. */
  warning?: string;
  sections: Section[];
}

export interface Section {
  title: string;
  blocks: Block[];
}

export type Block =
  | { text: string }
  | { heading: string }
  | { list: string[] }
  | { steps: string[] }
  | { folded: string; blocks: Block[] }
  | { command: string }
  | { picture: Shape }
  | { facts: [name: string, value: string][] }
  | { head: string[]; rows: string[][] /** Columns from this one on hold figures. */; figuresFrom?: number };

/** A heading and a table, or nothing when there are no rows. */
export function tableOf(heading: string, head: string[], rows: string[][], figuresFrom?: number): Block[] {
  return rows.length > 0 ? [{ heading }, { head, rows, figuresFrom }] : [];
}
