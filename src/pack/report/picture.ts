/** A picture as nested boxes, which the report and the workbench draw with one style sheet. */
export interface Shape {
  class: string;
  text?: string;
  /** Shown on hovering. */
  title?: string;
  /** In per cent of the box around it. */
  width?: number;
  height?: number;
  children?: Shape[];
}

export type Shade = 'main' | 'second' | 'third' | 'dropped';

export interface Part {
  shade: Shade;
  count: number;
  title: string;
}

export const box = (name: string, ...children: Shape[]): Shape => ({ class: name, children });
export const label = (name: string, text: string): Shape => ({ class: name, text });

export function percentOf(count: number, whole: number): number {
  return Math.round((1000 * count) / Math.max(1, whole)) / 10;
}

export function bar(parts: Part[], whole: number): Shape {
  const drawn = parts.filter(({ count }) => count > 0);
  return box(
    'bar',
    ...drawn.map(({ shade, count, title }) => ({ class: shade, title, width: percentOf(count, whole) })),
  );
}

export function legend(entries: [Shade, string][]): Shape {
  return box(
    'legend',
    ...entries.map(([shade, text]) => box('entry', box(`swatch ${shade}`), label('name', text))),
  );
}

// The shades differ in lightness as well as hue, so they survive a grey printer.
export const PICTURE_CSS = `
.picture { font-size: 13px; line-height: 1.35; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
.picture .main { background: #23609e; }
.picture .second { background: #7db4dd; }
.picture .third { background: #d9952c; }
.picture .dropped { background: #d5dae0; }
.picture .bar { display: flex; gap: 1px; height: 14px; }
.picture .bar > * { min-width: 2px; border-radius: 2px; }
.picture .legend { display: flex; flex-wrap: wrap; gap: 2px 14px; margin-top: 6px; color: #55616b; font-size: 12px; }
.picture .entry { display: flex; align-items: baseline; gap: 5px; }
.picture .swatch { flex: none; width: 9px; height: 9px; border-radius: 2px; }
.picture .step { display: grid; grid-template-columns: 130px minmax(0, 1fr); gap: 16px; padding: 9px 0;
  border-top: 1px solid #e6eaee; break-inside: avoid; }
.picture .step:first-child { border: 0; padding-top: 0; }
.picture .amount { font-size: 20px; font-weight: 650; line-height: 1.1; font-variant-numeric: tabular-nums; }
.picture .unit, .picture .note { color: #55616b; }
.picture .step .bar { margin-top: 3px; }
.picture .yield { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 5fr) 46px 58px; gap: 10px;
  align-items: center; padding: 3px 0; break-inside: avoid; }
.picture .rate { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr) minmax(0, 8fr) 46px 46px; gap: 10px;
  align-items: center; padding: 1px 0; overflow-wrap: anywhere; break-inside: avoid; }
.picture .rate.opens { margin-top: 7px; }
.picture .rate.opens .name { padding-left: 12px; }
.picture .rate.family { margin-top: 7px; padding-top: 7px; border-top: 1px solid #e6eaee; font-weight: 600; }
.picture .count { text-align: right; font-variant-numeric: tabular-nums; }
.picture .head { color: #55616b; font-size: 12px; }
.picture .columns { display: flex; gap: 2px; padding-top: 18px; }
.picture .period { flex: 1; min-width: 0; max-width: 64px; }
.picture .plot { display: flex; flex-direction: column; justify-content: flex-end; height: 84px; border-bottom: 1px solid #8a959e; }
.picture .plot > * { flex: none; }
.picture .column { min-height: 2px; border-radius: 2px 2px 0 0; }
.picture .top, .picture .tick { display: flex; justify-content: center; font-size: 11px; color: #55616b; white-space: nowrap; }
.picture .tick { min-height: 15px; }
.picture.whole { break-inside: avoid; }`;
