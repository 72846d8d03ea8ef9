import { Cursor } from './cursor.js';
import { Lexicon } from './lexicon.js';

/** One row of weights for each output. Its last weight is the bias. */
export interface Matrix {
  inputs: number;
  rows: { weights: Int8Array; scale: number }[];
}

/** An LSTM's matrices: the candidate, then the input, forget and output gates. */
export type Gates = Matrix[];

/** The network and the words of one language. */
export interface Model {
  /** Over 3 × 3 pixels. */
  convolution: Matrix;
  /** Sums up a column of the line, from the top. */
  down: Gates;
  along: { gates: Gates; backwards: boolean }[];
  output: Matrix;
  /** The text of each output. That of CTC's blank is empty. */
  alphabet: string[];
  lexicon: Lexicon;
}

interface Layer {
  kind: string;
  matrices: Matrix[];
}

/** Places in a `.traineddata` file's table of contents. */
const PART = { network: 17, words: 19, characters: 21, codes: 22 };
const KNOWN_LAYERS =
  'Series Input Series Convolve Tanh Maxpool XYTranspose SummLSTM LSTM RTLReversed LSTM LSTM Softmax';
const HAS_LEARNING_RATES = 64;
const INTEGER_WEIGHTS = 1;

/** Reads a Tesseract 4 `.traineddata` file with 8-bit weights, in the shape that its Latin models share. */
export function parseModel(file: Buffer): Model {
  const part = (index: number): Buffer => file.subarray(Number(file.readBigInt64LE(4 + 8 * index)));
  const layers = readLayers(new Cursor(part(PART.network)));
  const kinds = layers.map((layer) => layer.kind).join(' ');
  if (kinds !== KNOWN_LAYERS) throw new Error(`the model has unknown layers: ${kinds}`);
  const [convolution, down, first, second, third, output] = layers
    .map((layer) => layer.matrices)
    .filter((matrices) => matrices.length > 0) as [[Matrix], Gates, Gates, Gates, Gates, [Matrix]];
  const characters = readCharacters(part(PART.characters));
  return {
    convolution: convolution[0],
    down,
    along: [first, second, third].map((gates) => ({ gates, backwards: gates === second })),
    output: output[0],
    alphabet: readAlphabet(new Cursor(part(PART.codes)), characters, output[0].rows.length),
    lexicon: new Lexicon(part(PART.words), characters),
  };
}

/** A layer, followed by those inside it. */
function readLayers(from: Cursor): Layer[] {
  from.byte();
  const kind = from.text();
  from.bytes(2);
  const flags = from.integer();
  // Its counts of inputs, outputs and weights, and its name.
  from.bytes(12);
  from.text();
  switch (kind) {
    case 'Input':
    case 'Convolve':
    case 'Maxpool':
      from.bytes(kind === 'Input' ? 20 : 8);
      return [{ kind, matrices: [] }];
    case 'Tanh':
    case 'Softmax':
      return [{ kind, matrices: [readMatrix(from)] }];
    case 'LSTM':
    case 'SummLSTM':
      from.integer();
      return [{ kind, matrices: Array.from({ length: 4 }, () => readMatrix(from)) }];
    default: {
      const inner = from.list(() => readLayers(from)).flat();
      if (flags & HAS_LEARNING_RATES) from.bytes(4 * from.integer());
      return [{ kind, matrices: [] }, ...inner];
    }
  }
}

function readMatrix(from: Cursor): Matrix {
  if (!(from.byte() & INTEGER_WEIGHTS)) throw new Error('the model does not have 8-bit weights');
  const [height, width] = [from.integer(), from.integer()];
  from.byte();
  const { buffer, byteOffset } = from.bytes(height * width);
  const scales = from.list(() => from.bytes(8).readDoubleLE());
  return {
    inputs: width - 1,
    // The scales are padded beyond the last row.
    rows: scales.slice(0, height).map((scale, row) => ({
      weights: new Int8Array(buffer, byteOffset + row * width, width),
      scale,
    })),
  };
}

/** A count, then a line for each character. The first three stand for a space and two kinds of fragment. */
function readCharacters(part: Buffer): string[] {
  const [count, ...lines] = part.toString().split('\n');
  const characters = lines.slice(0, Number(count)).map((line) => line.slice(0, line.indexOf(' ')));
  return [' ', '', '', ...characters.slice(3)];
}

function readAlphabet(from: Cursor, characters: string[], outputs: number): string[] {
  const alphabet = new Array<string>(outputs).fill('');
  const spellings = from.list(() => {
    from.byte();
    return from.list(() => from.integer());
  });
  for (const [index, [code, ...more]] of spellings.entries()) {
    if (code !== undefined && more.length === 0) alphabet[code] ||= characters[index] ?? '';
  }
  return alphabet;
}
