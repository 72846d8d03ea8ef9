import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { InputError, messageOf } from '../../../model/errors.js';
import { SPLITS, type Split } from '../../../model/linkage.js';
import { serve } from '../../../runtime/servers/http.js';
import { type RunningServer, stopSignal } from '../../../runtime/servers/listen.js';
import { BAND_FILE, bandOptionsSchema } from '../../band.js';
import { desk, grade } from '../../desks.js';
import { filesIn, readManifest } from '../../manifest.js';
import { openUntilExpiry } from '../../open.js';
import { termsNotice } from '../../terms.js';
import { gradeTask, serveTask } from './one-task.js';

const USAGE = `Usage: node deskwork.mjs <command>
  serve [--port N] [--host ADDRESS] [--capacity N] [--idle-seconds N] [--until-stdin-ends]
  install                                            fetch the native packages for this machine
  desk --task ID --out FOLDER                        write a job's folder
  grade --task ID --folder FOLDER                    print that folder's score as JSON
In a Harbor task:
  desk --writes FILE [--port N] [--host ADDRESS]     serve the task's tools
  grade --writes FILE --out FOLDER                   replay the writes and leave the reward
  grade --folder FOLDER --out FOLDER                 grade a job's folder and leave the reward`;

const whole = (least: number, most: number): z.ZodType<number, string> =>
  z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(least).max(most));

const flagsSchema = z.object({
  port: whole(0, 65_535).default(8000),
  host: z.string().min(1).default('127.0.0.1'),
  capacity: whole(1, 10_000_000).optional(),
  'idle-seconds': whole(1, 10_000_000).optional(),
  'until-stdin-ends': z.boolean().default(false),
  writes: z.string().min(1).optional(),
  task: z.string().min(1).optional(),
  folder: z.string().min(1).optional(),
  out: z.string().min(1).optional(),
});
type Flags = z.infer<typeof flagsSchema>;

export async function runCommand(runtime: string, [command, ...args]: string[]): Promise<void> {
  const flags = parseFlags(args);
  const { port, host, writes, task, folder, out } = flags;
  const pack = join(runtime, 'pack');
  if (command === 'serve') return runUntilStopped(await serveHalf(pack, flags), flags);
  if (command === 'desk' && writes)
    return runUntilStopped(await serveTask(runtime, writes, { port, host }), flags);
  if (command === 'grade' && writes && out) return gradeTask(runtime, { writes }, out);
  if (command === 'grade' && folder && out) return gradeTask(runtime, { folder }, out);
  if (command === 'desk' && task && out) await desk(pack, { task, out, split: splitIn(pack) });
  else if (command === 'grade' && task && folder)
    console.log(JSON.stringify(grade(pack, { task, folder, split: splitIn(pack) })));
  else throw new InputError(USAGE);
}

/** An export carries one half. */
function splitIn(pack: string): Split | undefined {
  const files = filesIn(pack);
  return SPLITS.find((half) => files.some((path) => path.startsWith(`${half}/`)));
}

function parseFlags(args: string[]): Flags {
  const options = Object.fromEntries(
    Object.keys(flagsSchema.shape).map((name) => [
      name,
      { type: name === 'until-stdin-ends' ? 'boolean' : 'string' } as const,
    ]),
  );
  try {
    return flagsSchema.parse(parseArgs({ args, options }).values);
  } catch (error) {
    throw new InputError(
      `${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}\n${USAGE}`,
    );
  }
}

function serveHalf(
  pack: string,
  { port, host, capacity, 'idle-seconds': idleSeconds }: Flags,
): Promise<RunningServer> {
  const split = splitIn(pack);
  const token = process.env.DESKWORK_TOKEN || undefined;
  const bandFile = join(pack, '..', BAND_FILE);
  const band = existsSync(bandFile)
    ? bandOptionsSchema.parse(JSON.parse(readFileSync(bandFile, 'utf8')))
    : {};
  const environment = openUntilExpiry(pack, { split, ...band });
  console.error(termsNotice(readManifest(pack), split ?? 'train'));
  return serve(environment, { port, host, token, capacity, idleSeconds });
}

async function runUntilStopped(server: RunningServer, flags: Flags): Promise<void> {
  // A pipe closes however its owner dies, so a killed trainer leaves no server behind.
  const orphaned = flags['until-stdin-ends'] ? [once(process.stdin.resume(), 'end')] : [];
  const stopped = Promise.race([stopSignal(), ...orphaned]);
  console.log(`Serving at ${server.url}`);
  await stopped;
  await server.close();
  process.stdin.destroy();
}
