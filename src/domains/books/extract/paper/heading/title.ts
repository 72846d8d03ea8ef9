import { median } from '../../../../../model/statistics.js';
import type { PaperLine, Phrase } from '../layout/lines.js';
import { phraseAt } from '../layout/spots.js';
import { anyOf, containing, wordCount } from '../layout/wording.js';
import type { Reference, Subject } from './references.js';
import { type PaperType, TYPE_WORDS } from './type-words.js';

export interface Heading {
  /** `other` is a paper that talks of invoices and is none: a statement, a reminder, a register. */
  type: PaperType | 'other';
  score: number;
  phrase: Phrase;
  /** It is a title, and not only the label of a number. */
  titled: boolean;
}

const OTHER = anyOf(`(?:bank|account|customer|supplier|card) statement, statement(?: of accounts?)?,
  (?:payment|final|first|second|overdue) (?:reminder|notice|demand), reminder, pay slip, pay advice,
  (?:invoice|order|sales|purchase|receipt)s? (?:register|log|list|listing|ledger|journal|day book|tracker),
  aged (?:debtors|creditors), releve(?: de compte| de factures| bancaire)?, (?:lettre de )?relance, rappel,
  mise en demeure, bulletin de (?:paie|salaire), konto auszug, (?:\\d |letzte )?mahnung, zahlungs erinnerung,
  (?:lohn|gehalts) abrechnung, rechnungs (?:eingangs|ausgangs) buch, aanmaning, (?:betalings)?herinnering`);
const QUALIFIER =
  anyOf(`tax, vat, gst, sales?, commercial, simplified, official, original, copy, duplicate, final,
  interim, service, customer, supplier, purchase, cash, payment, your, paid, revised, amended, self billing,
  proof of, duplicata, copie, client, d acompte, de solde, acquittee, simplifiee, kopie, ihre, simplificada,
  elettronica, retail, rental, freight, bacs`);
const titleOf = (words: string): RegExp =>
  new RegExp(
    `^[^a-z\\d]*(?:${QUALIFIER}[ -]*){0,3}${words}(?:[ (-]*${QUALIFIER}){0,2}(?: ?/ ?[a-z ]{4,20})?[^a-z\\d:#]*$`,
  );

const BILL = anyOf('(?:your |[a-z]+ )?bill');
const TITLES = [['other', OTHER] as const, ...TYPE_WORDS, ['invoice', BILL] as const].map(
  ([type, words]) => ({
    type,
    whole: titleOf(words),
    // "Harbour Hosting Invoice", "Invoice for services in May"
    part: new RegExp(`^(?:[a-z&.,]+ ){1,4}${words}$|^${words} (?:for|from|pour|fur|de|du|vom|-) `),
  }),
);
const INVOICE_DATE = containing('^invoice date, ^date de (?:la )?facture, ^rechnungs datum, ^factuur datum');
const CONTRACT_FORM = /^(?:sales |advertising )?contract$/;

/** Papers cite the ones before them in the chain, so the latest kind that has a number is the paper's own. */
const LABEL_SCORES: Partial<Record<Subject, number>> = {
  credit_note: 4.5,
  remittance: 4.2,
  invoice: 4,
  receipt: 3,
  quote: 2.5,
  delivery_note: 2.2,
  order: 2,
  contract: 1.5,
};
const COLUMN_HEADING = containing(
  'date, datum, amount, montant, betrag, total, balance, description, supplier, net',
);
const HEAD_LINES = 45;

function isColumnHeading(phrase: Phrase): boolean {
  const others = phrase.line.phrases.filter((other) => other !== phrase);
  return (
    others.length >= 2 &&
    !/\d/.test(phrase.line.text) &&
    others.some(({ folded }) => COLUMN_HEADING.test(folded))
  );
}

/** What the first lines of a page say that it is. */
export function findHeading(lines: PaperLine[], references: Reference[]): Heading | undefined {
  const head = lines.slice(0, HEAD_LINES);
  const usual =
    median(
      head.flatMap((line) => line.phrases.map(({ size }) => size)),
      Math.ceil,
    ) || 1;
  const prominence = (phrase: Phrase): number =>
    Math.min(2.5, Math.max(0, phrase.size / usual - 1.15) * 4) -
    (phrase.line.index - (head[0]?.index ?? 0)) * 0.04;
  const labels = new Set(references.map(({ label }) => phraseAt(label.line, label.from)));
  const found: Heading[] = [];
  for (const phrase of head.flatMap((line) => line.phrases)) {
    if (phrase.text.length > 60 || isColumnHeading(phrase)) continue;
    const standsOut = phrase.size >= usual * 1.3 || phrase.line.index - (head[0]?.index ?? 0) < 2;
    if (labels.has(phrase) && !standsOut) continue;
    const folded = /^(?:\S ){4}/.test(phrase.folded) ? phrase.folded.replaceAll(' ', '') : phrase.folded;
    const whole = TITLES.find((title) => title.whole.test(folded));
    const part =
      wordCount(folded) <= 7 &&
      /^\p{Lu}/u.test(phrase.text) &&
      TITLES.find((title) => title.part.test(folded));
    if (whole) found.push({ type: whole.type, score: 6 + prominence(phrase), phrase, titled: true });
    else if (part) {
      const score = (part.type === 'other' ? 4.6 : 1.4) + prominence(phrase);
      found.push({ type: part.type, score, phrase, titled: score > 2 });
    } else if (CONTRACT_FORM.test(folded))
      found.push({ type: 'order', score: 3.1 + prominence(phrase), phrase, titled: false });
    else if (INVOICE_DATE.test(folded))
      found.push({ type: 'invoice', score: 3.2 + prominence(phrase), phrase, titled: false });
  }
  for (const { subject, label, leads, cited } of references) {
    const [score, phrase] = [LABEL_SCORES[subject], phraseAt(label.line, label.from)];
    if (!score || !phrase || cited || subject === 'document' || subject === 'payment') continue;
    if (!head.includes(label.line) || (!leads && wordCount(phrase.text) > 6)) continue;
    const type = subject === 'contract' ? 'order' : subject;
    found.push({ type, score: score + prominence(phrase) * 1.5 - (leads ? 0 : 1), phrase, titled: false });
  }
  const best = found.sort((a, b) => b.score - a.score)[0];
  return best && (found.find(({ type, titled }) => titled && type === best.type) ?? best);
}
