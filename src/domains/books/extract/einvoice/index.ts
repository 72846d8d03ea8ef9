import { confirm } from '../../../../extract/fields.js';
import { latest } from '../../../../model/dates.js';
import type { Extraction } from '../../../../model/extraction.js';
import { formatMoney } from '../../../../model/money.js';
import type { Document } from '../../../../model/private/document.js';
import type { RemittanceRecord, TradeRecord } from '../../records.js';
import { readCii } from './cii.js';
import { readFatturaPa } from './fatturapa.js';
import { parseXml, rootName, type XmlElement } from './tree.js';
import { readUbl, readUblRemittance, UBL_TYPES } from './ubl.js';

type Dialect = (root: XmlElement) => (TradeRecord | RemittanceRecord)[];

/** By the name of the root element. */
const DIALECTS = new Map<string, Dialect>([
  ...[...UBL_TYPES.keys()].map((root): [string, Dialect] => [root, readUbl]),
  ['RemittanceAdvice', readUblRemittance],
  ['CrossIndustryInvoice', readCii],
  ['CrossIndustryDocument', readCii],
  ['FatturaElettronica', readFatturaPa],
  ['FatturaElettronicaSemplificata', readFatturaPa],
]);

/** Peppol's transport envelope holds a header and then the document. */
const ENVELOPE = 'StandardBusinessDocument';

function checkSums(record: TradeRecord): string[] {
  const { subtotal, tax, total, payable } = record;
  if (payable && payable.value.minor === total?.value.minor) record.payable = undefined;
  // A total that we added up ourselves has no range, and cannot confirm its own parts.
  if (!subtotal || !tax || !total?.at) return [];
  if (subtotal.value.minor + tax.value.minor === total.value.minor) {
    for (const field of [subtotal, tax, total]) confirm(field, 'sums');
    return [];
  }
  const [net, added, gross] = [subtotal, tax, total].map(({ value }) => formatMoney(value));
  return [`The net amount ${net} and the tax ${added} do not add up to the total ${gross}.`];
}

function noteTaxOnly({ taxOnly, number }: TradeRecord): string[] {
  return taxOnly
    ? [`${number?.value} is a self-invoice that only declares tax. It is not a bill to pay.`]
    : [];
}

export function extractEInvoice(document: Document): Extraction | undefined {
  const name = rootName(document.text);
  if (!name || !(DIALECTS.has(name) || name === ENVELOPE)) return undefined;
  const outer = parseXml(document.text);
  if (!outer) {
    const warning = 'The XML is cut short or wrongly nested, so no values were taken. Export it again.';
    return { kind: 'other', records: [], tables: [], warnings: [warning] };
  }
  const root = name === ENVELOPE ? outer.children.at(-1) : outer;
  const read = root ? (DIALECTS.get(root.name)?.(root) ?? []) : [];
  const records = read.filter((record) => record.number && (record.date ?? record.total));
  if (!records[0]) return undefined;
  return {
    kind: records[0].type,
    date: latest(records.map((record) => record.date?.value)),
    records,
    tables: [],
    warnings: records.flatMap((record) =>
      record.type === 'remittance' ? [] : [...checkSums(record), ...noteTaxOnly(record)],
    ),
  };
}
