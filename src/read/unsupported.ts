import { latin1 } from '../text/bytes.js';

const UNPACK = 'Unpack it into the folder, or pack it as ZIP.';
const EXPORT = 'Export its tables as CSV.';
const NO_TEXT = 'It holds no document text; leave it out.';

const KNOWN: [signature: RegExp, kind: string, advice: string][] = [
  [/^Rar!/, 'a RAR archive', UNPACK],
  [/^7z\xbc\xaf/, 'a 7-Zip archive', UNPACK],
  [/^(BZh\d|\xfd7zXZ|\(\xb5\/\xfd|MSCF)/, 'a compressed archive', UNPACK],
  [/^.{257}ustar/s, 'a tar archive', UNPACK],
  [/^SQLite format 3/, 'an SQLite database', EXPORT],
  [/^.{4}Standard (Jet|ACE) DB/s, 'an Access database', EXPORT],
  [/^\xffWPC/, 'a WordPerfect document', 'Save it as DOCX or PDF.'],
  [/^(MZ|.ELF)/s, 'a program', NO_TEXT],
  [/^(ID3|OggS|fLaC|RIFF.{4}(WAVE|AVI )|.{4}ftyp)/s, 'sound or video', NO_TEXT],
];

export function unsupportedReason(bytes: Uint8Array): string {
  const head = latin1(bytes, 0, 512);
  const known = KNOWN.find(([signature]) => signature.test(head));
  if (known) return `It is ${known[1]}, which is not read. ${known[2]}`;
  return 'Its content is in no format that is read. If it is a document, save it as PDF, DOCX, XLSX or CSV.';
}
