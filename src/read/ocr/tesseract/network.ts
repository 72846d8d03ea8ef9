import {
  BLOCK,
  LANES,
  ONE,
  POOLED,
  RESERVED_BYTES,
  SIGNAL_BYTES,
  SUM_BYTES,
  startKernels,
} from './kernels.js';
import { type Batch, batchesOf, type Turn } from './lanes.js';
import type { Gates, Matrix, Model } from './model.js';

/** The height in pixels of the lines that the network reads. */
export const LINE_HEIGHT = 36;
/** It pools squares with this side, and so takes one step along a line for each so many pixels. */
export const STEP = 3;

/** A line's pixels by columns, from -1 for ink to 1 for paper. */
export type Pixels = Float32Array;

/** The side of the pixels that go into one pooled square. */
const PATCH = STEP + 2;
const PAGE_BYTES = 65_536;

/** Where a matrix stands in memory, and its size with padding. */
interface Stored {
  at: number;
  inputs: number;
  rows: number;
}

/** A run of signals in memory. */
interface Signals {
  at: number;
  features: number;
}

const NOTHING: Signals = { at: 0, features: 0 };
const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;
const stepsOf = (line: Pixels): number => Math.floor(line.length / LINE_HEIGHT / STEP);
const cellsOf = (gates: Stored): number => gates.rows / 4;
const endOf = ({ at, features }: Signals): number => at + features * SIGNAL_BYTES;
const stepOf = ({ at, features }: Signals, step: number): Signals => ({
  at: at + step * features * SIGNAL_BYTES,
  features,
});

/** Runs a model's network. */
export class Network {
  private readonly kernels = startKernels();
  private used = RESERVED_BYTES;
  private readonly convolution: Stored;
  private readonly down: Stored;
  private readonly along: { gates: Stored; backwards: boolean }[];
  private readonly output: Stored;
  private readonly outputs: number;
  private readonly sums: number;

  constructor(model: Model) {
    this.convolution = this.store(overPatch(model.convolution));
    this.down = this.store(stacked(model.down));
    this.along = model.along.map(({ gates, backwards }) => ({
      gates: this.store(stacked(gates)),
      backwards,
    }));
    this.output = this.store(model.output);
    this.outputs = model.output.rows.length;
    const all = [this.convolution, this.down, this.output, ...this.along.map(({ gates }) => gates)];
    this.sums = this.reserve(Math.max(...all.map(({ rows }) => rows)) * SUM_BYTES);
  }

  /** Each line's scores: a run for each step, with a logit for each output. */
  read(lines: Pixels[]): Float32Array[] {
    const scores = lines.map((line) => new Float32Array(stepsOf(line) * this.outputs));
    for (const batch of batchesOf(lines.map(stepsOf))) {
      const kept = this.used;
      let signals = this.sumUpColumns(lines, batch);
      for (const { gates, backwards } of this.along)
        signals = this.runAlong(gates, backwards, signals, batch);
      this.score(signals, batch, scores);
      this.used = kept;
    }
    return scores;
  }

  private score(signals: Signals, batch: Batch, scores: Float32Array[]): void {
    const sums = new Float32Array(this.kernels.memory.buffer, this.sums);
    for (const [step, turns] of batch.entries()) {
      this.multiply(this.output, stepOf(signals, step));
      for (const { line, lane, start } of turns) {
        const own = scores[line] as Float32Array;
        for (let row = 0, at = (step - start) * this.outputs; row < this.outputs; row++, at++) {
          own[at] = sums[placeOfSum(row, lane)] as number;
        }
      }
    }
  }

  private sumUpColumns(lines: Pixels[], batch: Batch): Signals {
    const cells = cellsOf(this.down);
    const patch = this.reserveSignals(this.convolution.inputs, 1);
    const pooled = this.reserveSignals(this.convolution.rows / POOLED, 1);
    const columns = this.reserveSignals(cells, batch.length);
    const state = this.reserve(cells * SUM_BYTES);
    const patchSignals = new Int16Array(this.kernels.memory.buffer, patch.at);
    const states = new Float32Array(this.kernels.memory.buffer, state, cells * LANES);
    for (const [step, turns] of batch.entries()) {
      const column = stepOf(columns, step);
      states.fill(0);
      for (let top = 0; top < LINE_HEIGHT; top += STEP) {
        for (const { line, lane, start } of turns) {
          copyPatch(lines[line] as Pixels, (step - start) * STEP - 1, top - 1, patchSignals, lane);
        }
        this.multiply(this.convolution, patch);
        this.kernels.pool(this.sums, pooled.features * SUM_BYTES, pooled.at);
        this.multiply(this.down, pooled, column);
        this.kernels.remember(this.sums, cells * SUM_BYTES, state, column.at);
      }
    }
    return columns;
  }

  private runAlong(gates: Stored, backwards: boolean, inputs: Signals, batch: Batch): Signals {
    const cells = cellsOf(gates);
    const outputs = this.reserveSignals(cells, batch.length);
    const before = this.reserveSignals(cells, 1);
    const state = this.reserve(cells * SUM_BYTES);
    const bytes = new Uint8Array(this.kernels.memory.buffer);
    for (let done = 0; done < batch.length; done++) {
      const step = backwards ? batch.length - 1 - done : done;
      for (const { lane, start, end } of batch[step] as Turn[]) {
        if (step === (backwards ? end - 1 : start)) this.forget(lane, before, state);
      }
      this.multiply(gates, stepOf(inputs, step), before);
      this.kernels.remember(this.sums, cells * SUM_BYTES, state, before.at);
      bytes.copyWithin(stepOf(outputs, step).at, before.at, endOf(before));
    }
    return outputs;
  }

  /** Each line starts afresh, so that its reading does not depend on the others in its batch. */
  private forget(lane: number, before: Signals, state: number): void {
    const { buffer } = this.kernels.memory;
    const [signals, states] = [new Int16Array(buffer, before.at), new Float32Array(buffer, state)];
    for (let cell = 0; cell < before.features; cell++) {
      signals[placeOfSignal(cell, lane)] = 0;
      states[placeOfSum(cell, lane)] = 0;
    }
  }

  private multiply({ at, rows }: Stored, first: Signals, second = NOTHING): void {
    const { kernels, sums } = this;
    kernels.multiply(at, first.at, endOf(first), second.at, endOf(second), sums, sums + rows * SUM_BYTES);
  }

  private store(matrix: Matrix): Stored {
    const [inputs, rows] = [roundUp(matrix.inputs, 2), roundUp(matrix.rows.length, BLOCK)];
    const blockBytes = BLOCK * (8 + inputs);
    const at = this.reserve((rows / BLOCK) * blockBytes);
    const { buffer } = this.kernels.memory;
    const [bytes, view] = [new Int8Array(buffer), new DataView(buffer)];
    for (const [index, { weights, scale }] of matrix.rows.entries()) {
      const [block, row] = [at + Math.floor(index / BLOCK) * blockBytes, index % BLOCK];
      view.setInt32(block + 4 * row, (weights[matrix.inputs] as number) * ONE, true);
      view.setFloat32(block + 4 * (BLOCK + row), scale / ONE, true);
      for (let input = 0; input < matrix.inputs; input++) {
        bytes[block + BLOCK * (8 + (input & ~1)) + 2 * row + (input & 1)] = weights[input] as number;
      }
    }
    return { at, inputs, rows };
  }

  private reserveSignals(features: number, steps: number): Signals {
    return { at: this.reserve(features * steps * SIGNAL_BYTES), features };
  }

  /** The address of so many zeros. Views of the memory that were made before are void. */
  private reserve(bytes: number): number {
    const { memory } = this.kernels;
    const at = roundUp(this.used, 64);
    this.used = at + bytes;
    const lacking = this.used - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    new Uint8Array(memory.buffer).fill(0, at, this.used);
    return at;
  }
}

const placeOfSignal = (feature: number, lane: number): number =>
  (feature & ~1) * LANES + 2 * lane + (feature & 1);
const placeOfSum = (feature: number, lane: number): number =>
  (feature & -BLOCK) * LANES + BLOCK * lane + (feature % BLOCK);

/** Beyond the line it is grey, the mean of the noise that the network was trained with. */
function copyPatch(line: Pixels, left: number, top: number, signals: Int16Array, lane: number): void {
  for (let x = left, feature = 0; x < left + PATCH; x++) {
    const isInside = x >= 0 && x * LINE_HEIGHT < line.length;
    for (let y = top; y < top + PATCH; y++, feature++) {
      const shade = isInside && y >= 0 && y < LINE_HEIGHT ? (line[x * LINE_HEIGHT + y] as number) : 0;
      signals[placeOfSignal(feature, lane)] = shade * ONE;
    }
  }
}

/** The convolution at each pixel of a pooled square, as one matrix over the square's patch. */
function overPatch({ rows, inputs }: Matrix): Matrix {
  const inPatch = (index: number): number => Math.floor(index / STEP) * PATCH + (index % STEP);
  const shifted = [...Array(POOLED).keys()].flatMap((place) =>
    rows.map(({ weights, scale }) => {
      const spread = new Int8Array(PATCH * PATCH + 1);
      for (const [input, weight] of weights.entries()) {
        spread[input === inputs ? PATCH * PATCH : inPatch(place) + inPatch(input)] = weight;
      }
      return { weights: spread, scale };
    }),
  );
  return { inputs: PATCH * PATCH, rows: shifted };
}

/** The gates' sums are halved, since the logistic function of x is (1 + tanh(x / 2)) / 2. */
function stacked(gates: Gates): Matrix {
  const rows = gates.flatMap((gate, index) =>
    gate.rows.map(({ weights, scale }) => ({ weights, scale: index === 0 ? scale : scale / 2 })),
  );
  return { inputs: gates[0]?.inputs ?? 0, rows };
}
