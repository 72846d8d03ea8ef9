import type { CrossCheck } from '../../../extract/index.js';
import { groupBy } from '../../../model/collections.js';
import type { Extraction } from '../../../model/extraction.js';
import { comparableCurrencies, formatMoney } from '../../../model/money.js';
import type { AnyField } from '../../../model/records.js';
import { isTrade, type TradeRecord } from '../records.js';
import { squeeze } from './paper/layout/wording.js';
import { sameName } from './paper/parties/names.js';

const shown = (field: AnyField): string =>
  field.kind === 'money' ? `${formatMoney(field.value)} ${field.value.currency}` : field.value;

function agree(page: AnyField, xml: AnyField, signFree: boolean): boolean {
  if (page.kind !== 'money' || xml.kind !== 'money') return squeeze(shown(page)) === squeeze(shown(xml));
  const [a, b] = [page.value, xml.value];
  return (
    comparableCurrencies(a.currency, b.currency) &&
    (a.minor === b.minor || (signFree && a.minor === -b.minor))
  );
}

/** The XML's ranges are into another document, and nothing on the page bears its values out. */
function borrowed<Field extends AnyField>(field: Field): Field {
  return { ...field, at: undefined, confirmedBy: [] };
}

/**
 * Compares a PDF's pages with the e-invoice inside it. A value on which they agree is confirmed. Where they
 * differ the page's value stays, since that is what people read, and it loses every confirmation.
 */
function compareWithEmbedded(pages: Extraction, embedded: Extraction): Extraction {
  const [xml] = embedded.records.filter(isTrade);
  const [read] = pages.records.filter(isTrade);
  if (!xml || pages.records.length > 1) return pages;
  const warnings = [...pages.warnings];
  const type = read?.type === 'credit_note' ? read.type : xml.type;
  const compared = <Field extends AnyField>(
    name: string,
    onPage?: Field,
    inXml?: Field,
  ): Field | undefined => {
    if (!onPage || !inXml) return onPage ?? (inXml && borrowed(inXml));
    const isParty = name === 'seller' || name === 'buyer';
    if (isParty ? sameName(shown(onPage), shown(inXml)) : agree(onPage, inXml, type === 'credit_note')) {
      return { ...onPage, confirmedBy: [...onPage.confirmedBy, 'embedded_xml'] };
    }
    warnings.push(`The page gives the ${name} as ${shown(onPage)}, but the embedded XML as ${shown(inXml)}.`);
    return { ...onPage, confirmedBy: [] };
  };
  const record: TradeRecord = {
    lines: [],
    taxes: [],
    ...read,
    type,
    number: compared('number', read?.number, xml.number),
    date: compared('date', read?.date, xml.date),
    due: compared('due date', read?.due, xml.due),
    seller: compared('seller', read?.seller, xml.seller),
    buyer: compared('buyer', read?.buyer, xml.buyer),
    subtotal: compared('net amount', read?.subtotal, xml.subtotal),
    tax: compared('tax', read?.tax, xml.tax),
    total: compared('total', read?.total, xml.total),
    orderNumber: compared('order number', read?.orderNumber, xml.orderNumber),
    deliveryNumber: compared('delivery number', read?.deliveryNumber, xml.deliveryNumber),
    invoiceNumber: compared('invoice number', read?.invoiceNumber, xml.invoiceNumber),
  };
  return { ...pages, kind: type, date: record.date?.value, records: [record], warnings };
}

/** Compares a PDF's pages with the e-invoice that is embedded in it. */
export const checkEmbeddedInvoices: CrossCheck = (file) => {
  const eInvoices = groupBy(file, ({ document, extraction }) =>
    document.format === 'xml' && extraction.records.some(isTrade) ? document.parent : undefined,
  );
  return file.map(({ document, extraction }) => {
    const embedded = document.format === 'pdf' ? eInvoices.get(document.path)?.[0] : undefined;
    return {
      document,
      extraction: embedded ? compareWithEmbedded(extraction, embedded.extraction) : extraction,
    };
  });
};
