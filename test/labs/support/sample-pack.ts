import { join } from 'node:path';
import { deskwork, ROOT } from './commands.js';
import { CACHE } from './python.js';

export async function samplePack(): Promise<string> {
  console.error('Building the sample. Give --pack to use one that is built.');
  await deskwork(['build', join(ROOT, 'samples/estate'), '--out', join(CACHE, 'sample')]);
  return join(CACHE, 'sample', 'pack');
}
