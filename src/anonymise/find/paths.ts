import type { TextRange } from '../../model/content.js';
import { decode } from '../decode/index.js';
import { createScene, matchesOf, type Scene, ZONE } from '../detect/scene.js';
import { isBusinessWord, type Language } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';

function extensionLength(name: string): number {
  const extension = /(?<=.)\.([A-Za-z][A-Za-z\d]{0,4})$/.exec(name)?.[1]?.toLowerCase();
  // No domain has a date, a space or an underscore in it, so such a file is Org mode's.
  if (extension === 'org' && /\d{4}-\d\d|[ _]/.test(name)) return '.org'.length;
  if (!extension || /^(?:com|org|net|uk|de|fr)$/.test(extension)) return 0;
  // What follows the dot in "j.smith" is no extension.
  return isBusinessWord(extension) || (extension.length <= 3 && !isPersonName(extension))
    ? extension.length + 1
    : 0;
}

/** Each folder and file name in a path, without its extension. */
export function pathStems(path: string): TextRange[] {
  return [...matchesOf(path, /[^/]+/g)].map(({ start, end, value }) => ({
    start,
    end: end - extensionLength(value),
  }));
}

/** Its offsets are those of the decoded name. */
export function pathScene(written: string, languages: Language[]): Scene {
  const stem = decode(written).text;
  return createScene({ text: stem.includes('@') ? stem : stem.replaceAll('_', ' ') }, undefined, {
    zone: ZONE.path,
    languages,
  });
}
