import type { Firm } from '../../business/cast.js';
import type { View } from '../../render/view.js';

export function terms(view: View): string {
  if (view.credit) return 'Please deduct this credit from your next payment.';
  if (view.byDebit) return 'We will collect this amount by Direct Debit. You need do nothing.';
  const offer =
    view.discount && ` Deduct ${view.discount.percent}% if you pay within ${view.discount.days} days.`;
  return `Terms: ${view.termDays} days.${offer ?? ''}`;
}

export function bankDetails({ bank }: Firm): string[] {
  return [
    `${bank.name}, sort code ${bank.branch}, account ${bank.account}`,
    `IBAN ${bank.iban}  BIC ${bank.bic}`,
  ];
}

export function registration(firm: Firm): string {
  return `Registered in England No. ${firm.companyNumber}. VAT Reg. No. ${firm.vat}`;
}
