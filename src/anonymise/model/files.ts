import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, messageOf } from '../../model/errors.js';

export interface ModelFiles {
  folder: string;
  precision: 'q8' | 'fp32';
  tokenizer: unknown;
  /** SHA-256 of all the files that decide what the model finds. */
  digest: string;
}

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const QUANTISED = 'onnx/model_quantized.onnx';
/** One of each row is needed, and the first is preferred. */
const NEEDED = [['config.json'], [QUANTISED, 'onnx/model.onnx'], ['tokenizer.json', 'onnx/tokenizer.json']];
const CONVERTER = fileURLToPath(
  new URL(
    `${import.meta.url.endsWith('.ts') ? '' : '../'}../../../scripts/convert-name-model.py`,
    import.meta.url,
  ),
);

/** A folder is used as it is. A hub's model is fetched once and then kept. */
export async function findFiles(model: string): Promise<ModelFiles> {
  const isFolder = statSync(model, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && !HUB_NAME.test(model))
    throw new InputError(
      `The name model ${model} is neither a folder nor a Hugging Face name such as dslim/bert-base-NER. Correct nameModel in the recipe.`,
    );
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const folder = isFolder ? resolve(model) : resolve(cache, 'deskwork', 'models', model);
  const found: string[] = [];
  for (const choices of NEEDED) {
    let file = choices.find((choice) => existsSync(join(folder, choice)));
    for (const choice of isFolder ? [] : choices)
      if (!file && (await fetched(model, choice, folder))) file = choice;
    if (!file) throw incomplete(model, choices);
    found.push(file);
  }
  const hash = createHash('sha256');
  for (const file of found)
    for await (const chunk of createReadStream(join(folder, file))) hash.update(chunk);
  return {
    folder,
    precision: found.includes(QUANTISED) ? 'q8' : 'fp32',
    tokenizer: JSON.parse(readFileSync(join(folder, found.at(-1) ?? ''), 'utf8')),
    digest: hash.digest('hex'),
  };
}

function incomplete(model: string, choices: string[]): InputError {
  const advice = choices.includes('config.json')
    ? 'Correct nameModel in the recipe.'
    : `Convert it once, in a Python environment of its own:\n  pip install huggingface_hub numpy onnx safetensors\n  python "${CONVERTER}" "${model}"`;
  return new InputError(`The name model ${model} has no ${choices.join(' or ')}. ${advice}`);
}

/** False if the hub has no such file. */
async function fetched(model: string, file: string, folder: string): Promise<boolean> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const url = `${hub}/${model}/resolve/main/${file}`;
  const path = join(folder, file);
  // Renamed into place, so that a broken download is never taken for the model.
  const unfinished = `${path}.${process.pid}`;
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      if (response.status === 404) return false;
      throw new Error(`status ${response.status}`);
    }
    await mkdir(dirname(path), { recursive: true });
    await writeFile(unfinished, response.body);
    await rename(unfinished, path);
    return true;
  } catch (cause) {
    await rm(unfinished, { force: true });
    throw new InputError(
      `The name model ${model} is not a folder here, and ${url} could not be fetched (${messageOf(cause)}). Check the name and the connection, or copy the model's files to ${folder}.`,
      { cause },
    );
  }
}
