import { InputError, messageOf } from '../../model/errors.js';
import type { Harvest } from '../harvest.js';
import { findFiles } from './files.js';
import { type Harvested, withNames } from './findings.js';
import { findNames } from './tagger.js';
import { loadTransformers, openClassifier } from './transformers.js';

/** Raise it whenever the same model would give other findings, since harvests are cached. */
const FINDINGS_VERSION = 1;

export interface NameModel {
  /** Changes with the model's files, also under the same name. */
  stamp: string;
  /** The document's harvest, with the model's names added. */
  harvest(harvested: Harvested): Promise<Harvest>;
  close(): Promise<void>;
}

/** Loads a token classifier from a folder or by its Hugging Face name, and proves that it runs. */
export async function openNameModel(model: string, threads = 1): Promise<NameModel> {
  const library = await loadTransformers();
  try {
    const files = await findFiles(model);
    const classifier = await openClassifier(library, files, threads);
    await findNames(classifier, 'A trial.');
    return {
      stamp: `${FINDINGS_VERSION} ${files.digest}`,
      harvest: (harvested) => withNames(harvested, (text) => findNames(classifier, text)),
      close: classifier.close,
    };
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(
      `The name model ${model} did not load (${messageOf(cause).split('\n')[0]}). It must be a token classifier in ONNX form. Get a fresh copy, or see docs/name-model.md.`,
      { cause },
    );
  }
}
