export type Face = 'sans' | 'serif' | 'mono';

export interface Pen {
  size?: number;
  bold?: boolean;
  align?: 'left' | 'right' | 'centre';
  colour?: string;
}

export type Mark =
  | ({ shape: 'text'; x: number; y: number; text: string } & Required<Pen>)
  | { shape: 'box'; x: number; y: number; width: number; height: number; fill?: string };

/** A heading, where its cells are anchored, and whether they end there. */
export type Column = [heading: string, x: number, align?: 'right'];

/** One page in points from its top left corner. It becomes a PDF or a scan. */
export class Drawing {
  readonly marks: Mark[] = [];

  constructor(
    readonly face: Face = 'sans',
    readonly width = 595,
    readonly height = 842,
  ) {}

  /** `y` is the baseline. */
  text(x: number, y: number, text: string, pen: Pen = {}): void {
    if (!text) return;
    this.marks.push({
      shape: 'text',
      x,
      y,
      text,
      size: 10,
      bold: false,
      align: 'left',
      colour: '#000000',
      ...pen,
    });
  }

  /** Skips the lines that are undefined. Like the methods below, it returns the next free baseline. */
  lines(x: number, y: number, lines: (string | undefined)[], pen: Pen = {}): number {
    const step = (pen.size ?? 10) * 1.4;
    const present = lines.filter((line) => line !== undefined);
    for (const [position, line] of present.entries()) this.text(x, y + position * step, line, pen);
    return y + present.length * step;
  }

  /** Labels that start at `left` and values that end at `right`. Pairs without a value are skipped. */
  pairs(
    left: number,
    right: number,
    y: number,
    pairs: [string, string | undefined][],
    pen: Pen = {},
  ): number {
    const present = pairs.filter(([, value]) => value !== undefined);
    this.lines(
      left,
      y,
      present.map(([label]) => label),
      pen,
    );
    return this.lines(
      right,
      y,
      present.map(([, value]) => value),
      { ...pen, align: 'right' },
    );
  }

  table(y: number, columns: Column[], rows: string[][], pen: Pen = {}, headingPen: Pen = {}): number {
    const step = (pen.size ?? 10) * 1.8;
    for (const [column, [heading, x, align = 'left']] of columns.entries()) {
      this.text(x, y, heading, { ...pen, bold: true, ...headingPen, align });
      for (const [position, row] of rows.entries()) {
        this.text(x, y + 4 + (position + 1) * step, row[column] ?? '', { ...pen, align });
      }
    }
    return y + 4 + (rows.length + 1) * step;
  }

  /** Filled, or else outlined. */
  box(x: number, y: number, width: number, height: number, fill?: string): void {
    this.marks.push({ shape: 'box', x, y, width, height, ...(fill && { fill }) });
  }

  rule(left: number, right: number, y: number): void {
    this.box(left, y, right - left, 0.6, '#555555');
  }
}

/** How much of a text's width lies to the left of its anchor. */
export const ANCHOR = { left: 0, centre: 0.5, right: 1 } as const;
