import type { Domain } from '../domain.js';
import { actions } from './families/actions.js';
import { attendance } from './families/attendance.js';
import { balances } from './families/balances.js';
import { motions } from './families/motions.js';
import { payments } from './families/payments.js';

/** Minutes of meetings. It has no extractor, since the books already read the lists of payments in them. */
export const minutes: Domain = {
  name: 'minutes',
  version: 1,
  families: [payments, balances, actions, motions, attendance],
};
