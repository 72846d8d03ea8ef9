import type { Family } from '../../../tasks/family.js';
import { papersIn } from '../sources/evidence.js';
import { blankWorklists } from './keep-register/blank.js';
import { keptWorklists, registersOf } from './keep-register/kept.js';

export const keepRegister: Family = {
  id: 'keep-register',
  title: 'Keep the register',
  needs:
    "a register with rows for invoices that are in the folder, or dated invoices with a second witness for the total and for one more value: their own sums, embedded XML, the file's name, a covering mail, or a row in a book",
  *mine(context) {
    const invoices = papersIn(context.evidence).filter(({ record }) => record.type === 'invoice');
    const registers = registersOf(invoices, context);
    const logged = new Set(registers.flatMap((register) => register.logged.map(({ invoice }) => invoice)));
    yield* keptWorklists(registers, context);
    yield* blankWorklists(
      invoices.filter((invoice) => !logged.has(invoice)),
      context,
    );
  },
};
