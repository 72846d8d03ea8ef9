import Database from 'better-sqlite3';
import { z } from 'zod';
import { DOMAINS } from '../../domains/index.js';
import { moneySchema, openWord } from '../../model/catalogue.js';
import { unique } from '../../model/collections.js';
import { InputError, messageOf } from '../../model/errors.js';
import type { ColumnRole, DocumentKind } from '../../model/extraction.js';
import type { LinkBasis, LinkType } from '../../model/linkage.js';
import type { BusinessRecord } from '../../model/records.js';
import type { EvidenceData } from '../../tasks/evidence.js';
import { EVIDENCE_FORMAT, TABLES } from './evidence-file.js';

const day = z.iso.date();
const ids = z.array(z.string());

const blank = z.object({ type: z.literal('blank') });
const schemas = unique(Object.values(DOMAINS.records).map(({ schema }) => schema));
const recordSchema = z.discriminatedUnion('type', [blank, ...schemas]) as z.ZodType<BusinessRecord>;

const columnSchema = z.looseObject({
  column: z.int(),
  role: openWord<ColumnRole>(),
  type: z.enum(['text', 'number', 'date']),
  filledLater: z.literal(true).optional(),
});
const placed = { id: z.string(), knownAt: day.optional(), case: z.string().optional() };

const evidenceSchema: z.ZodType<EvidenceData> = z.object({
  documents: z.array(
    z.looseObject({
      ...placed,
      path: z.string(),
      format: z.string(),
      parent: z.string().optional(),
      kind: openWord<DocumentKind>(),
      columns: z.array(z.object({ table: z.int(), columns: z.array(columnSchema) })),
    }),
  ),
  records: z.array(
    z.looseObject({
      ...placed,
      document: z.string(),
      row: z.string().optional(),
      printedDate: z.string().optional(),
      record: recordSchema,
    }),
  ),
  parties: z.array(
    z.looseObject({
      id: z.string(),
      own: z.boolean(),
      mentions: z.array(z.object({ record: z.string(), role: z.string() })),
    }),
  ),
  links: z.array(
    z.looseObject({
      type: openWord<LinkType>(),
      from: z.string(),
      to: z.string(),
      basis: openWord<LinkBasis>(),
      sure: z.boolean(),
      amount: moneySchema.optional(),
      shownBy: ids,
    }),
  ),
  duplicates: z.array(z.object({ relation: z.enum(['identical', 'twin', 'version']), documents: ids })),
  threads: z.array(ids),
  cases: z.array(z.object({ id: z.string(), side: z.enum(['train', 'heldout', 'straddler', 'bridge']) })),
});

/** A half's `evidence.sqlite`, whole, so that tasks can be mined from a pack alone. */
export function readEvidence(file: string): EvidenceData {
  let database: Database.Database | undefined;
  try {
    database = new Database(file, { readonly: true, fileMustExist: true });
    const format = database.pragma('user_version', { simple: true });
    if (format !== EVIDENCE_FORMAT)
      throw new Error(`it has format ${format}, and this Deskwork reads ${EVIDENCE_FORMAT}`);
    const lists: Record<string, unknown[]> = {};
    for (const table of TABLES) {
      const rows = database.prepare<[], string>(`SELECT data FROM ${table} ORDER BY position`).pluck().all();
      lists[table] = rows.map((row): unknown => JSON.parse(row));
    }
    return evidenceSchema.parse(lists);
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error);
    throw new InputError(
      `${file} cannot be read (${cause}). Copy the pack again, or upgrade Deskwork if the pack is newer.`,
    );
  } finally {
    database?.close();
  }
}
