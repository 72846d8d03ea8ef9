import { cellText } from '../../model/content.js';
import type { Document } from '../../model/private/document.js';
import { fold } from '../../text/folding.js';
import type { Sensitivity } from './sensitivity.js';

const TITLE =
  /^\W*(?:[\w ]{0,30} {2})?(pay ?slip|pay (?:stub|advice)|earnings statement|p45|p60|form w-2|(?:contract|terms) of employment|employment (?:contract|agreement)|offer of employment|(?:bulletin|fiche) de (?:paie|paye|salaire)|contrat de travail|(?:lohn|gehalts|entgelt|verdienst)abrechnung|lohnsteuerbescheinigung|arbeitsvertrag|abmahnung)\b/m;
const TITLE_REACH = 600;
const PAY_FIGURES = [
  /\b(?:gross (?:pay|salary|earnings)|basic pay|salaire (?:brut|de base)|brutto(?:lohn|gehalt|bezuge)|gesamt-?brutto)\b/,
  /\b(?:net pay|take-home pay|net imposable|salaire net|netto(?:lohn|gehalt|verdienst)|auszahlungsbetrag)\b/,
  /\b(?:tax code|national insurance|ni (?:number|no)|employee (?:no|number|id)|securite sociale|matricule|steuerklasse|personal-?(?:nr|nummer))\b/,
];

const PERSON_COLUMN =
  /^(?:(?:employee|staff|first|last|full|worker)(?: name)?|name|surname|nom|prenom|salariee?|mitarbeiter(?:in)?|(?:vor|nach)name|patient(?: name)?)$/;
const COLUMNS: { category: Sensitivity['category']; heading: RegExp }[] = [
  {
    category: 'health',
    heading:
      /^(?:diagnos[ei]s?|diagnostic|medical conditions?|illness|sick(?:ness)?(?: days| leave| reason)?|days sick|allerg(?:y|ies)|disability|maladie|krank(?:heits)?tage)$/,
  },
  {
    category: 'special-category',
    heading:
      /^(?:religion|ethnicity|ethnic origin|race|sexual orientation|union member(?:ship)?|konfession)$/,
  },
  {
    category: 'hr',
    heading:
      /^(?:(?:annual|base|basic|monthly|current|new|gross|net) )?(?:salary|wages?|bonus)$|^(?:gross|net|basic) pay$|^(?:performance rating|ni number|ssn|salaire(?: brut| net)?|(?:brutto|netto)?(?:gehalt|lohn))$/,
  },
];
const SECRET_COLUMN = /^(?:passwords?|mot de passe|passwort|kennwort)$/;
const HEADER_ROWS = 15;

/** Payslips and contracts of employment, known by their title or their figures. */
export function screenStaffPaper(text: string): Sensitivity[] {
  const title = TITLE.exec(text.slice(0, TITLE_REACH))?.[1];
  if (title) return [{ category: 'hr', reason: `is headed "${title}"` }];
  const isPayslip = text.length < 8000 && PAY_FIGURES.every((figure) => figure.test(text));
  return isPayslip ? [{ category: 'hr', reason: "shows a person's gross and net pay" }] : [];
}

/** Tables that set people's names against their pay, health or beliefs, and lists of passwords. */
export function screenColumns(document: Document): Sensitivity[] {
  const rows = (document.tables ?? []).flatMap((table) => table.rows.slice(0, -1).slice(0, HEADER_ROWS));
  return rows.flatMap(({ cells }): Sensitivity[] => {
    const headings = cells.map((cell) =>
      fold(cellText(document, cell))
        .replace(/\(.*\)|[^a-z ]/g, ' ')
        .replace(/ +/g, ' ')
        .trim(),
    );
    if (cells.length > 1 && headings.some((heading) => SECRET_COLUMN.test(heading))) {
      return [{ category: 'secret', reason: 'has a column of passwords' }];
    }
    if (!headings.some((heading) => PERSON_COLUMN.test(heading))) return [];
    return COLUMNS.flatMap(({ category, heading }) => {
      const found = headings.find((text) => heading.test(text));
      return found ? [{ category, reason: `lists people with a column "${found}"` }] : [];
    });
  });
}
