import Database from 'better-sqlite3';
import { compactor } from '../../model/compact.js';
import { type IsoDate, latest } from '../../model/dates.js';
import type { EvidenceData } from '../../tasks/evidence.js';
import type { MiningWindow } from '../../tasks/mine.js';
import { SMALL_CACHE } from './evidence-file.js';

type Row<Table extends keyof EvidenceData> = EvidenceData[Table][number];
type Place = [position: number, id: string, document: string, member: string | null, knownAt: IsoDate | null];

const PLACES = `SELECT position, data ->> 'id', data ->> 'document', data ->> 'case', data ->> 'knownAt'
  FROM records ORDER BY position`;

/**
 * What a half's evidence says of one window's documents. The other rows pass by one at a time. A case is asked about
 * in the window in which it ends, and only if all of its documents are there.
 */
export function loadWindowEvidence(
  file: string,
  { asksFrom, until }: MiningWindow,
  hasDocument: (id: string) => boolean,
  cut: IsoDate | undefined,
): EvidenceData {
  const database = new Database(file, { readonly: true, fileMustExist: true });
  const compact = compactor();
  const kept = <Table extends keyof EvidenceData>(
    table: Table,
    keep: (row: Row<Table>) => Row<Table> | false,
  ): Row<Table>[] => {
    const rows: Row<Table>[] = [];
    const all = database.prepare<[], string>(`SELECT data FROM ${table} ORDER BY position`).pluck();
    for (const data of all.iterate()) {
      const row = keep(JSON.parse(data));
      if (row) rows.push(compact(row));
    }
    return rows;
  };
  try {
    database.pragma(SMALL_CACHE);
    const cases = new Map<string, { end?: IsoDate; inside?: true; outside?: true }>();
    const isInside = (document: string, member?: string | null, day?: IsoDate | null): boolean => {
      const where = hasDocument(document) ? 'inside' : 'outside';
      if (member) {
        const found = cases.get(member) ?? {};
        found.end = latest([found.end, day ?? undefined]);
        found[where] = true;
        cases.set(member, found);
      }
      return where === 'inside';
    };
    const documents = kept('documents', (row) => isInside(row.id, row.case, row.knownAt) && row);

    const heldOut = new Set(kept('cases', (row) => row.side === 'heldout' && row).map(({ id }) => id));
    const [records, ids, untrained] = [[] as Row<'records'>[], new Set<string>(), new Set<string>()];
    const dataAt = database.prepare<[number], string>('SELECT data FROM records WHERE position = ?').pluck();
    const places = database.prepare<[], Place>(PLACES).raw();
    for (const [position, id, document, member, day] of places.iterate()) {
      if (heldOut.has(member ?? '') || (cut && day && day >= cut)) untrained.add(id);
      if (!isInside(document, member, day)) continue;
      ids.add(id);
      records.push(compact(JSON.parse(dataAt.get(position) ?? '')));
    }

    const has = (id: string): boolean => ids.has(id) || hasDocument(id);
    const endsHere = (end: IsoDate | undefined): boolean =>
      end ? (!asksFrom || end >= asksFrom) && (!until || end < until) : !until;
    return {
      documents,
      records,
      parties: kept('parties', (party) => {
        const mentions = party.mentions.filter(({ record }) => has(record));
        const trained = party.mentions.some(({ record }) => !untrained.has(record));
        return mentions.length > 0 && { ...party, mentions, trained };
      }),
      links: kept(
        'links',
        (link) => has(link.from) && has(link.to) && { ...link, shownBy: link.shownBy.filter(has) },
      ),
      duplicates: kept('duplicates', (set) => {
        const here = set.documents.filter(has);
        return here.length > 1 && { ...set, documents: here };
      }),
      threads: kept('threads', (thread) => thread.some(has) && thread.filter(has)),
      cases: kept('cases', (row) => {
        const { end, inside, outside } = cases.get(row.id) ?? {};
        if (!inside) return false;
        return endsHere(end)
          ? { ...row, reach: outside && 'begins earlier' }
          : { ...row, reach: 'ends elsewhere' };
      }),
    };
  } finally {
    database.close();
  }
}
