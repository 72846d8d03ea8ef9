import type { Block, Page } from './page.js';
import { PICTURE_CSS, type Shape } from './picture.js';

const STYLE = `
:root { color: #1c2329; background: #fff; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 62rem; margin: 0 auto; padding: 2rem 1.25rem 4rem; }
h1 { margin: 0 0 .75rem; color: #55616b; font-size: 1rem; font-weight: 600; }
h2 { margin: 2.5rem 0 .5rem; padding-bottom: .25rem; border-bottom: 2px solid #1c2329; font-size: 1.25rem; }
h3 { margin: 1.5rem 0 .5rem; font-size: 1rem; }
p, li { max-width: 54rem; }
p, ul, ol { margin: .5rem 0; }
ul, ol { padding-left: 1.25rem; }
a { color: #17558c; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1rem; margin-top: 1rem; }
.verdict { padding: 1rem 1.25rem; border-left: 6px solid #1d7a46; background: #eef7f1; }
.verdict.bad { border-color: #b3261e; background: #fcf0ee; }
.verdict.warn { border-color: #a15c00; background: #fff8ea; }
.verdict .next { font-weight: 600; }
summary { margin: 1.5rem 0 .5rem; font-weight: 600; cursor: pointer; }
.verdict strong { display: block; font-size: 1.5rem; line-height: 1.25; }
.warning { max-width: none; margin-top: 1rem; padding: .5rem 1.25rem; border-left: 6px solid #a15c00; background: #fff5e0; font-weight: 600; }
.table { overflow-x: auto; margin: .5rem 0; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; }
th, td { padding: .3rem 1rem .3rem 0; border-bottom: 1px solid #dde2e6; text-align: left; vertical-align: top; }
td, li, p { overflow-wrap: break-word; }
.long { overflow-wrap: anywhere; }
thead th { border-color: #8a959e; vertical-align: bottom; }
th { color: #55616b; font-weight: 600; }
tbody th { width: 17rem; }
th:last-child, td:last-child { padding-right: 0; }
.figure { text-align: right; font-variant-numeric: tabular-nums; }
td.figure { white-space: nowrap; }
.figures th.figure { width: 10rem; }
.words th:first-child:nth-last-child(2) { width: 42%; }
pre { padding: .5rem .75rem; background: #f2f4f6; white-space: pre-wrap; }
@page { margin: 16mm; }
@media print {
  :root { font-size: 10pt; }
  body { max-width: none; padding: 0; }
  nav { display: none; }
  .table { overflow: visible; }
  h2, h3 { break-after: avoid; }
  tr, .verdict { break-inside: avoid; }
  .verdict, .warning { print-color-adjust: exact; }
}`;

/** One file with no script and nothing to fetch. */
export function renderHtml({ title, verdict, warning, sections }: Page): string {
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    element('title', title),
    `<style>${STYLE}${PICTURE_CSS}\n</style>`,
    element('h1', title),
    `<div class="verdict ${verdict.tone}">${element('strong', verdict.headline)}${verdict.next ? element('p', `Next: ${verdict.next}`, ' class="next"') : ''}${renderBlock({ list: verdict.points })}</div>`,
    ...(warning ? [element('p', warning, ' class="warning"')] : []),
    `<nav>${sections.map((section, at) => element('a', section.title, ` href="#s${at}"`)).join('')}</nav>`,
    ...sections.flatMap((section, at) => [
      element('h2', section.title, ` id="s${at}"`),
      ...section.blocks.map(renderBlock),
    ]),
    '</html>\n',
  ].join('\n');
}

function renderBlock(block: Block): string {
  if ('text' in block) return element('p', block.text);
  if ('heading' in block) return element('h3', block.heading);
  if ('command' in block) return element('pre', block.command);
  if ('picture' in block) return renderShape(block.picture);
  if ('list' in block) return `<ul>${block.list.map((item) => element('li', item)).join('\n')}</ul>`;
  if ('steps' in block) return `<ol>${block.steps.map((step) => element('li', step)).join('\n')}</ol>`;
  if ('folded' in block)
    return `<details>${element('summary', block.folded)}${block.blocks.map(renderBlock).join('\n')}</details>`;
  if ('facts' in block) {
    const rows = block.facts.map(
      ([name, value]) => `<tr>${element('th', name)}${cell('td', value, false)}</tr>`,
    );
    return `<div class="table"><table>${rows.join('\n')}</table></div>`;
  }
  const { head, rows, figuresFrom = head.length } = block;
  const row = (tag: string, texts: string[]): string =>
    `<tr>${texts.map((text, column) => cell(tag, text, column >= figuresFrom)).join('')}</tr>`;
  // A name that repeats down the first column is shown once.
  const shown = rows.map((texts, at) => (texts[0] === rows[at - 1]?.[0] ? texts.with(0, '') : texts));
  const body = shown.map((texts) => row('td', texts)).join('\n');
  const shape = head.length > 4 ? 'wide' : figuresFrom < head.length ? 'figures' : 'words';
  return `<div class="table"><table class="${shape}"><thead>${row('th', head)}</thead>\n${body}</table></div>`;
}

function renderShape({ class: name, text = '', title, width, height, children = [] }: Shape): string {
  const size = width === undefined ? height !== undefined && `height:${height}%` : `width:${width}%`;
  const attributes = `${title ? ` title="${escaped(title)}"` : ''}${size ? ` style="${size}"` : ''}`;
  return `<div class="${name}"${attributes}>${escaped(text)}${children.map(renderShape).join('')}</div>\n`;
}

function cell(tag: string, text: string, figure: boolean): string {
  // A path or a hash has no place to break, and would push the other columns off the page.
  return element(tag, text, figure ? ' class="figure"' : /\S{40}/.test(text) ? ' class="long"' : '');
}

function element(tag: string, text: string, attributes = ''): string {
  return `<${tag}${attributes}>${escaped(text)}</${tag}>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
