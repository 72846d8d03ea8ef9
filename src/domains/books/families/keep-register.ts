import { factFamily } from '../../../tasks/items/index.js';
import { papersIn } from '../sources/evidence.js';
import { blankQueues } from './keep-register/blank.js';
import { keptQueues, registersOf } from './keep-register/kept.js';

export const keepRegister = factFamily({
  id: 'keep-register',
  title: 'Keep the register',
  divides: 'month',
  needs:
    "a register with rows for invoices that are in the folder, or dated invoices with a second witness for the total and for one more value: their own sums, embedded XML, the file's name, a covering mail, or a row in a book",
  *queues(context) {
    const invoices = papersIn(context.evidence).filter(({ record }) => record.type === 'invoice');
    const registers = registersOf(invoices, context);
    const logged = new Set(registers.flatMap((register) => register.logged.map(({ invoice }) => invoice)));
    yield* keptQueues(registers, context);
    yield* blankQueues(
      invoices.filter((invoice) => !logged.has(invoice)),
      context,
    );
  },
});
