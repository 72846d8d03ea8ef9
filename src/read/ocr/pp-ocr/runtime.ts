import { createRequire } from 'node:module';
import { InputError, messageOf } from '../../../model/errors.js';
import type { Raster } from '../raster.js';

export interface Tensor {
  data: Float32Array;
  dims: readonly number[];
}

/** A model that takes one picture and gives one tensor. */
export interface Network {
  run(raster: Raster): Promise<Tensor>;
  close(): Promise<void>;
}

/** The part of onnxruntime-node that is used. It is an optional peer, so its own types may be absent. */
export interface Runtime {
  Tensor: new (type: 'float32', data: Float32Array, dims: number[]) => Tensor;
  InferenceSession: {
    create(
      file: string,
      options: object,
    ): Promise<{
      inputNames: readonly string[];
      run(feeds: Record<string, Tensor>): Promise<Record<string, Tensor>>;
      release(): Promise<void>;
    }>;
  };
}

export function loadRuntime(): Runtime {
  try {
    return createRequire(import.meta.url)('onnxruntime-node');
  } catch (cause) {
    throw new InputError(
      `The pp-ocr engine needs the package onnxruntime-node, which did not load (${messageOf(cause).split('\n')[0]}). Run "npm install -g --ignore-scripts onnxruntime-node" (in a project or a checkout, with --save-prod for -g), or use the tesseract engine.`,
      { cause },
    );
  }
}

export async function openNetwork(runtime: Runtime, file: string): Promise<Network> {
  // It gets one thread, since files are read in parallel, and no memory arena, which would never shrink after a large page.
  const options = {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    enableCpuMemArena: false,
    logSeverityLevel: 3,
  };
  const session = await runtime.InferenceSession.create(file, options).catch((cause: unknown) => {
    throw new InputError(`${file} did not load as an ONNX model (${messageOf(cause)}). Get a fresh copy.`, {
      cause,
    });
  });
  return {
    async run({ pixels, width, height }) {
      const channels = new Float32Array(3 * pixels.length);
      for (let at = 0; at < pixels.length; at++) channels[at] = (pixels[at] ?? 0) / 127.5 - 1;
      channels.copyWithin(pixels.length, 0, pixels.length).copyWithin(2 * pixels.length, 0, pixels.length);
      const input = new runtime.Tensor('float32', channels, [1, 3, height, width]);
      const [output] = Object.values(await session.run({ [session.inputNames[0] ?? 'x']: input }));
      if (!output) throw new InputError(`${file} gives no output. Use a PP-OCR model.`);
      return output;
    },
    close: () => session.release(),
  };
}
