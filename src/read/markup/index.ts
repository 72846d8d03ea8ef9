import { startsWith } from '../../text/bytes.js';
import { decodeText, headText } from '../../text/encodings.js';
import { pictureChildren } from '../image/illustrations.js';
import { metadataNames } from '../metadata-names.js';
import type { Reader } from '../reader.js';
import { flowContent } from './flow.js';

const PROLOGUE = /^(?:\s|<\?[^>]*>|<!--.*?-->)*/s;
const PAGE = /^<(!doctype\s+html|html[\s>]|head>|body[\s>])/i;
const FRAGMENT =
  /^<(table|meta|style|div|title|h[1-6]|p|center|font|span|b|br|link|ul|ol|section|main|header|strong|img)[\s>/]/i;
const LAID_OUT = /<(td|th|body|style|meta|div)[\s>]|\sstyle\s*=\s*["']|\shidden>/i;

/** The body of a message that was saved alone may open with words. Its lines still end in tags. */
function isBrokenByTags(text: string): boolean {
  const lines = text.split('\n').filter((line) => line.trim());
  const tagged = lines.filter((line) => /<(?:br ?\/?|\/(?:p|div|span|t[dr]|table|li))>\s*$/i.test(line));
  return /^\p{L}/u.test(text) && /<br\b/i.test(text) && tagged.length >= lines.length * 0.8;
}

export const htmlReader: Reader = {
  format: 'html',
  accepts(bytes) {
    const head = headText(bytes);
    const start = head.replace(PROLOGUE, '');
    if (PAGE.test(start) || /^<table[^>]*>\s*<t/i.test(start)) return true;
    // Reporting tools save a bare table as `.xls`; a note that merely opens with a tag stays text.
    return (FRAGMENT.test(start) || isBrokenByTags(start)) && LAID_OUT.test(start) && /<\//.test(start);
  },
  async read(bytes) {
    const charset = /<(?:meta[^>]*charset|\?xml[^>]*encoding)\s*=\s*["']?([\w-]+)/i.exec(
      headText(bytes),
    )?.[1];
    const html = decodeText(bytes, charset);
    const { blocks, authors, pictures } = (await import('./html.js')).htmlBlocks(html);
    const message = (await import('../mail/archive-page.js')).archivedMessage(html, blocks);
    if (message) return (await import('../mail/compose.js')).composeMail('html', message);
    const content = flowContent(blocks);
    const lower = html.toLowerCase();
    const isCut =
      lower.lastIndexOf('<table') > Math.max(lower.lastIndexOf('</table'), lower.lastIndexOf('</html'));
    const partial = 'The page ends inside a table, so it was cut short. Export it again.';
    return {
      format: 'html',
      ...content,
      children: pictureChildren(pictures, content.text),
      ...metadataNames(authors),
      ...(isCut && { partial }),
    };
  },
};

export const rtfReader: Reader = {
  format: 'rtf',
  accepts: (bytes) => startsWith(bytes, '{\\rtf'),
  async read(bytes) {
    const { rtfBlocks } = await import('./rtf.js');
    const { blocks, authors, pictures, complete } = rtfBlocks(bytes);
    const content = flowContent(blocks);
    const partial = 'The RTF ends before its last group closes, so it was cut short. Copy it again.';
    return {
      format: 'rtf',
      ...content,
      children: pictureChildren(pictures, content.text),
      ...metadataNames(authors),
      ...(!complete && { partial }),
    };
  },
};
