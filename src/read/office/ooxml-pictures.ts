import type { Illustration } from '../image/illustrations.js';
import { type Element, findAll } from '../markup/tree.js';

/** A picture that a part shows, by the id of its relation. */
export interface PictureUse extends Pick<Illustration, 'area' | 'cropped' | 'leads'> {
  id: string;
}

const UNITS_PER_POINT = 12_700;
const POINTS = new Map(Object.entries({ in: 72, cm: 28.35, mm: 2.835, pc: 12, px: 0.75 }));

/** A length with its unit, as CSS and OpenDocument write it. NaN if there is none. */
export function pointsOf(length: string | undefined): number {
  return Number.parseFloat(length ?? '') * (POINTS.get(length?.trim().slice(-2) ?? '') ?? 1);
}

/** The picture of a DrawingML `pic`, or of an older VML `shape`. */
export function pictureOf(element: Element): PictureUse | undefined {
  const [source] = findAll(element, 'blip', 'imagedata');
  const id = source?.attributes.embed ?? source?.attributes.id;
  if (!source || !id) return undefined;
  if (source.name === 'imagedata') {
    const side = (name: string): number =>
      pointsOf(new RegExp(`(?:^|;)\\s*${name}:([^;]*)`).exec(element.attributes.style ?? '')?.[1]);
    const share = (crop = '0'): number => Number.parseFloat(crop) / (crop.endsWith('f') ? 65_536 : 1);
    const cropped = ['left', 'top', 'right', 'bottom'].map((edge) => share(source.attributes[`crop${edge}`]));
    return { id, area: side('width') * side('height') || undefined, cropped };
  }
  const { cx, cy } = findAll(element, 'ext').find(({ attributes }) => attributes.cx)?.attributes ?? {};
  const crop = findAll(element, 'srcRect')[0]?.attributes ?? {};
  const cropped = ['l', 't', 'r', 'b'].map((edge) => Number(crop[edge] ?? 0) / 100_000);
  return { id, area: (Number(cx) * Number(cy)) / UNITS_PER_POINT ** 2 || undefined, cropped };
}
