import { sum } from '../../model/collections.js';
import type { Box } from '../../model/content.js';
import type { PageReading } from '../layout/doubts.js';
import { scaleBox } from '../layout/geometry.js';
import type { PlacedPage, PlacedWord } from '../layout/placed.js';
import { isOnPaper } from '../ocr/print.js';
import { crop, isWhite, type Raster } from '../ocr/raster.js';
import type { Scan, Scanner } from '../ocr/scanner.js';
import {
  FEWEST_LETTERS,
  FEWEST_WORDS,
  isSure,
  type ShownPicture,
  scanInset,
  scanPrint,
} from '../pictures.js';
import { isGarbled, readGarbled } from './garbled.js';
import { boxesOf, combine, reframe, without, wordsOf } from './overlay.js';
import { insets, mayHoldLettering, pictureCover } from './page-pictures.js';
import { type RenderOptions, renderPage } from './render.js';
import { type PageSource, type SeenPage, seePage } from './seen.js';
import { placeRuns, type TypedPage } from './words.js';

export interface PageContext {
  scanner: Scanner;
  maxPixels: number;
  /** The file has a picture that is large enough to be a scan. */
  mayHoldScans: boolean;
  /** The file has a JPEG, and as many pictures as pages. */
  jpegForEachPage: boolean;
}

/** With fewer letters than this, the text may be only a stamp on a scan or on lettering drawn as shapes. */
const STAMP_LETTERS = 100;
/** With fewer than this, it may be a typed frame around a scan. With more, it is the scan's own text layer. */
const FRAME_LETTERS = 800;
const SCAN_COVER = 0.2;
const SHEET_COVER = 0.8;
/** Print of six points still shows as letters, on a quarter of the pixels that OCR needs. */
const PREVIEW_DPI = 150;

/** Takes the text layer where it is sound, and reads by OCR whatever it garbles or leaves out. */
export async function readPage(
  source: PageSource,
  context: PageContext,
): Promise<PageReading & { authors: string[] }> {
  const seen = await seePage(source);
  const { drawing, runs, added, redactions, authors } = seen;
  const annotated = drawing.paints.some((paint) => paint.annotated && paint.opaque);
  const render = async (options: RenderOptions = {}): Promise<Raster> => {
    const raster = await renderPage(await source.full(), context.maxPixels, { ...options, annotated });
    const typedOver = annotated ? boxesOf(added, drawing) : [];
    return without(raster, [...redactions, ...typedOver], drawing);
  };
  const typed = placeRuns([...runs, ...added], drawing);
  const reading = isGarbled(typed)
    ? await readGarbled(typed, seen, await render(), context.scanner)
    : await withScannedText(typed, seen, render, context);
  return { ...reading, authors };
}

async function withScannedText(
  typed: TypedPage,
  { drawing, runs, withheld }: SeenPage,
  render: (options: RenderOptions) => Promise<Raster>,
  { scanner, mayHoldScans, jpegForEachPage }: PageContext,
): Promise<PageReading> {
  const letters = sum(runs.map((run) => run.text.length));
  const mayBeScan =
    letters < STAMP_LETTERS
      ? letters === 0 || mayHoldLettering(drawing)
      : letters < FRAME_LETTERS && mayHoldScans && pictureCover(drawing) > SCAN_COVER;
  const pictures = mayBeScan ? [] : insets(drawing, typed.degrees);
  if (!mayBeScan && pictures.length === 0) return { page: typed };

  const written = boxesOf([...runs, ...withheld], drawing);
  const untyped = async (options: RenderOptions): Promise<Raster> =>
    without(await render(options), written, drawing);
  // A page with no typed text nearly always needs OCR, so a preview would save nothing.
  let drawn = letters === 0 ? untyped({ likelyScan: jpegForEachPage }) : undefined;
  const preview = await (drawn ?? untyped({ dpi: PREVIEW_DPI }));
  if (isWhite(preview)) return { page: typed };
  const shown = { size: drawing, preview, full: () => (drawn ??= untyped({})) };
  scanner.expectLanguageOf(wordsOf(typed));
  if (!mayBeScan) return { page: await withInsets(typed, pictures, shown, scanner) };
  const scan = await scanAround(letters, pictureCover(drawing), shown, scanner);
  return scan && (scan.doubt || wordsOf(scan.page).length > 0) ? combine(scan, typed) : { page: typed };
}

/** Reads what a page shows beside so many typed letters. What OCR cannot read there is a logo or a photograph. */
async function scanAround(
  letters: number,
  cover: number,
  shown: ShownPicture,
  scanner: Scanner,
): Promise<Scan | undefined> {
  if (letters === 0) return scanner.read(await shown.full(), shown.size);
  if (letters >= STAMP_LETTERS) {
    const scan = await scanPrint(scanner, shown, FEWEST_LETTERS);
    if (!scan || scan.doubt) return undefined;
    return { ...scan, page: { ...scan.page, layers: [wordsOf(scan.page).filter(isSure)] } };
  }
  // A stamped sheet may be handwritten and so have no lines of print. OCR's doubt then tells the operator.
  if (cover > SHEET_COVER && isOnPaper(shown.preview)) {
    const scan = await scanner.read(await shown.full(), shown.size);
    return wordsOf(scan.page).length > 0 ? scan : undefined;
  }
  const scan = await scanPrint(scanner, shown, 1);
  return scan?.doubt && wordsOf(scan.page).length < FEWEST_WORDS ? undefined : scan;
}

/** A picture's words follow the typed ones, so that they never come between a label and its value. */
async function withInsets(
  typed: TypedPage,
  pictures: Box[],
  { size: shown, preview, full }: ShownPicture,
  scanner: Scanner,
): Promise<PlacedPage> {
  const layers: PlacedWord[][] = [];
  for (const box of pictures) {
    const cut = (raster: Raster): Raster => crop(raster, scaleBox(box, raster.width / shown.width));
    const scan = await scanInset(scanner, { size: box, preview: cut(preview), full: () => full().then(cut) });
    const words = scan ? reframe(scan.page, -scan.degrees, box).flat().filter(isSure) : [];
    layers.push(
      words.map((word) => ({ ...word, box: { ...word.box, x: word.box.x + box.x, y: word.box.y + box.y } })),
    );
  }
  const turned = reframe(
    { width: shown.width, height: shown.height, source: 'ocr', layers },
    typed.degrees,
    typed,
  );
  return { ...typed, layers: [...typed.layers, ...turned] };
}
