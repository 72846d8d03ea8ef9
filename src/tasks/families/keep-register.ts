import type { Family } from '../family.js';
import { blankBatches } from './keep-register/blank.js';
import { keptBatches } from './keep-register/kept.js';

export const keepRegister: Family = {
  id: 'keep-register',
  title: 'Keep the register',
  needs:
    "a register with rows for invoices that are in the folder, or dated invoices with a second witness for the total and for one more value: their own sums, embedded XML, the file's name, a covering mail, or a row in a book",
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
