import type { Extension, WorkItem } from 'deskwork';

const extension: Extension = ({
  z,
  defineTool,
  itemArgument,
  textArgument,
  subjectOf,
  minorUnits,
  formatMoney,
}) => ({
  tools: [
    defineTool({
      name: 'claim_tax',
      description: 'Claims the tax that an invoice charges.',
      input: z.strictObject({ item: itemArgument, amount: textArgument('Such as 12.50.') }),
      run({ item, amount }, desk) {
        const minor = minorUnits(amount, subjectOf(item, desk).currency);
        return desk.log.add([{ book: 'claims', item, fields: { minor } }]);
      },
    }),
  ],
  checks: [
    {
      name: 'one-claim',
      reason: 'the tax was not claimed once and in full',
      passes: (entries, expected) => entries.length === 1 && entries[0]?.fields.minor === expected,
    },
  ],
  families: [
    {
      id: 'tax-on-invoices',
      title: 'Claim the tax',
      needs: 'invoices that state their net amount, tax and total',
      *mine({ evidence, mayAsk, witnessed }) {
        const items = evidence.papers().flatMap((paper): WorkItem[] => {
          const { document, record } = paper;
          const [net, tax, total] = [record.subtotal?.value, record.tax?.value, record.total?.value];
          if (record.type !== 'invoice' || !net || !total || !tax?.minor || !mayAsk(paper)) return [];
          // The second witness: the printed tax is also the total less the net amount.
          if (!witnessed(total.minor - net.minor, (minor) => minor === tax.minor)) return [];
          const claim = (minor: number): WorkItem['solution'] => [
            { tool: 'claim_tax', arguments: { item: document, amount: formatMoney({ ...tax, minor }) } },
          ];
          const item: WorkItem = {
            ...{ id: document, subjects: [document], case: paper.case, facts: {}, currency: tax.currency },
            rules: [{ type: 'own', book: 'claims', check: 'one-claim', expected: tax.minor }],
            solution: claim(tax.minor),
            heuristics: { 'a fifth of the net amount': claim(Math.round(net.minor / 5)) },
            ...{ evidence: [{ source: document, quotes: [] }], concealed: [], inInbox: true },
          };
          return [item];
        });
        yield {
          ...{ origin: 'derived', items, tools: ['claim_tax'], view: { hide: [], show: [] } },
          brief: ({ counted }) => `Please claim the tax on the ${counted('invoice')} in the inbox.`,
        };
      },
    },
  ],
});

export default extension;
