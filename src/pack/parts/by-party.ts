import type Database from 'better-sqlite3';
import { DOMAINS } from '../../domains/index.js';

// A record's owner is its party, or else the party of a linked record, or else one of its case. With no party, the owner is
// its series (such as its wording), so that like rows are in one part and can be each other's precedents.
const OWNERS_OF_RECORDS = `
UPDATE record_index AS own SET owner = coalesce(
  'party ' || party,
  (SELECT 'party ' || other.party FROM link_index CROSS JOIN record_index AS other ON other.id = target
    WHERE source = own.id AND other.party NOT NULL ORDER BY link_index.position LIMIT 1));
UPDATE record_index SET owner = found.owner FROM (
  SELECT case_id AS member, owner, min(position) FROM record_index WHERE owner NOT NULL GROUP BY case_id
) AS found WHERE record_index.owner IS NULL AND case_id = member;
UPDATE record_index SET owner = 'series ' || series WHERE owner IS NULL;
UPDATE record_index SET owner = found.owner FROM (
  SELECT case_id AS member, owner, min(position) FROM record_index WHERE owner NOT NULL GROUP BY case_id
) AS found WHERE record_index.owner IS NULL AND case_id = member;
UPDATE record_index SET owner = case_id WHERE owner IS NULL`;

const OWNERS_OF_DOCUMENTS = `
UPDATE document_index AS own SET owner = coalesce(
  (SELECT owner FROM record_index WHERE document = own.id ORDER BY position LIMIT 1),
  (SELECT owner FROM record_index WHERE case_id = own.case_id ORDER BY position LIMIT 1),
  case_id) WHERE owner IS NULL AND case_id NOT NULL`;

// A share is one owner's records and documents in one case. The part of each owner holds the whole case, but makes items
// of that owner's share alone.
const SHARES = `
CREATE TEMP TABLE shares AS SELECT owner, case_id, weight, last, NULL AS part, NULL AS history_of FROM (
  SELECT owner, case_id FROM record_index UNION SELECT owner, case_id FROM document_index
) JOIN case_index ON id = case_id;
CREATE INDEX temp.share_by_owner ON shares (owner, last, case_id)`;

// A queue takes work of one side, such as suppliers', so it is fullest where owners of that side are together.
const OWNERS = `
CREATE TEMP TABLE owners AS SELECT owner, weight, coalesce(side, '') AS side FROM (
  SELECT owner, sum(weight) AS weight, min(case_id) AS first FROM shares GROUP BY owner
) LEFT JOIN (
  SELECT owner, side, max(records) FROM (
    SELECT owner, coalesce(side, iif(row IS NULL, role, NULL)) AS side, count(*) AS records FROM record_index GROUP BY 1, 2
  ) WHERE side NOT NULL GROUP BY owner
) USING (owner) ORDER BY 3, weight DESC, first`;

/**
 * Deals the owners, with their cases of all time, into parts of about `size` records and documents. It fills the table
 * `shares`, and gives the number of parts.
 */
export function dealOwners(
  database: Database.Database,
  textOf: (document: string) => string,
  size: number,
): number {
  database.exec(OWNERS_OF_RECORDS);
  ownQuotingDocuments(database, textOf);
  database.exec(OWNERS_OF_DOCUMENTS).exec(SHARES).exec(OWNERS);

  const sides = database
    .prepare<[number], { first: number; last: number; fitting: number }>(
      `SELECT min(rowid) AS first, max(rowid) AS last, total(iif(weight <= ?, weight, 0)) AS fitting
      FROM owners GROUP BY side ORDER BY side`,
    )
    .all(size);
  const ownerAt = database.prepare<[number], [string, number]>('SELECT * FROM owners WHERE rowid = ?').raw();
  const assign = database.prepare('UPDATE shares SET part = ? WHERE owner = ?');
  let parts = 0;
  for (const { first, last, fitting } of sides) {
    // The heaviest owners come first, and each goes to the lightest part.
    const weights: number[] = Array(Math.ceil(fitting / size)).fill(0);
    for (let rank = first; rank <= last; rank++) {
      const [owner, weight] = ownerAt.get(rank) ?? ['', 0];
      if (weight > size) {
        parts = sliceByTime(database, owner, parts, size);
        continue;
      }
      const lightest = Math.min(...weights);
      const part = lightest + weight <= size ? weights.indexOf(lightest) : weights.length;
      weights[part] = (weights[part] ?? 0) + weight;
      assign.run(parts + part, owner);
    }
    parts += weights.length;
  }
  database.exec(`CREATE INDEX temp.share_by_part ON shares (part);
    CREATE INDEX temp.share_by_history ON shares (history_of)`);
  return parts;
}

/**
 * An owner that is too large for one part gets several, from the number `first` on. Each has the cases of the one before
 * as its history. It gives the next free number.
 */
function sliceByTime(database: Database.Database, owner: string, first: number, size: number): number {
  const slices = database
    .prepare<unknown[], number>(
      `UPDATE shares SET part = slice, history_of = slice + 1 FROM (
        SELECT rowid AS id, @first + CAST((sum(weight) OVER (ORDER BY last, case_id) - weight) / @half AS INTEGER) AS slice
        FROM shares WHERE owner = @owner) WHERE shares.rowid = id RETURNING CAST(part AS INTEGER)`,
    )
    .pluck()
    .all({ owner, first, half: size / 2 });
  const last = slices.reduce((a, b) => Math.max(a, b));
  database.prepare('UPDATE shares SET history_of = NULL WHERE owner = ? AND part = ?').run(owner, last);
  return last + 1;
}

/** A document that names no party, but quotes records, is the work of whoever owns most of those. */
function ownQuotingDocuments(database: Database.Database, textOf: (document: string) => string): void {
  const ofKind = database.prepare<[string], string>('SELECT id FROM document_index WHERE kind = ?').pluck();
  const own = database.prepare(`UPDATE document_index SET owner = (
    SELECT owner FROM json_each(?) CROSS JOIN key_index ON key_index.key = value CROSS JOIN record_index USING (position)
    GROUP BY owner ORDER BY count(*) DESC, min(position) LIMIT 1) WHERE id = ?`);
  for (const [kind, { quotes }] of Object.entries(DOMAINS.kinds)) {
    if (!quotes) continue;
    for (const id of ofKind.all(kind))
      own.run(JSON.stringify(quotes.keys(textOf(id)).map((key) => `${quotes.type} ${key}`)), id);
  }
}
