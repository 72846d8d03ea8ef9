import type { PDFPageProxy } from 'pdfjs-dist';
import { z } from 'zod';
import { sum } from '../../model/collections.js';
import { mapBox, turnedFrame } from '../layout/geometry.js';
import { letterWidth } from '../layout/letter-widths.js';
import type { Run } from './runs.js';

const fieldSchema = z.object({
  subtype: z.literal('Widget'),
  fieldType: z.enum(['Tx', 'Ch', 'Btn']),
  rect: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  fieldValue: z.union([z.string(), z.array(z.string())]).nullish(),
  options: z.array(z.object({ exportValue: z.string(), displayValue: z.string() })).nullish(),
  exportValue: z.string().nullish(),
  buttonValue: z.string().nullish(),
  pushButton: z.boolean().nullish(),
  password: z.boolean().nullish(),
  hidden: z.boolean().nullish(),
  rotation: z.number().nullish(),
  defaultAppearanceData: z.object({ fontSize: z.number() }).nullish(),
});
type Field = z.infer<typeof fieldSchema>;

const commentSchema = z.object({ titleObj: z.object({ str: z.string().min(1) }) });
const USUAL_FONT_SIZE = 10;

/** Form values, as text in their fields' places. Of comments only the authors' names are kept. */
export async function readAnnotations(page: PDFPageProxy): Promise<{ runs: Run[]; authors: string[] }> {
  const runs: Run[] = [];
  const authors: string[] = [];
  for (const annotation of await page.getAnnotations()) {
    const field = fieldSchema.safeParse(annotation).data;
    if (field && !field.hidden && !field.password) runs.push(...runsOf(field, page));
    const author = commentSchema.safeParse(annotation).data?.titleObj.str;
    if (author) authors.push(author);
  }
  return { runs, authors };
}

function linesOf(field: Field): string[] {
  const values = [field.fieldValue ?? []].flat();
  if (field.fieldType === 'Btn') {
    const chosen = values[0] !== 'Off' && values.includes(field.exportValue ?? field.buttonValue ?? 'Off');
    return field.pushButton ? [] : [chosen ? '[x]' : '[_]'];
  }
  return values
    .map((value) => field.options?.find((option) => option.exportValue === value)?.displayValue ?? value)
    .flatMap((value) => value.split(/[\r\n]+/))
    .filter((line) => line.trim());
}

function runsOf(field: Field, page: PDFPageProxy): Run[] {
  const viewport = page.getViewport({ scale: 1 });
  const [x = 0, y = 0, right = 0, bottom = 0]: number[] = viewport.convertToViewportRectangle(field.rect);
  const degrees = page.rotate - (field.rotation ?? 0);
  const upright = turnedFrame(viewport, -degrees);
  const shown = turnedFrame(upright, degrees);
  const box = mapBox({ x, y, width: right - x, height: bottom - y }, upright.point);
  if (box.width < 1 || box.height < 1) return [];

  const lines = linesOf(field);
  const size = Math.min(field.defaultAppearanceData?.fontSize || USUAL_FONT_SIZE, box.height / lines.length);
  const top = box.y + (box.height < 3 * size ? (box.height - size * lines.length) / 2 : 0);
  return lines.map((text, index) => ({
    text,
    origin: shown.point([box.x + 1, top + size * (index + 0.85)]),
    degrees,
    width: Math.min(box.width - 1, size * sum([...text].map(letterWidth))),
    size,
    monospaced: false,
    afterSpace: true,
  }));
}
