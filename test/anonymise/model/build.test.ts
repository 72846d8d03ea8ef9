import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { InputError } from '../../../src/model/errors.js';
import { built, estate, scratch, write } from '../../build/estates.js';

const PACKAGE = '@huggingface/transformers';

/** Stands in for the library, with a network that marks the word "velvet". */
const library = (id2label = { 0: 'O', 1: 'B-PER' }) => ({
  Tensor: class {
    constructor(_type, data) {
      this.data = data;
    }
  },
  PreTrainedTokenizer: class {
    encode = (text) => (text === '' ? [0, 0] : [Number(text === ' velvet')]);
  },
  AutoModelForTokenClassification: {
    from_pretrained: async () =>
      Object.assign(
        async ({ input_ids }) => ({
          logits: { tolist: () => [[...input_ids.data].map((id) => (id ? [0, 9] : [9, 0]))] },
        }),
        { config: { id2label }, dispose: async () => {} },
      ),
  },
});

function recipeWith(weights) {
  const files = {
    'recipe.yaml': 'version: 1\nnameModel: names\n',
    'names/config.json': '{}',
    'names/tokenizer.json': '{}',
    'names/onnx/model.onnx': weights,
  };
  return join(write(scratch(), files), 'recipe.yaml');
}

const notes = () => estate({ 'note.txt': 'Please ask velvet about the late delivery.' });

it('stops before reading when the package is missing', async () => {
  vi.doMock(PACKAGE, () => {
    throw new Error('not installed');
  });
  const [place, jobs] = [notes(), []];
  const error = await built(place, { pipeline: 'strict' }, jobs).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(`npm install --save-prod --ignore-scripts ${PACKAGE}`);
  expect(jobs).toEqual([]);
  expect(existsSync(join(place.out, 'pack'))).toBe(false);
});

it('stops when the model cannot find people', async () => {
  vi.doMock(PACKAGE, () => library({ 0: 'NOUN', 1: 'VERB' }));
  await expect(built(notes(), { pipeline: recipeWith('a') })).rejects.toThrow(/did not load.*NOUN, VERB/);
});

it('replaces what the model finds, reports it, and analyses again when the model changes', async () => {
  vi.doMock(PACKAGE, () => library());
  const place = notes();
  const run = async (pipeline) => {
    const jobs = [];
    const { report } = await built(place, { pipeline, dryRun: true }, jobs);
    return [
      jobs.map((job) => Object.keys(job)[0]),
      report.privacy.wordsReplaced,
      report.recipe.models.length,
    ];
  };
  expect(await run('default')).toEqual([['bytes'], 0, 0]);
  expect(await run(recipeWith('a'))).toEqual([['documents'], 1, 1]);
  expect(await run(recipeWith('a'))).toEqual([[], 1, 1]);
  expect(await run(recipeWith('b'))).toEqual([['documents'], 1, 1]);
  expect(await run('default')).toEqual([['documents'], 0, 0]);
});
