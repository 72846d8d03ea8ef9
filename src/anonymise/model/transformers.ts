import { z } from 'zod';
import { InputError, messageOf } from '../../model/errors.js';
import { memoised } from '../words/memo.js';
import type { ModelFiles } from './files.js';
import { labelOf } from './labels.js';
import type { Classifier } from './tagger.js';

const PACKAGE = '@huggingface/transformers';

interface Tokenizer {
  encode(text: string, options?: { add_special_tokens: boolean }): number[];
}

interface Network {
  (inputs: Record<string, unknown>): Promise<{ logits: { tolist(): number[][][] } }>;
  config: unknown;
  dispose(): Promise<unknown>;
}

/** The part of transformers.js that is used. It is an optional peer, so its own types may be absent. */
export interface Transformers {
  Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => unknown;
  PreTrainedTokenizer: new (tokenizer: unknown, settings: unknown) => Tokenizer;
  AutoModelForTokenClassification: { from_pretrained(folder: string, options: object): Promise<Network> };
}

const configSchema = z.object({
  id2label: z.record(z.string(), z.string()),
  max_position_embeddings: z.number().default(512),
});
/** The two special tokens, and two positions that RoBERTa reserves. */
const RESERVED_POSITIONS = 4;

export async function loadTransformers(): Promise<Transformers> {
  try {
    return await import(PACKAGE);
  } catch (cause) {
    throw new InputError(
      `The recipe's name model needs the package ${PACKAGE}, which did not load (${messageOf(cause).split('\n')[0]}). Run "npm install --save-prod --ignore-scripts ${PACKAGE}@4" where Deskwork is installed, or use a recipe without nameModel.`,
      { cause },
    );
  }
}

/** The library is given local files only, so it has no reason to open a connection. */
export async function openClassifier(
  library: Transformers,
  files: ModelFiles,
  threads: number,
): Promise<Classifier> {
  const tokenizer = new library.PreTrainedTokenizer(files.tokenizer, {});
  const [opening, closing, ...more] = tokenizer.encode('');
  if (opening === undefined || closing === undefined || more.length > 0)
    throw new Error('its tokenizer does not put one special token at each end');
  const network = await library.AutoModelForTokenClassification.from_pretrained(files.folder, {
    local_files_only: true,
    device: 'cpu',
    dtype: files.precision,
    session_options: { intraOpNumThreads: threads, interOpNumThreads: 1, logSeverityLevel: 4 },
  });
  const config = configSchema.parse(network.config);
  const written = Object.values(config.id2label);
  const labels = written.map(labelOf);
  if (!labels.some((label) => label?.type === 'PERSON')) {
    await network.dispose();
    throw new Error(`none of its labels, ${written.join(', ')}, is PER or PERSON`);
  }
  const row = (values: number[]): unknown =>
    new library.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  return {
    labels,
    mostPieces: config.max_position_embeddings - RESERVED_POSITIONS,
    // Byte-pair tokenizers know the start of a word by the space before it.
    encode: memoised((word) => tokenizer.encode(` ${word}`, { add_special_tokens: false })),
    async classify(pieces) {
      const ids = [opening, ...pieces, closing];
      const { logits } = await network({ input_ids: row(ids), attention_mask: row(ids.map(() => 1)) });
      const rows = logits.tolist()[0]?.slice(1, -1) ?? [];
      if (rows.length !== pieces.length || rows[0]?.length !== labels.length)
        throw new Error('it does not give each token a score for each label');
      return rows;
    },
    close: async () => void (await network.dispose()),
  };
}
