import { workday } from '../business/calendar.js';
import { fullName } from '../business/cast.js';
import type { Folder } from '../folder.js';
import { formatAmount, formatDate } from '../render/forms.js';
import { renderDocx } from '../render/office.js';
import { dateCell, renderWorkbook } from '../render/tables.js';
import { CALL_OUT_CUSTOMERS, type CallOutCustomer, type RateChange, type Visit } from './call-outs.js';
import { COMPANY, STAFF } from './company.js';
import { agreement } from './contracts.js';
import { mailboxOf, signed } from './letters.js';

function addAgreement(folder: Folder, customer: CallOutCustomer): void {
  const blocks = agreement('Call-out Services Agreement', customer, [
    `${COMPANY.short} will attend the premises on request, and invoices each month's chargeable hours early in the next.`,
    ...customer.items.map(([service, rate]) => `${service}: £${formatAmount(rate)} an hour.`),
    `VAT is added at ${customer.taxRate}%. Invoices are payable within ${customer.termDays} days of their date.`,
    'Rates change only by written notice, and a new rate applies to work done from the day that the notice names.',
  ]);
  folder.add(
    `Contracts/${customer.short} call-out agreement.docx`,
    renderDocx({ author: fullName(STAFF.estimator), blocks }),
    { format: 'docx', kind: 'contract', filed: true },
  );
}

function addNotice(folder: Folder, customer: CallOutCustomer, change: RateChange): void {
  const from = formatDate(change.from, 'D MMMM YYYY');
  const news =
    'percent' in change
      ? `In line with the cost index, all our rates rise by ${change.percent}% from ${from}.`
      : `As we discussed, ${change.service} will be £${formatAmount(change.rate)} an hour from ${from}.`;
  // Notice comes so early that one invoice at the old rate falls in between.
  const date = workday(change.from, -40);
  const subject = `Call-out rates for ${customer.short}`;
  folder.addMessage(`Mail/Sent/${date} ${subject}.eml`, {
    from: mailboxOf(STAFF.estimator),
    to: [mailboxOf(customer.contact)],
    date,
    subject,
    body: signed(`Dear ${customer.contact.first},\n\n${news}`, STAFF.estimator, COMPANY),
  });
}

/** The agreements, the notices of new rates and the timesheet. */
export function addCallOutPapers(folder: Folder, visits: Visit[]): void {
  for (const customer of CALL_OUT_CUSTOMERS) {
    addAgreement(folder, customer);
    for (const change of customer.changes) addNotice(folder, customer, change);
  }
  const rows = [
    ['Date', 'Customer', 'Work', 'Hours', 'Chargeable'],
    ...visits.map(({ date, customer, service, hours, chargeable }) => [
      dateCell(date),
      customer.short,
      service,
      hours,
      chargeable ? 'Yes' : 'No',
    ]),
  ];
  const sheets = [{ name: 'Visits', rows, widths: [12, 18, 24, 8, 12] }];
  folder.add('Sales/Call-out hours 2025.xlsx', renderWorkbook('xlsx', fullName(STAFF.foreman), sheets), {
    format: 'xlsx',
    kind: 'table',
  });
}
