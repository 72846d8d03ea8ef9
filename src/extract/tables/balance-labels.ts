import { fold } from '../../text/folding.js';

const OPENING =
  /\b(?:(?:opening|beginning|starting|start|previous|initial) (?:cash |bank )?balance|balance\W+opening|brought forward|balance (?:b\/?[fd]|forward|from (?:last|previous))|(?:ancien solde|solde (?:(?:crediteur|debiteur) )?(?:initial|precedent|anterieur|de depart|d.ouverture))|anfangs(?:saldo|bestand)|alter (?:kontostand|saldo)|saldovortrag|eroffnungssaldo|beginsaldo|saldo (?:inicial|anterior|iniziale))/;
const CLOSING =
  /\b(?:(?:closing|ending|end|new|final) (?:cash |bank )?balance|balance\W+closing|carried forward|balance c\/?[fd]|nouveau solde|solde (?:(?:crediteur|debiteur) )?(?:final|de cloture)|end(?:saldo|bestand)|schlusssaldo|neuer (?:kontostand|saldo)|eindsaldo|saldo finale?)\b/;
const DATED =
  /^(?:(?:balance|solde(?: crediteur| debiteur)?|kontostand|saldo) (?:as at|as of|at|on|au|vom|am|per)\b|(?:ubertrag|report|a reporter|#?balance|saldo|solde)\W*$)/;

/** Which balance a label names. `stated` is a balance on some day, which may be either. */
export function balanceLabel(text: string): 'opening' | 'closing' | 'stated' | undefined {
  const label = fold(text.slice(0, 80)).trim();
  // The label leads its line; further in, the same words are part of a payment's narrative.
  const leads = (pattern: RegExp): boolean => (pattern.exec(label)?.index ?? Number.POSITIVE_INFINITY) <= 10;
  if (leads(OPENING)) return 'opening';
  if (leads(CLOSING)) return 'closing';
  return DATED.test(label) ? 'stated' : undefined;
}
