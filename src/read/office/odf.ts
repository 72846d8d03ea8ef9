import { posix } from 'node:path';
import { type Illustration, pictureChildren } from '../image/illustrations.js';
import { type Block, eachOnce, flowContent } from '../markup/flow.js';
import { childOf, type Element, findAll, textOf } from '../markup/tree.js';
import { metadataNames } from '../metadata-names.js';
import type { Reading } from '../reader.js';
import { OdfStyles } from './odf-styles.js';
import { OdfText } from './odf-text.js';
import { pointsOf } from './ooxml-pictures.js';
import type { Package } from './package.js';

/** OpenDocument text and slides. A flat file is its own content and styles, and has no package. */
export function readOdf(format: string, content: Element, common: Element, file?: Package): Reading {
  const margins = (side: string): Block[] =>
    eachOnce(
      findAll(common, 'master-page')
        .flatMap((page) => findAll(page, side, `${side}-left`, `${side}-first`))
        .filter((margin) => margin.attributes.display !== 'false')
        .map((margin) => new OdfText(new OdfStyles(common)).blocksOf(margin)),
    );
  const styles = new OdfStyles(common, content);
  const text = new OdfText(styles);
  const ground = format === 'odt' && isOnPlainPaper(content, common) ? '#ffffff' : undefined;
  const body = findAll(content, 'body').flatMap((element) => text.blocksOf(element, { ground }));
  const flow = flowContent([...margins('header'), '', ...body, '', ...margins('footer')]);
  const pictures = text.pictures.map(({ frame, leads }, at) => ({
    ...illustrationOf(frame, at, styles, file),
    leads,
  }));
  return {
    format,
    ...flow,
    ...metadataNames([
      ...(file?.authors() ?? []),
      ...findAll(content, 'creator', 'initial-creator').map(textOf),
    ]),
    children: pictureChildren(pictures, flow.text),
  };
}

/** Otherwise white text may stand on a shape, a picture or a coloured page. */
function isOnPlainPaper(content: Element, common: Element): boolean {
  const isColoured = findAll(common, 'page-layout-properties').some(
    (page) =>
      /^#(?!ffffff)/i.test(page.attributes['background-color'] ?? '') ||
      childOf(page, 'background-image')?.attributes.href,
  );
  const shapes = [content, common].flatMap((part) => findAll(part, 'frame', 'custom-shape', 'rect'));
  return !isColoured && shapes.every(({ attributes }) => attributes['anchor-type'] === 'as-char');
}

function illustrationOf(
  frame: Element,
  at: number,
  styles: OdfStyles,
  file: Package | undefined,
): Illustration {
  const image = childOf(frame, 'image');
  const path = image?.attributes.href;
  const [width, height] = [pointsOf(frame.attributes.width), pointsOf(frame.attributes.height)];
  const clip = styles.properties('graphic', frame.attributes['style-name'], 'graphic').clip ?? '';
  const [top = 0, right = 0, bottom = 0, left = 0] = (clip.match(/-?[\d.]+[a-z]*/g) ?? []).map(pointsOf);
  return {
    name: path ? posix.basename(path) : `picture-${at + 1}`,
    bytes: () =>
      path && file ? file.bytes(path) : Buffer.from(textOf(childOf(image, 'binary-data') ?? ''), 'base64'),
    area: width * height || undefined,
    trimmed: [left, top, right, bottom],
  };
}
