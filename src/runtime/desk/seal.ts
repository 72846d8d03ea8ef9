import { sha256 } from '../../model/ids.js';

// Making a PDF or a workbook again is slow, and its compressed bytes may differ from machine to machine. So each
// carries a checksum of its own bytes and its document's id, from which a grader can tell that it was not touched.

const MARK = '%checksum ';
const SEAL_BYTES = MARK.length + 33;

function sealOf(document: string, before: Buffer, after: Buffer): Buffer {
  const digest = sha256(Buffer.concat([Buffer.from(document), before, after]));
  return Buffer.from(`${MARK}${digest.slice(0, 32)}\n`);
}

/** The checksum is a comment before the PDF's last lines. */
export function sealedPdf(document: string, pdf: Buffer): Buffer {
  const at = pdf.lastIndexOf('startxref');
  const [before, after] = [pdf.subarray(0, at), pdf.subarray(at)];
  return Buffer.concat([before, sealOf(document, before, after), after]);
}

/** The checksum is the archive's comment, whose length stands in the two bytes before it. */
export function sealedZip(document: string, zip: Buffer): Buffer {
  const before = Buffer.from(zip);
  before.writeUInt16LE(SEAL_BYTES, before.length - 2);
  return Buffer.concat([before, sealOf(document, before, Buffer.alloc(0))]);
}

export function isSealed(document: string, bytes: Buffer): boolean {
  const at = bytes.lastIndexOf(MARK);
  const end = at + SEAL_BYTES;
  return (
    at >= 0 && sealOf(document, bytes.subarray(0, at), bytes.subarray(end)).equals(bytes.subarray(at, end))
  );
}
