import type { LineSpan, PaperLine, Phrase } from '../layout/lines.js';
import { neighbour, phraseAfter } from '../layout/spots.js';
import { anyOf, exactly } from '../layout/wording.js';
import { nameIn } from './names.js';

/** `issuer` and `recipient` depend on the kind of paper: an order goes to the seller, an invoice to the buyer. */
export type Side = 'seller' | 'buyer' | 'issuer' | 'recipient' | 'elsewhere';

export interface LabelledName {
  side: Side;
  name: LineSpan;
  label: Phrase;
  /** A lesser label also names people and banks, and counts only where nothing else does. */
  lesser: boolean;
}

const LABELS: [Side, terms: string, lesser?: true][] = [
  [
    'elsewhere',
    `(?:ship|deliver|send|d[ie]spatch)(?:ped|ed)? to, (?:shipping|delivery|site|service) address, consignee, livrer? a,
    (?:adresse|lieu) de livraison, liefer (?:anschrift|adresse), (?:abweichender )?waren empfanger, aflever adres`,
  ],
  [
    'buyer',
    `(?:bill|billed|invoice|invoiced|sold|charge|credit|credited) to, (?:billing|invoice|invoicing) address, invoice for(?=:|$), customer, client, purchaser,
    account of, payer, paid by, received from, facturer? a, adresse de facturation, acheteur, doit, kaufer(?: ?/ ?leistungsempfanger)?, kunde,
    auftraggeber, rechnungs (?:empfanger|anschrift|adresse), rechnung an, leistungs empfanger, klant, factuur adres, cliente,
    facturar a, cessionario`,
  ],
  [
    'seller',
    `seller, supplier, vendor, sold by, service provider, payee, paid to, beneficiary, vendeur, fournisseur, prestataire, beneficiaire,
    verkaufer, lieferant, auftragnehmer, rechnungs (?:er)?steller, leverancier, verkoper, proveedor, fornitore, cedente`,
  ],
  [
    'recipient',
    'to, and(?=:), issued to, prepared for, recipient, destinataire, adressee? a, an, empfanger, aan, destinatario, spett le, spettabile',
  ],
  ['issuer', '(?:bill |invoice )?from, issued by, emetteur, absender, emisor'],
  ['buyer', 'agency, buyer, ordered by, besteller', true],
  [
    'seller',
    `(?:please )?remit(?: payment)? to, pay to, (?:please )?(?:make )?(?:all )?(?:cheques?|checks?) payable to, account (?:name|holder),
    a l ordre de, titulaire(?: du compte)?, konto inhaber, zahlungs empfanger`,
    true,
  ],
];
const SUFFIX = `(?: ${anyOf('address, name, details, information')})?`;
const PATTERNS = LABELS.map(([side, terms, lesser]) => ({
  side,
  lesser: lesser ?? false,
  // Without a colon, only a label of several words can share its phrase with the name.
  pattern: new RegExp(`^${anyOf(terms)}${SUFFIX}(?: ?/ ?[a-z ]{3,20}(?=:|$))?(?: ?:+|$|(?<= to| by| de) )`),
}));
const NAME_LABEL =
  /^(?:(?:company |firmen)?name|nom|firma|raison sociale|societe|company|naam|attn|attention) ?(?::|$)/;
/** From a label to the name beside it, in heights of its type. */
const FARTHEST = 24;
const KEY = exactly('nummer, number, no, id, code, globale nummer');

const labelOf = (phrase: Phrase): { side: Side; lesser: boolean; length: number } | undefined => {
  for (const { side, lesser, pattern } of PATTERNS) {
    const match = pattern.exec(phrase.folded);
    if (match) return { side, lesser, length: match[0].length };
  }
  return undefined;
};

export const isPartyLabel = (phrase: Phrase): boolean => labelOf(phrase) !== undefined;

/** The name in a phrase, or after the `Name:` that it holds. */
function named(phrase: Phrase | undefined): LineSpan | undefined {
  if (!phrase || isPartyLabel(phrase)) return undefined;
  const key = NAME_LABEL.exec(phrase.folded)?.[0];
  if (key === undefined) return nameIn(phrase);
  const rest =
    key.length < phrase.text.length ? { ...phrase, from: phrase.from + key.length } : phraseAfter(phrase);
  return rest && nameIn(rest);
}

/** Customer numbers and location codes may stand between the label and the name. */
function nameBelow(label: Phrase): LineSpan | undefined {
  let phrase = neighbour(label, 'next', 6);
  for (let steps = 0; phrase && steps < 4 && !isPartyLabel(phrase); steps++) {
    const isKey =
      !NAME_LABEL.test(phrase.folded) &&
      (KEY.test(phrase.folded) || /:|\d{5}|^\(.*\)$|^\W*\w*\d\w*$/.test(phrase.text));
    if (!isKey) return named(phrase);
    const indented: Phrase | undefined = phrase.line.next?.phrases[0];
    phrase = neighbour(phrase, 'next', 5) ?? (phrase.from === 0 ? indented : undefined);
  }
  return undefined;
}

function nameFor(label: Phrase, length: number): LineSpan | undefined {
  if (length < label.text.length) return nameIn({ ...label, from: label.from + length });
  const [right, below] = [phraseAfter(label), nameBelow(label)];
  const keyed = right && /:$/.test(right.text) && !NAME_LABEL.test(right.folded);
  const gap = right ? (right.left - label.right) / (label.words.length > 0 ? label.size : 1.7) : Infinity;
  const beside = keyed || gap > FARTHEST ? undefined : named(right);
  if (!beside || !below) return beside ?? below;
  // With a name both ways, the one beside is another column's unless it follows a colon closely.
  return gap < 5 && label.text.endsWith(':') ? beside : below;
}

export function findLabelledNames(lines: PaperLine[]): LabelledName[] {
  return lines.flatMap((line) =>
    line.phrases.flatMap((label) => {
      const found = label.text.length <= 110 ? labelOf(label) : undefined;
      // "To" and "From" in a row of headings are a journey's or a period's.
      const inRow = found && found.length <= 4 && !label.text.includes(':') && line.phrases.length > 3;
      const name = found && !inRow ? nameFor(label, found.length) : undefined;
      return found && name ? [{ side: found.side, lesser: found.lesser, name, label }] : [];
    }),
  );
}
