import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../../model/errors.js';
import { HUB_NAME, hubFile } from './hub.js';

export interface Models {
  detector: string;
  recogniser: string;
  /** The recogniser's classes in order, without the blank before them and the space after. */
  alphabet: string[];
}

const HUB_DETECTOR = 'PaddlePaddle/PP-OCRv5_mobile_det_onnx';
const CHOICES =
  'Give a folder of PP-OCR models, or a recogniser on Hugging Face such as PaddlePaddle/latin_PP-OCRv5_mobile_rec_onnx.';
const settingsSchema = z.object({ PostProcess: z.object({ character_dict: z.array(z.string()) }) });

/** Nothing is fetched unless a hub's model is asked for by name. */
export async function findModels(model: string | undefined): Promise<Models> {
  if (!model) throw new InputError(`The pp-ocr engine needs a model. ${CHOICES}`);
  if (statSync(model, { throwIfNoEntry: false })?.isDirectory()) return inFolder(model);
  if (!HUB_NAME.test(model)) throw new InputError(`The OCR model ${model} is not a folder. ${CHOICES}`);
  return {
    alphabet: readAlphabet(await hubFile(model, 'inference.yml')),
    recogniser: await hubFile(model, 'inference.onnx'),
    detector: await hubFile(HUB_DETECTOR, 'inference.onnx'),
  };
}

function inFolder(folder: string): Models {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => !/(?:^|[\\/])\./.test(file))
    .sort();
  const only = (what: string, found: string[]): string => {
    if (found.length === 1 && found[0]) return found[0];
    const holds = found.length === 0 ? 'none' : found.join(', ');
    throw new InputError(`The OCR model folder ${folder} must hold exactly one ${what}, and holds ${holds}.`);
  };
  const named = (pattern: RegExp): string[] => files.filter((file) => pattern.test(file));
  const detector = only('detector (*det*.onnx)', named(/(?<![a-z])det.*\.onnx$/i));
  const recogniser = only('recogniser (*rec*.onnx)', named(/(?<![a-z])rec.*\.onnx$/i));
  const settings = files.filter((file) => file === join(dirname(recogniser), 'inference.yml'));
  const alphabet = only(
    "alphabet (*dict*.txt, *keys*.txt or the recogniser's inference.yml)",
    settings.length > 0 ? settings : named(/(?:dict|keys).*\.txt$/i),
  );
  return {
    detector: join(folder, detector),
    recogniser: join(folder, recogniser),
    alphabet: readAlphabet(join(folder, alphabet)),
  };
}

function readAlphabet(file: string): string[] {
  const text = readFileSync(file, 'utf8').replace(/^\ufeff/, '');
  if (file.endsWith('.txt')) return text.replace(/(?:\r?\n)+$/, '').split(/\r?\n/);
  try {
    // Every entry is text, also those that YAML would take for a number or null.
    return settingsSchema.parse(parse(text, { schema: 'failsafe' })).PostProcess.character_dict;
  } catch (cause) {
    throw new InputError(`${file} has no PostProcess.character_dict. Use a PP-OCR recogniser's file.`, {
      cause,
    });
  }
}
