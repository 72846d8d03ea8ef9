import Database from 'better-sqlite3';
import { z } from 'zod';
import { InputError, messageOf } from '../../model/errors.js';
import type { ColumnRole, DocumentKind } from '../../model/extraction.js';
import type { LinkBasis, LinkType } from '../../model/linkage.js';
import type { AccountClass, BusinessRecord, Witness } from '../../model/records.js';
import type { EvidenceData } from '../../tasks/evidence.js';
import { EVIDENCE_FORMAT } from './evidence-file.js';

/** A word from a list that grows. One that this version does not know matches nothing, and does no harm. */
const word = <Word extends string>(): z.ZodType<Word> => z.custom<Word>((value) => typeof value === 'string');

const day = z.iso.date();
const ids = z.array(z.string());
const money = z.object({ minor: z.int(), currency: z.string() });

const field = <Kind extends string, Value extends z.ZodType>(kind: Kind, value: Value) =>
  z.looseObject({ kind: z.literal(kind), value, confirmedBy: z.array(word<Witness>()) });
const [text, date, amount] = [field('text', z.string()), field('date', day), field('money', money)];
const decimal = field('decimal', z.string());

/** Optional fields of one kind. */
const some = <Name extends string, Field extends z.ZodType>(schema: Field, ...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, schema.optional()])) as Record<Name, z.ZodOptional<Field>>;

// The file keeps no offsets, since the world holds the text in other pieces.
const at = z.object({ start: z.int(), end: z.int() }).default({ start: 0, end: 0 });
const accountClass = word<AccountClass>().optional();

const recordSchema: z.ZodType<BusinessRecord> = z.discriminatedUnion('type', [
  z.looseObject({
    type: z.enum(['invoice', 'credit_note', 'receipt', 'quote', 'order', 'delivery_note']),
    ...some(
      text,
      'number',
      'seller',
      'buyer',
      'orderNumber',
      'deliveryNumber',
      'invoiceNumber',
      'paymentReference',
    ),
    ...some(date, 'date', 'due'),
    ...some(amount, 'subtotal', 'tax', 'total', 'payable'),
    lines: z.array(
      z.looseObject({
        ...some(text, 'description', 'code'),
        ...some(decimal, 'quantity', 'unitPrice', 'taxRate'),
        ...some(amount, 'amount'),
      }),
    ),
    taxes: z.array(z.looseObject({ ...some(decimal, 'rate'), ...some(amount, 'base', 'amount') })),
  }),
  z.looseObject({
    type: z.literal('remittance'),
    ...some(text, 'number', 'payer', 'payee'),
    ...some(date, 'date'),
    ...some(amount, 'total'),
    lines: z.array(z.looseObject({ ...some(text, 'number'), ...some(amount, 'amount') })),
  }),
  z.looseObject({
    type: z.literal('bank_line'),
    ...{ at, date, amount, text },
    ...some(text, 'party', 'reference', 'category'),
    ...some(amount, 'balance'),
  }),
  z.looseObject({
    type: z.literal('statement'),
    ...some(text, 'account'),
    ...some(date, 'date'),
    ...some(amount, 'opening', 'closing'),
    ties: z.boolean().optional(),
  }),
  z.looseObject({
    type: z.literal('posting'),
    ...{ at, entry: z.int(), date, amount, account: text, accountClass },
    ...some(text, 'accountName', 'journal', 'party', 'partyCode', 'reference', 'text'),
    ...some(text, 'taxCode', 'costCentre', 'clearing'),
    ...some(date, 'clearedOn'),
  }),
  z.looseObject({
    type: z.literal('list_row'),
    at,
    ...some(text, 'party', 'reference', 'category', 'text'),
    ...some(date, 'date', 'paidOn'),
    ...some(amount, 'amount'),
  }),
  z.looseObject({ type: z.literal('account'), at, code: text, name: text.optional(), accountClass }),
  z.looseObject({
    type: z.literal('message'),
    ...some(text, 'from', 'subject'),
    ...some(date, 'date'),
    to: z.array(text),
    cc: z.array(text),
  }),
  z.looseObject({
    type: z.literal('contract'),
    parties: z.array(text),
    ...some(date, 'date', 'starts', 'ends'),
  }),
]);

const columnSchema = z.looseObject({
  column: z.int(),
  role: word<ColumnRole>(),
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
      kind: word<DocumentKind>(),
      columns: z.array(z.object({ table: z.int(), columns: z.array(columnSchema) })),
    }),
  ),
  records: z.array(
    z.looseObject({
      ...placed,
      document: z.string(),
      ...some(z.string(), 'row', 'printedDate'),
      record: recordSchema,
    }),
  ),
  parties: z.array(
    z.looseObject({
      id: z.string(),
      own: z.boolean(),
      mentions: z.array(z.object({ record: z.string(), role: z.enum(['seller', 'buyer', 'party']) })),
    }),
  ),
  links: z.array(
    z.looseObject({
      type: word<LinkType>(),
      from: z.string(),
      to: z.string(),
      basis: word<LinkBasis>(),
      sure: z.boolean(),
      amount: money.optional(),
      shownBy: ids,
    }),
  ),
  duplicates: z.array(z.object({ relation: z.enum(['identical', 'twin', 'version']), documents: ids })),
  threads: z.array(ids),
  cases: z.array(z.object({ id: z.string(), side: z.enum(['train', 'heldout', 'straddler', 'bridge']) })),
});

const TABLES = ['documents', 'records', 'parties', 'links', 'duplicates', 'threads', 'cases'];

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
