import { dayOf, quarterOf, workday } from '../../samples/generator/business/calendar.js';
import { isBooked, signOf, type Trade } from '../../samples/generator/business/trade.js';
import type { Folder } from '../../samples/generator/folder.js';
import { Drawing } from '../../samples/generator/render/drawing.js';
import { formatAmount, formatDate } from '../../samples/generator/render/forms.js';
import { renderPdf } from '../../samples/generator/render/pdf.js';
import { sum } from '../../src/model/collections.js';
import { COMPANY } from './company.js';

const euros = (minor: number): string => formatAmount(minor, '1.234,56');

/** The tax office's record of each quarter: numbered fields, sales in whole euros, and the tax worked out from those. */
export async function addTaxReturns(folder: Folder, trade: Trade): Promise<void> {
  for (const quarter of [1, 2, 3]) {
    const papers = trade.papers.filter((paper) => isBooked(paper) && quarterOf(paper.date) === quarter);
    const total = (side: string, figure: 'net' | 'tax', taxed: boolean): number =>
      sum(
        papers
          .filter((paper) => paper.side === side && paper.tax > 0 === taxed)
          .map((paper) => signOf(paper) * paper[figure]),
      );
    const whole = (minor: number): string => euros(minor).slice(0, -3);
    const [sales, input] = [total('sale', 'net', true), total('purchase', 'tax', true)];
    const output = Math.floor(sales / 100) * 19;
    const date = workday(dayOf(3 * quarter + 1, 8));
    const page = new Drawing();
    page.text(50, 60, 'Umsatzsteuer-Voranmeldung 2025', { size: 14, bold: true });
    page.lines(50, 90, [
      COMPANY.name,
      `Zeitraum: ${quarter}. Kalendervierteljahr 2025`,
      `Übermittelt am ${formatDate(date, 'DD.MM.YYYY')}`,
    ]);
    page.table(
      170,
      [
        ['', 50],
        ['Kz', 350],
        ['Bemessungsgrundlage', 475, 'right'],
        ['Steuer', 545, 'right'],
      ],
      [
        ['Steuerfreie Umsätze mit Vorsteuerabzug', '43', whole(total('sale', 'net', false)), ''],
        ['Steuerpflichtige Umsätze zum Steuersatz von 19 %', '81', whole(sales), euros(output)],
        ['Vorsteuerbeträge aus Rechnungen von anderen Unternehmern', '66', '', euros(input)],
        ['Verbleibende Vorauszahlung', '83', '', euros(output - input)],
      ],
      { size: 9 },
    );
    folder.add(`steuer/ustva_2025_q${quarter}.pdf`, await renderPdf(page, { date }), {
      format: 'pdf',
      kind: 'other',
    });
  }
}
