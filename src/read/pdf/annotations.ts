import type { PDFPageProxy } from 'pdfjs-dist';
import { z } from 'zod';
import { sum } from '../../model/collections.js';
import type { Box } from '../../model/content.js';
import { mapBox, turnedFrame } from '../layout/geometry.js';
import { letterWidth } from '../layout/letter-widths.js';
import { INERT_LINK } from './links.js';
import type { Run } from './runs.js';
import { matrixOf, rectangle } from './shapes.js';
import type { AnnotationUse } from './trace.js';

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

const annotationSchema = z.object({
  id: z.string(),
  subtype: z.string(),
  rect: fieldSchema.shape.rect,
  annotationFlags: z.number().catch(0),
  rotation: z.number().nullish(),
  open: z.boolean().nullish(),
  titleObj: z.object({ str: z.string() }).nullish(),
  contentsObj: z.object({ str: z.string() }).nullish(),
  defaultAppearanceData: fieldSchema.shape.defaultAppearanceData,
});
type Placing = Pick<Field, 'rect' | 'rotation' | 'defaultAppearanceData'>;

const USUAL_FONT_SIZE = 10;
/** The flags Hidden and NoView. */
const UNSHOWN = 0x22;
const UNPAINTED = new Set(['Link', INERT_LINK, 'Popup', 'Text']);

export interface Annotations {
  /** The annotations that a viewer paints, by id. */
  uses: Map<string, AnnotationUse>;
  /** Form values, as text in their fields' places. */
  values: Run[];
  /** The text of notes that stand open on the page, for those that the file does not draw itself. */
  notes: { box: Box; runs: Run[] }[];
  redactions: Box[];
  authors: string[];
}

/** Of a comment that opens only on a click, nothing but the author's name is kept. */
export async function readAnnotations(page: PDFPageProxy): Promise<Annotations> {
  const found: Annotations = { uses: new Map(), values: [], notes: [], redactions: [], authors: [] };
  for (const given of await page.getAnnotations()) {
    const annotation = annotationSchema.safeParse(given).data;
    if (!annotation) continue;
    const { id, subtype, titleObj, contentsObj } = annotation;
    if (titleObj?.str) found.authors.push(titleObj.str);
    if (annotation.annotationFlags & UNSHOWN) continue;
    const box = shownRectangle(page, annotation.rect);
    const field = fieldSchema.safeParse(given).data;
    if (field && !field.hidden && !field.password) found.values.push(...runsOf(linesOf(field), field, page));
    if (subtype === 'FreeText' || (subtype === 'Popup' && annotation.open)) {
      const lines = (contentsObj?.str ?? '').split(/[\r\n]+/).filter((line) => line.trim());
      found.notes.push({ box, runs: runsOf(lines, { ...annotation, rotation: page.rotate }, page) });
    }
    // What was marked for redaction and never removed is still meant to be unseen.
    if (subtype === 'Redact') found.redactions.push(box);
    else if (!UNPAINTED.has(subtype)) found.uses.set(id, field ? 'paint' : 'all');
  }
  return found;
}

function shownRectangle(page: PDFPageProxy, rect: Field['rect']): Box {
  return rectangle(matrixOf(page.getViewport({ scale: 1 }).transform), rect).box;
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

function runsOf(lines: string[], field: Placing, page: PDFPageProxy): Run[] {
  const viewport = page.getViewport({ scale: 1 });
  const degrees = page.rotate - (field.rotation ?? 0);
  const upright = turnedFrame(viewport, -degrees);
  const shown = turnedFrame(upright, degrees);
  const box = mapBox(shownRectangle(page, field.rect), upright.point);
  if (box.width < 1 || box.height < 1) return [];

  const size = Math.min(field.defaultAppearanceData?.fontSize || USUAL_FONT_SIZE, box.height / lines.length);
  const top = box.y + (box.height < 3 * size ? (box.height - size * lines.length) / 2 : 0);
  return lines.map((text, index) => ({
    text,
    origin: shown.point([box.x + 1, top + size * (index + 0.85)]),
    degrees,
    width: Math.min(box.width - 1, size * sum([...text].map(letterWidth))),
    size,
    afterSpace: true,
  }));
}
