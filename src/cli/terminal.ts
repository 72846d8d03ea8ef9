import { once } from 'node:events';
import { InvalidArgumentError } from 'commander';
import { InputError } from '../model/errors.js';

/** File names and documents' words must not reach the terminal as control sequences. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

/** Waits for a slow reader, so that long output is not held in memory. */
export async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  deskwork ${command}`).join('\n')}`;
}

export function wholeNumber(least: number, most: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** An unset shell variable must not turn into the current folder. */
export function filled(typed: string): string {
  if (typed.trim()) return typed;
  throw new InvalidArgumentError('It is empty.');
}

/** A key comes from the environment, since `ps` shows flags. */
export function keyIn(variable: string | undefined, flag: string): string | undefined {
  if (variable && !process.env[variable])
    throw new InputError(`The variable that ${flag} names is not set. Export the key in it.`);
  return variable && process.env[variable];
}
