import assert from 'node:assert/strict';
import { join } from 'node:path';
import { z } from 'zod';
import { evaluate } from '../../src/loop/eval/evaluate.js';
import { ROOT } from '../labs/support/commands.js';
import { MODEL, python } from './conda.js';

const losses = z.object({ 'state-prediction': z.number(), 'inverse-dynamics': z.number() });

/** Every file loads in `datasets`, and the shipped script lowers both losses on tasks that it did not train on. */
export async function envrl(pack: string, scratch: string): Promise<string> {
  // Only `sloppy` has successes for the warm-up file, and only `random` reads documents.
  const [sloppy, random] = [join(scratch, 'sloppy'), join(scratch, 'random')];
  const { signals } = await evaluate(pack, { out: sloppy, policy: 'sloppy', limit: 40 });
  const loaded = JSON.parse(await python([join(ROOT, 'test/learning/load_signals.py'), sloppy], scratch));
  assert.deepEqual(loaded, signals);

  await evaluate(pack, { out: random, policy: 'random', limit: 40 });
  const flags = ['--model', MODEL, '--steps', '10', '--length', '192', '--measure', '12'];
  const printed = await python([join(ROOT, 'adapters/envrl/train.py'), random, ...flags], scratch);
  const { before, after } = z.object({ before: losses, after: losses }).parse(JSON.parse(printed));
  for (const objective of losses.keyof().options) assert.ok(after[objective] < before[objective], printed);
  return JSON.stringify({ loaded, before, after });
}
