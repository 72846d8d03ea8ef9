import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { lonePicture } from '../../src/read/pdf/lone-picture.js';
import { openPdf } from '../../src/read/pdf/open.js';
import { renderPage } from '../../src/read/pdf/render.js';

const MOST_PIXELS = 1e7;
const corner =
  '<svg width="200" height="300"><rect width="200" height="300" fill="white"/><rect width="80" height="60" fill="navy"/></svg>';
const jpeg = await sharp(Buffer.from(corner)).jpeg().toBuffer();
const whole = (pdf) => pdf.image(jpeg, 0, 0, { width: 96 });

async function pageOf(draw) {
  const pdf = new PDFDocument({ size: [96, 144] });
  draw(pdf);
  pdf.end();
  return (await openPdf(await buffer(pdf), MOST_PIXELS)).getPage(1);
}

const loneOf = (page) => lonePicture(page, page.getViewport({ scale: 300 / 72 }));

it('gives a page that is one picture as drawing it would', async () => {
  const page = await pageOf(whole);
  const [lone, drawn] = [await loneOf(page), await renderPage(page, MOST_PIXELS)];
  expect([lone.width, lone.height]).toEqual([400, 600]);
  for (const [x, y] of [
    [50, 50],
    [350, 50],
    [50, 550],
    [150, 110],
    [170, 130],
  ]) {
    expect(Math.abs(lone.pixels[y * lone.width + x] - drawn.pixels[y * drawn.width + x])).toBeLessThan(8);
  }
  expect(lone.pixels[50 * lone.width + 50]).toBeLessThan(60);
});

it.each([
  ['a box drawn over it', (pdf) => whole(pdf).rect(0, 0, 20, 20).fill('black')],
  ['a margin', (pdf) => pdf.image(jpeg, 10, 10, { width: 60 })],
  ['a turn', (pdf) => whole(pdf.rotate(180, { origin: [48, 72] }))],
  ['a clip', (pdf) => whole(pdf.rect(0, 0, 20, 20).clip())],
  ['a second picture', (pdf) => whole(whole(pdf))],
])('leaves a picture with %s to be drawn', async (_, draw) => {
  expect(await loneOf(await pageOf(draw))).toBeUndefined();
});
