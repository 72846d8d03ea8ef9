import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { IsoDate } from '../../model/dates.js';
import type { TimeWindow } from '../../model/task.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import { HAS_FORMULA } from '../../runtime/world/schema.js';
import type { Narrowing } from '../../runtime/world/window.js';
import type { Evidence } from '../../tasks/evidence.js';
import type { Family } from '../../tasks/family.js';
import type { MiningOptions, PartScope } from '../../tasks/mine.js';
import { dealOwners } from './by-party.js';
import { covers, type Days, type Period, planMonths, planPeriods, type Span } from './by-period.js';
import { HeldRows } from './held-rows.js';
import { openIndexed } from './index-tables.js';
import { PartEvidence, PeriodEvidence } from './part-evidence.js';
import { streamedEvidence } from './streamed-evidence.js';

/** What one job mines of a large half. docs/scaling.md says what each sort holds and shows. */
export type Part =
  | { by: 'party'; number: number }
  | ({ by: 'month' } & Period)
  | { by: 'period'; asks: Span; window: TimeWindow }
  | { by: 'file'; window?: TimeWindow };

type Scope = Pick<PartScope, 'window' | 'reachOf'>;

export interface LoadedPart {
  evidence: Evidence;
  narrowing?: Narrowing;
  scopeFor(family: Family): Scope;
}

interface Book {
  id: string;
  first: IsoDate;
  last: IsoDate;
  segments: number;
}

/** A document and the rows that tell of it in the books take about as much memory as so many records. */
const RECORDS_PER_DOCUMENT = 5;
/** Books stay whole in a period while their rows beyond it come to no more than this share of a part. */
const WHOLE_BOOKS = 0.25;

/** A part's most records and documents, from the recipe's `windowDocuments`. */
export const partSize = (documents: number): number => documents * RECORDS_PER_DOCUMENT;

/** The parts in which a family works. One that draws a fixed number of tasks from a half needs only the latest. */
export function partsFor({ divides = 'period', settings }: Family, parts: readonly Part[]): Part[] {
  const own = parts.filter(({ by }) => [divides].flat().includes(by));
  return settings ? own.slice(-1) : own;
}

/** A half that is mined a part at a time. It is indexed once, so a part then costs only what it holds. */
export class DividedHalf {
  readonly #world: Database.Database;
  readonly #database: Database.Database;
  readonly #partyParts: number;

  constructor(
    directory: string,
    private readonly options: Pick<MiningOptions, 'split' | 'cut'>,
    private readonly size: number,
  ) {
    this.#world = new Database(join(directory, HALF_FILES.world), { readonly: true, fileMustExist: true });
    this.#world.pragma('cache_size = -1000');
    this.#database = openIndexed(join(directory, HALF_FILES.evidence), this.#world, options.cut);
    const texts = this.#world
      .prepare('SELECT text FROM segments WHERE document = ? ORDER BY position')
      .pluck();
    this.#partyParts = this.#database.transaction(() =>
      dealOwners(this.#database, (document) => texts.all(document).join('\n'), size),
    )();
  }

  plan(): Part[] {
    const { size, options } = this;
    const start = options.split === 'heldout' ? options.cut : undefined;
    const days: Days = this.#database
      .prepare<[], [IsoDate, number]>(`SELECT day, count(*) FROM (
      SELECT day FROM record_index UNION ALL SELECT day FROM document_index) WHERE day NOT NULL GROUP BY day ORDER BY day`)
      .raw()
      .all();
    const books = this.#books();
    const periods = planPeriods(days, size, start);
    const inside = this.#world
      .prepare<string[], number>(
        'SELECT count(*) FROM segments WHERE document = ? AND known_at >= ? AND known_at < ?',
      )
      .pluck();
    const latest = periods.at(-1)?.holds ?? {};
    const long = tooLong(
      books.filter(({ first }) => !covers(latest, first)),
      size,
    );
    return [
      ...Array.from({ length: this.#partyParts }, (_, number): Part => ({ by: 'party', number })),
      // A case that touches a month brings its other months' records too, which about doubles a part.
      ...planMonths(days, size / 2, start).map((period): Part => ({ by: 'month', ...period })),
      ...periods.map(({ asks, holds }): Part => {
        const { from = '', until = '~' } = holds;
        const beyond = books
          .filter(({ first, last }) => last >= from && first < until && (first < from || last >= until))
          .map((book) => ({ ...book, segments: book.segments - (inside.get(book.id, from, until) ?? 0) }));
        return {
          by: 'period',
          asks,
          window: { ...holds, books: tooLong(beyond, size * WHOLE_BOOKS), keeps: 'none' },
        };
      }),
      { by: 'file', window: long && { ...latest, books: long, keeps: 'all' } },
    ];
  }

  /** Loading a part invalidates the one that was loaded before, since they share temporary tables. */
  load(part: Part): LoadedPart {
    if (part.by === 'party') return this.#loadParties(part.number);
    const held = new HeldRows(this.#database);
    if (part.by === 'period') return loadPeriod(held, part);
    if (part.by === 'file') {
      const { window } = part;
      held.holdDocuments('tables NOT NULL OR day IS NULL');
      return {
        evidence: new PartEvidence(held, window),
        narrowing: window && { window },
        scopeFor: () => ({ window, reachOf: () => undefined }),
      };
    }
    const { from = '', until = '~' } = part.holds;
    held.holdCases(
      `SELECT case_id FROM record_index WHERE day >= ? AND day < ? UNION SELECT case_id FROM document_index WHERE day >= ? AND day < ?
        ${part.asks.until ? '' : 'UNION SELECT case_id FROM document_index WHERE day IS NULL'}`,
      ...[from, until, from, until],
    );
    const scope: Scope = {
      reachOf: ({ knownAt }) => (covers(part.asks, knownAt) ? undefined : 'elsewhere'),
    };
    return { evidence: new PartEvidence(held), scopeFor: () => scope };
  }

  get streamed(): ReturnType<typeof streamedEvidence> {
    return streamedEvidence(this.#database);
  }

  close(): void {
    this.#database.close();
    this.#world.close();
  }

  #loadParties(number: number): LoadedPart {
    const isOwned = this.#database
      .prepare('SELECT count(*) > 0 AND NOT total(part != @number) FROM shares WHERE owner = @owner')
      .pluck();
    const held = new HeldRows(
      this.#database,
      (party) => isOwned.get({ number, owner: `party ${party}` }) === 1,
    );
    held.holdCases('SELECT case_id FROM shares WHERE part = ? OR history_of = ?', number, number);
    const own = (table: string): string[] =>
      held.column(`SELECT id FROM shares CROSS JOIN ${table} USING (case_id, owner) WHERE part = ?`, number);
    const asked = new Set([...own('record_index'), ...own('document_index')]);
    const scope: Scope = { reachOf: ({ id = '' }) => (asked.has(id) ? undefined : 'elsewhere') };
    return { evidence: new PartEvidence(held), scopeFor: () => scope };
  }

  /** The documents that grow row by row and can be cut by date. One with a formula cannot, since that may read any row. */
  #books(): Book[] {
    const hasFormula = this.#world.prepare(`SELECT 1 FROM segments WHERE document = ? AND ${HAS_FORMULA}`);
    const sql = `SELECT id, first, last, segments FROM document_index
      WHERE first < last AND (tables NOT NULL OR case_id IS NULL) ORDER BY position`;
    return this.#database
      .prepare<[], Book>(sql)
      .all()
      .filter(({ id }) => !hasFormula.get(id));
  }
}

/** The books that must be cut. The shortest stay whole, as long as their rows together fit in `room`. */
function tooLong(books: readonly Book[], room: number): string[] | undefined {
  let total = 0;
  const long = books
    .toSorted((a, b) => a.segments - b.segments)
    .filter(({ segments }) => {
      total += segments;
      return total > room;
    });
  return long.length > 0 ? long.map(({ id }) => id) : undefined;
}

/** A period holds just what its tasks show, so nothing outside it can give an answer away or make one ambiguous. */
function loadPeriod(held: HeldRows, { asks, window }: Part & { by: 'period' }): LoadedPart {
  const { from = '', until = '~', books = [] } = window;
  const listed = JSON.stringify(books);
  const shown = 'SELECT id FROM held_documents JOIN document_index USING (position)';
  held.holdDocuments('first IS NULL OR (last >= ? AND first < ?)', from, until);
  held.holdRecords(`document IN (${shown} WHERE id NOT IN (SELECT value FROM json_each(?)))`, listed);
  const inBooks = 'document IN (SELECT value FROM json_each(?))';
  held.holdRecords(`${inBooks} AND day >= ? AND day < ?`, listed, from, until);
  held.holdRecords(`${inBooks} AND day IS NULL`, listed);

  const cases = new Map(
    held
      .parsed<[string, IsoDate | null, number]>(`SELECT json_array(id, last, weight = count(*)) FROM (
        SELECT case_id FROM held JOIN record_index USING (position)
        UNION ALL SELECT case_id FROM held_documents JOIN document_index USING (position)
      ) JOIN case_index ON id = case_id GROUP BY id`)
      .map(([id, last, isWhole]) => [id, { last: last ?? undefined, isWhole }]),
  );
  const inCutThread = new Set(
    held.column<string>(`SELECT id FROM held_documents JOIN document_index USING (position) WHERE thread IN (
      SELECT thread FROM held_documents JOIN document_index USING (position) GROUP BY thread
      HAVING count(*) < (SELECT json_array_length(data) FROM threads WHERE position = thread))`),
  );
  const scopeFor = ({ divides, settings }: Family): Scope => ({
    window,
    reachOf({ id = '', case: member = '', knownAt }) {
      // Nothing is known of what a family that states no division reads, so it needs a subject's whole case.
      const { last, isWhole } = divides
        ? { last: knownAt, isWhole: !inCutThread.has(id) }
        : (cases.get(member) ?? {});
      if (!settings && !covers(asks, last)) return 'elsewhere';
      return isWhole ? undefined : 'cut off';
    },
  });
  return {
    evidence: new PeriodEvidence(held, window),
    narrowing: { window, documents: held.column(shown) },
    scopeFor,
  };
}
