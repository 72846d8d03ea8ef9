import type { Family } from '../family.js';
import { blankBatches } from './keep-register/blank.js';
import { keptBatches } from './keep-register/kept.js';

export const keepRegister: Family = {
  id: 'keep-register',
  title: 'Keep the register',
  needs:
    'a register with rows for invoices that are in the folder, or dated invoices whose own sums, embedded XML or payment confirm their total',
  *mine(context) {
    const invoices = context.evidence.papers().filter(({ record }) => record.type === 'invoice');
    const isLogged = ({ id }: { id: string }): boolean =>
      context.evidence.linksTo(id, 'registers').length > 0;
    yield* keptBatches(invoices.filter(isLogged), context);
    yield* blankBatches(
      invoices.filter((invoice) => !isLogged(invoice)),
      context,
    );
  },
};
