import { strToU8, type Zippable, zipSync } from 'fflate';

/** A paragraph, or a table's rows. */
export type Block = string | string[][];

export interface TextDocument {
  author: string;
  blocks: Block[];
  /** DOCX only: a last paragraph that was deleted with changes tracked, and a comment on it. */
  revision?: { by: string; deleted: string; comment: string };
}

const OOXML = 'http://schemas.openxmlformats.org';
const WORD = `xmlns:w="${OOXML}/wordprocessingml/2006/main"`;
const WORD_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml';
const DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"';
const ODT_TYPE = 'application/vnd.oasis.opendocument.text';

function xml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
}

function zip(parts: Record<string, string>): Uint8Array {
  const entries: Zippable = {};
  for (const [name, text] of Object.entries(parts)) {
    // OpenDocument wants its type stored first and uncompressed.
    entries[name] =
      name === 'mimetype'
        ? [strToU8(text), { level: 0 }]
        : strToU8(`<?xml version="1.0" encoding="UTF-8"?>\n${text}`);
  }
  // Zip keeps local time, so a local date gives the same bytes in every time zone.
  return zipSync(entries, { mtime: new Date(2025, 0, 1, 12) });
}

/** Splits the text into two runs, mid-word, as word processors do after an edit. */
function wordParagraph(text: string): string {
  const runs = [text.slice(0, 5), text.slice(5)].filter(Boolean);
  return `<w:p>${runs.map((run) => `<w:r><w:t xml:space="preserve">${xml(run)}</w:t></w:r>`).join('')}</w:p>`;
}

function wordBlock(block: Block): string {
  if (typeof block === 'string') return wordParagraph(block);
  const grid = '<w:gridCol w:w="2200"/>'.repeat(block[0]?.length ?? 0);
  const rows = block.map(
    (row) => `<w:tr>${row.map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`).join('')}</w:tr>`,
  );
  return `<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/></w:tblPr><w:tblGrid>${grid}</w:tblGrid>${rows.join('')}</w:tbl>`;
}

function relationships(targets: [type: string, target: string][]): string {
  const items = targets.map(
    ([type, target], id) => `<Relationship Id="rId${id + 1}" Type="${OOXML}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OOXML}/package/2006/relationships">${items.join('')}</Relationships>`;
}

export function renderDocx({ author, blocks, revision }: TextDocument): Uint8Array {
  const signed = `w:author="${xml(revision?.by ?? '')}" w:date="2025-01-06T10:00:00Z"`;
  const revised = revision
    ? `<w:p><w:commentRangeStart w:id="0"/><w:del w:id="1" ${signed}><w:r><w:delText>${xml(revision.deleted)}</w:delText></w:r></w:del>` +
      '<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r></w:p>'
    : '';
  const comment = revision
    ? `<w:comment w:id="0" ${signed}>${wordParagraph(revision.comment)}</w:comment>`
    : '';
  return zip({
    '[Content_Types].xml':
      `<Types xmlns="${OOXML}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `<Override PartName="/word/document.xml" ContentType="${WORD_TYPE}.document.main+xml"/>` +
      `<Override PartName="/word/comments.xml" ContentType="${WORD_TYPE}.comments+xml"/>` +
      '<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/></Types>',
    '_rels/.rels': relationships([
      ['officeDocument/2006/relationships/officeDocument', 'word/document.xml'],
      ['package/2006/relationships/metadata/core-properties', 'docProps/core.xml'],
    ]),
    'word/_rels/document.xml.rels': relationships([
      ['officeDocument/2006/relationships/comments', 'comments.xml'],
    ]),
    'word/document.xml': `<w:document ${WORD}><w:body>${blocks.map(wordBlock).join('')}${revised}</w:body></w:document>`,
    'word/comments.xml': `<w:comments ${WORD}>${comment}</w:comments>`,
    'docProps/core.xml':
      `<cp:coreProperties xmlns:cp="${OOXML}/package/2006/metadata/core-properties" ${DUBLIN_CORE}>` +
      `<dc:creator>${xml(author)}</dc:creator></cp:coreProperties>`,
  });
}

function openBlock(block: Block): string {
  if (typeof block === 'string') return `<text:p>${xml(block)}</text:p>`;
  const cells = (row: string[]): string =>
    row.map((cell) => `<table:table-cell>${openBlock(cell)}</table:table-cell>`).join('');
  const rows = block.map((row) => `<table:table-row>${cells(row)}</table:table-row>`);
  return `<table:table><table:table-column table:number-columns-repeated="${block[0]?.length}"/>${rows.join('')}</table:table>`;
}

export function renderOdt({ author, blocks }: TextDocument): Uint8Array {
  const spaces = (...names: string[]): string =>
    names.map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`).join(' ');
  const listed = [
    ['/', ODT_TYPE],
    ['content.xml', 'text/xml'],
    ['meta.xml', 'text/xml'],
  ].map(
    ([path, type]) => `<manifest:file-entry manifest:full-path="${path}" manifest:media-type="${type}"/>`,
  );
  return zip({
    mimetype: ODT_TYPE,
    'META-INF/manifest.xml': `<manifest:manifest ${spaces('manifest')} manifest:version="1.2">${listed.join('')}</manifest:manifest>`,
    'content.xml':
      `<office:document-content ${spaces('office', 'text', 'table')} office:version="1.2"><office:body>` +
      `<office:text>${blocks.map(openBlock).join('')}</office:text></office:body></office:document-content>`,
    'meta.xml':
      `<office:document-meta ${spaces('office')} ${DUBLIN_CORE} office:version="1.2">` +
      `<office:meta><dc:creator>${xml(author)}</dc:creator></office:meta></office:document-meta>`,
  });
}
