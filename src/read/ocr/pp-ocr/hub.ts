import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { InputError, messageOf } from '../../../model/errors.js';

export const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const TIMEOUT_MS = 300_000;

/** The local path of a file of a Hugging Face model, which is fetched once and then kept. */
export async function hubFile(name: string, file: string): Promise<string> {
  const { XDG_CACHE_HOME, HF_ENDPOINT } = process.env;
  const path = join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'deskwork', 'models', name, file);
  if (existsSync(path)) return path;
  const url = `${(HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '')}/${name}/resolve/main/${file}`;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    // Renamed into place, so that a broken download is never taken for the model.
    const unfinished = `${path}.${process.pid}-${threadId}`;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(unfinished, bytes);
    await rename(unfinished, path);
    return path;
  } catch (cause) {
    throw new InputError(
      `The OCR model ${name} is not a folder here, and ${url} could not be fetched (${messageOf(cause)}). Check the name, or download the models and give their folder.`,
      { cause },
    );
  }
}
