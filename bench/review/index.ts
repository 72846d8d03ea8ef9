import { measureLists } from './lists.js';
import { measureRanking } from './ranking.js';

const USAGE = `Usage: npm run bench -- review lists [documents]
       npm run bench -- review ranking <folder of labelled .jsonl>`;

export async function run([what, argument]: string[]): Promise<void> {
  if (what === 'lists') return measureLists(Number(argument ?? 50_000));
  if (what === 'ranking' && argument) return measureRanking(argument);
  console.error(USAGE);
  process.exitCode = 2;
}
