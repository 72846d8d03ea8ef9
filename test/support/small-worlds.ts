import { join } from 'node:path';
import { rowText } from '../../src/model/world.js';
import { openWorld } from '../../src/pack/world/open.js';
import { View } from '../../src/runtime/world/view.js';
import { writeWorld } from '../../src/runtime/world/writer.js';
import { sourcesOf } from '../../src/tasks/derive/sources.js';
import { Evidence } from '../../src/tasks/evidence.js';
import { assembleJob } from '../../src/tasks/jobs/assemble.js';
import { prove } from '../../src/tasks/proof/index.js';
import { scratch } from '../build/folders.js';

const isDay = (given) => /^\d{4}-\d\d-\d\d$/.test(given);

/** A cell is words, a day, a number, or a number with its formula as `[12, 'A1+B1']`. */
function cellOf(given, column) {
  const [content, formula] = [given].flat();
  const text = String(content);
  if (typeof content === 'number') return { column, text, value: text, type: 'number', formula };
  return isDay(text) ? { column, text, value: text, type: 'date' } : { column, text };
}

/** A document of tables, each a list of rows under a header. A row that begins with a day is known on that day. */
export function tabular(path, tables, knownAt = undefined) {
  const id = path.replace(/\W/g, '_');
  const typeOf = (rows, column) =>
    rows
      .slice(1)
      .map((row) => cellOf(row[column] ?? '', column).type)
      .find(Boolean);
  const segments = Object.values(tables).flatMap((rows, table) =>
    rows.map((given, index) => {
      const cells = given.map(cellOf).filter(({ text }) => text !== '');
      const data = index > 0 && !/^total/i.test(given[0]);
      const day = [given[0], index === 0 && rows[1][0]].find(isDay) ?? knownAt;
      const row = { table, index, data, cells };
      return {
        id: `${id}_${table}_${index}`,
        document: id,
        knownAt: day,
        line: data,
        text: rowText(cells),
        row,
      };
    }),
  );
  return {
    id,
    path,
    format: { xlsx: 'xlsx', csv: 'csv' }[path.split('.').at(-1)] ?? 'text',
    tables: Object.entries(tables).map(([name, rows]) => ({
      name,
      columns: rows[0].map((heading, column) => ({
        column,
        name: heading,
        type: typeOf(rows, column) ?? 'text',
      })),
    })),
    segments,
  };
}

export function note(path, text, knownAt = undefined) {
  const id = path.replace(/\W/g, '_');
  return {
    id,
    path,
    format: 'text',
    tables: [],
    segments: [{ id: `${id}_0`, document: id, knownAt, text, line: false }],
  };
}

const witnessed = (answer, agrees) => answer !== undefined && agrees(answer);

/** A training half that holds these documents. */
export function smallWorld(documents, records = []) {
  const file = join(scratch(), 'world.sqlite');
  writeWorld(file, documents, {});
  const world = openWorld(file);
  const evidence = new Evidence({
    documents: documents.map(({ id, path, format, segments, kind = 'table' }) => ({
      ...{ id, path, format, kind, columns: [], case: 'case' },
      knownAt: segments.at(-1).knownAt,
    })),
    ...{ records, parties: [], links: [], duplicates: [], threads: [] },
    cases: [{ id: 'case', side: 'train' }],
  });
  const view = (spec = {}) => new View(world, { hide: [], show: [], inbox: [], ...spec });
  const context = { world, evidence, isAskable: () => true, mayAsk: () => true, drop() {}, witnessed };
  return {
    world,
    view,
    context,
    sources: (spec = {}) => sourcesOf(view(spec), evidence),
    /** A maker's jobs, each with what its desk shows and why the proof refuses it, if it does. */
    jobsOf: (maker) =>
      [...maker.make(context)].map((draft) => {
        const { task, key } = assembleJob(maker.id, draft, world);
        const desk = view(task.view);
        const shown = desk.filesUnder('').flatMap(({ id }) => desk.segmentsOf(id).map(({ text }) => text));
        const graded = draft.rows.flatMap(({ facts }) => facts.filter(({ state }) => state === 'graded'));
        const { failure, difficulty } = prove(world, task, key, evidence);
        return {
          ...draft,
          desk,
          shown: shown.join('\n'),
          graded: graded.map(({ value }) => Number(value)),
          failure,
          difficulty,
        };
      }),
  };
}
