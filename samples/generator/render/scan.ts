import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import sharp from 'sharp';
import { Random } from '../random.js';
import { ANCHOR, type Drawing } from './drawing.js';

export interface ScanOptions {
  format: 'png' | 'jpeg';
  /** In degrees. */
  skew: number;
  /** It went through the scanner sideways. */
  turned?: boolean;
}

const SCALE = 150 / 72;
const SPECKS = 250;

/** The fonts come from a package, so that the machine's own do not matter. Every face scans as sans. */
function registerFonts(): void {
  for (const weight of ['Regular', 'Bold']) {
    if (GlobalFonts.has(`Scan${weight}`)) continue;
    const file = createRequire(import.meta.url).resolve(
      `pdfjs-dist/standard_fonts/LiberationSans-${weight}.ttf`,
    );
    GlobalFonts.registerFromPath(file, `Scan${weight}`);
  }
}

export function renderScan(drawing: Drawing, { format, skew, turned }: ScanOptions): Promise<Buffer> {
  registerFonts();
  const [width, height] = [Math.round(drawing.width * SCALE), Math.round(drawing.height * SCALE)];
  const context = createCanvas(width, height).getContext('2d');
  context.fillStyle = '#f6f6f6';
  context.fillRect(0, 0, width, height);
  const random = new Random(`specks ${skew}`);
  context.fillStyle = '#999999';
  for (let speck = 0; speck < SPECKS; speck++) {
    context.fillRect(random.int(0, width), random.int(0, height), random.int(1, 2), 1);
  }
  context.translate(width / 2, height / 2);
  context.rotate((skew * Math.PI) / 180);
  context.translate(-width / 2, -height / 2);
  context.scale(SCALE, SCALE);
  context.lineWidth = 0.6;
  for (const mark of drawing.marks) {
    if (mark.shape === 'text') {
      context.font = `${mark.size}px Scan${mark.bold ? 'Bold' : 'Regular'}`;
      context.fillStyle = mark.colour;
      context.fillText(mark.text, mark.x - context.measureText(mark.text).width * ANCHOR[mark.align], mark.y);
    } else if (mark.fill) {
      context.fillStyle = mark.fill;
      context.fillRect(mark.x, mark.y, mark.width, mark.height);
    } else context.strokeRect(mark.x, mark.y, mark.width, mark.height);
  }
  const image = sharp(context.getImageData(0, 0, width, height).data, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .toColourspace('b-w')
    .rotate(turned ? 90 : 0);
  return (format === 'png' ? image.png() : image.jpeg({ quality: 65 })).toBuffer();
}
