import { expect, it } from 'vitest';
import { loadPdfjs } from '../../../src/read/pdf/library.js';

it('loads pdf.js without replacing the built-ins that everything else uses', async () => {
  const before = [Array.prototype.push, JSON.parse, JSON.stringify];
  expect((await loadPdfjs()).getDocument).toBeTypeOf('function');
  expect([Array.prototype.push, JSON.parse, JSON.stringify]).toEqual(before);
  expect(Object.keys(Array.prototype)).toEqual([]);
});
