import { z } from 'zod';
import { unique } from '../../src/model/collections.js';
import type { Call } from '../../src/model/task.js';
import type { ToolReply } from '../../src/runtime/episode.js';
import { foldWords } from '../../src/text/folding.js';

/** One thing that could be done with an item, described by what the tools showed. */
export interface Choice {
  /** Without one, the item is left undone. */
  call?: Call;
  features: [name: string, value: number][];
}

/** Makes reads, and is handed each reply. */
export type Reading<T> = Generator<Call, T, ToolReply>;

const paged = { pages: z.number().default(1) };
const itemSchema = z.object({ id: z.string(), facts: z.record(z.string(), z.string()) });
type Item = z.infer<typeof itemSchema>;
const itemsSchema = z.object({ ...paged, items: z.array(itemSchema) });
const textSchema = z.object({ path: z.string(), text: z.string() });
const hitsSchema = z.object({
  hits: z.array(z.object({ document: z.string(), path: z.string(), row: z.string().optional() })),
});

const MOST_QUERIES = 6;

/** Wrong moves cancel right ones, so a learner that had to guess at every document would never be rewarded. */
export const LEAVE = 'move: leave it';

function* read<T>(schema: z.ZodType<T>, tool: string, args: Call['arguments']): Reading<T | undefined> {
  const reply = yield { tool, arguments: args };
  return 'result' in reply ? schema.parse(reply.result) : undefined;
}

/** For each item of the queue, what could be done with it. */
export function* choicesAt(tools: readonly string[]): Reading<Choice[][]> {
  const items: Item[] = [];
  for (let page = 1, pages = 1; page <= pages; page++) {
    const listed = yield* read(itemsSchema, 'list_items', { page });
    items.push(...(listed?.items ?? []));
    pages = listed?.pages ?? 0;
  }
  const all: Choice[][] = [];
  for (const item of items) all.push(yield* (tools.includes('move') ? folders : invoices)(item));
  return all;
}

function* documentsWith(query: string): Reading<{ document: string; path: string }[]> {
  const found = yield* read(hitsSchema, 'search', { query: query.slice(0, 200) });
  return (found?.hits ?? []).filter(({ row }) => !row);
}

const wordsOf = (text: string): string[] =>
  unique(foldWords(text).filter((word) => /^\p{L}{3,}$/u.test(word)));
const folderOf = (path: string): string => path.split('/').slice(0, -1).join('/');
const shareIn = (words: readonly string[], among: readonly string[]): number =>
  words.filter((word) => among.includes(word)).length / Math.max(1, words.length);

/** The folders in which a search for the document's first lines finds anything. */
function* folders({ id }: Item): Reading<Choice[]> {
  const text = (yield* read(textSchema, 'read_document', { document: id }))?.text ?? '';
  const lines = text
    .split('\n')
    .map(wordsOf)
    .filter((words) => words.length > 0);
  const [all, top] = [lines.flat(), lines.slice(0, 3).flat()];
  const searches: string[][] = [];
  for (const words of [top, all.slice(0, 12), ...lines.slice(0, MOST_QUERIES - 2)]) {
    const found = yield* documentsWith(words.slice(0, 12).join(' '));
    searches.push(found.map(({ path }) => folderOf(path)).filter(Boolean));
  }
  const moves = unique(searches.flat()).map((folder): Choice => {
    const leaf = wordsOf(folder.split('/').at(-1) ?? '').map((word) => word.replace(/s$/, ''));
    const hits = searches.map((found) => found.filter((one) => one === folder).length / (found.length || 1));
    return {
      call: { tool: 'move', arguments: { item: id, folder } },
      features: [
        ['move: name in the text', shareIn(leaf, all)],
        ['move: name at the top', shareIn(leaf, top)],
        ...hits.map((share, query): [string, number] => [`move: hits of query ${query}`, share]),
        ...wordsOf(folder).map((word): [string, number] => [`move: path has ${word}`, 0.5]),
      ],
    };
  });
  return [{ features: [[LEAVE, 1]] }, ...moves];
}

/** The documents that a search for the payment's amount, references or words finds, or a flag. */
function* invoices({ id, facts }: Item): Reading<Choice[]> {
  const amount = facts.paid ?? facts.received ?? '';
  const narrative = facts.text ?? '';
  const words = wordsOf(narrative);
  const references = narrative.split(/\s+/).filter((token) => /\d{3}/.test(token));
  const queries = {
    amount,
    reference: references[0] ?? '',
    party: words[0] ?? '',
    'party and amount': `${words[0] ?? ''} ${amount}`,
  };
  const found = new Map<string, Choice['features']>();
  for (const [name, query] of Object.entries(queries)) {
    const hits = query ? yield* documentsWith(query) : [];
    for (const [rank, { document, path }] of hits.entries()) {
      const inPath = wordsOf(folderOf(path)).slice(0, 2);
      const features =
        found.get(document) ?? inPath.map((word): [string, number] => [`pay: path has ${word}`, 1]);
      found.set(document, [
        ...features,
        [`pay: found by ${name}`, 1],
        [`pay: rank by ${name}`, 1 / (rank + 1)],
      ]);
    }
  }
  const flag: Choice = {
    call: { tool: 'flag', arguments: { item: id, reason: 'no_invoice' } },
    features: [
      ['flag', 1],
      ['flag: no reference', Number(references.length === 0)],
      ...words.map((word): [string, number] => [`flag: text has ${word}`, 1]),
    ],
  };
  const allocations = [...found].map(([invoice, features]) => ({
    call: { tool: 'allocate', arguments: { line: id, invoice, amount } },
    features,
  }));
  return [flag, ...allocations];
}
