import * as XLSX from '@e965/xlsx';
import { zipSync } from 'fflate';
import { cellText } from '../../src/model/content.js';
import { readDocuments } from '../../src/read/index.js';

export const bytesOf = (content) => (typeof content === 'string' ? Buffer.from(content) : content);
export const readAll = (content, limits?) => readDocuments(bytesOf(content), { limits });
export const read = async (content, limits?) => (await readAll(content, limits))[0]!;
export const grid = (document, table = 0) =>
  document.tables[table].rows.map((row) => row.cells.map((cell) => cellText(document, cell)));

export function u16(...values) {
  return Buffer.from(Uint16Array.from(values).buffer);
}

export function u32(...values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}

export const join = (...parts) => Buffer.concat(parts.map(bytesOf));
export const wide = (text) => Buffer.from(text, 'utf16le');

export function zip(files, level = 6) {
  const entries = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level, mtime: '2024-03-01T12:00:00' }));
}

export function compound(streams) {
  const file = XLSX.CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams))
    XLSX.CFB.utils.cfb_add(file, `/${name}`, bytesOf(content));
  return Buffer.from(XLSX.CFB.write(file, { type: 'buffer' }));
}

export function workbook(bookType, sheets, properties = {}) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    XLSX.utils.book_append_sheet(book, Array.isArray(rows) ? XLSX.utils.aoa_to_sheet(rows) : rows, name);
  }
  return Buffer.from(XLSX.write({ ...book, ...properties }, { type: 'buffer', bookType }));
}

const relations = (targets) =>
  `<Relationships>${targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="http://example.com/${type}" Target="${target}"/>`).join('')}</Relationships>`;

export const wordParagraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

/** A cell is a text, or a list of paragraphs. */
export const wordTable = (rows) =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${[cell].flat().map(wordParagraph).join('')}</w:tc>`).join('')}</w:tr>`).join('')}</w:tbl>`;

export function docx(body, parts = [], files = {}) {
  return zip({
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': relations([['officeDocument', 'word/document.xml']]),
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': relations(parts.map(([type], at) => [type, `part${at}.xml`])),
    ...Object.fromEntries(parts.map(([, xml], at) => [`word/part${at}.xml`, `<w:part>${xml}</w:part>`])),
    ...files,
  });
}

/** The slides are stored in reverse, so that only the presentation's own list gives their order. */
export function pptx(slides) {
  const path = (at) => `slides/slide${slides.length - at}.xml`;
  return zip({
    '[Content_Types].xml': '<Types/>',
    'ppt/presentation.xml': `<p:presentation>${slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="r${at}"/>`).join('')}</p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations(slides.map((_, at) => ['slide', path(at)])),
    ...Object.fromEntries(
      slides.map((text, at) => [
        `ppt/${path(at)}`,
        `<p:sld><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sld>`,
      ]),
    ),
  });
}

export function odf(kind, body, files = {}, styles = '') {
  return zip({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    'content.xml': `<office:document-content>${styles}<office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    ...files,
  });
}

export function doc(text, flags = 0) {
  const header = Buffer.alloc(1024);
  u16(0xa5ec, 0xc1, 0, 0, 0, flags).copy(header);
  header.writeUInt32LE(text.length, 0x4c);
  const pieces = join(Buffer.of(2), u32(16, 0, text.length), u16(0), u32(1024), u16(0));
  return compound({ WordDocument: join(header, wide(text)), '0Table': pieces });
}

/** The stream opens with a slide from an earlier save, which nothing points to. */
export function ppt(title, box) {
  const record = (type, body, flags = 0) => join(u16(flags, type), u32(body.length), body);
  const slide = (text) => record(0x3ee, record(0xfa0, wide(text)), 0xf);
  const parts = [slide('Withdrawn draft'), slide(box)];
  parts.push(
    record(
      0x3e8,
      record(0xff0, join(record(0x3f3, u32(2, 0, 0, 0, 0)), record(0xfa8, bytesOf(title))), 0xf),
      0xf,
    ),
  );
  const offset = (index) => join(...parts.slice(0, index)).length;
  parts.push(record(0x1772, u32((2 << 20) | 1, offset(2), offset(1))));
  parts.push(record(0xff5, u32(0, 0, 0, offset(3), 1, 0, 0)));
  return compound({
    'PowerPoint Document': join(...parts),
    'Current User': u32(0, 0, 20, 0xe391c05f, offset(4)),
  });
}

export const HEADERS = [
  'From: Ada Example <ada@example.com>',
  'To: ben@example.org',
  'Date: Fri, 1 Mar 2024 23:30:00 -0800',
  'Subject: Invoice 17',
  'Message-ID: <one@example.com>',
].join('\n');

export const eml = (body, extra = '') => `${HEADERS}\n${extra && `${extra}\n`}\n${body}`;

export function multipart(parts, kind = 'mixed') {
  const body = parts.map((part) => `--${kind}\n${part}\n`).join('');
  return eml(`${body}--${kind}--\n`, `Content-Type: multipart/${kind}; boundary="${kind}"`);
}

export const attachment = (name, content, disposition = 'attachment') =>
  `Content-Type: application/octet-stream\nContent-Disposition: ${disposition}; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${bytesOf(content).toString('base64')}`;

export const mbox = (messages) =>
  messages.map((message) => `From ada@example.com Fri Mar  1 23:30:00 2024\n${message}\n`).join('');

export function msg(body) {
  const text = (id, value, folder = '') => [`${folder}__substg1.0_${id}001F`, wide(value)];
  const [recipient, attached] = ['__recip_version1.0_#00000000/', '__attach_version1.0_#00000000/'];
  return compound(
    Object.fromEntries([
      ['__properties_version1.0', Buffer.alloc(32)],
      text('0037', 'Invoice 17'),
      text('0C1A', 'Ada Example'),
      text('0C1F', '/O=EXAMPLE/CN=ADA'),
      text('007D', `${HEADERS}\nIn-Reply-To: <zero@example.com>`),
      text('1000', body),
      text('3001', 'Ben Sample', recipient),
      text('39FE', 'ben@example.org', recipient),
      text('3707', 'note.txt', attached),
      [`${attached}__substg1.0_37010102`, 'Paid in full.'],
    ]),
  );
}

export function tnef(name, content, rtf?) {
  const attribute = (level, id, value) =>
    join(Buffer.of(level), u32(id, value.length), value, u16(value.reduce((sum, byte) => sum + byte, 0)));
  const property = (type, id, value) =>
    join(u32(1), u16(type, id), u32(1, value.length), value, Buffer.alloc(-value.length & 3));
  const body = rtf && property(0x102, 0x1009, join(u32(rtf.length + 12, rtf.length), 'MELA', u32(0), rtf));
  return join(
    u32(0x223e9f78),
    u16(1),
    body ? attribute(1, 0x69003, body) : '',
    attribute(2, 0x69002, Buffer.alloc(14)),
    attribute(2, 0x18010, bytesOf('SHORT~1.TXT\0')),
    attribute(2, 0x6800f, bytesOf(content)),
    attribute(2, 0x69005, property(0x1f, 0x3707, wide(`${name}\0`))),
  );
}
