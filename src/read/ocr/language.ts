import { fold } from '../../text/folding.js';

export const LANGUAGES = ['eng', 'fra', 'deu'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Common words of business papers that the other two languages lack. No accents: a wrong model drops them. */
const MARKERS: Record<Language, string> = {
  eng: `the and of to for is are this that with your you from by please thank invoice amount due payment
    receipt cash price tax item quantity balance account order number`,
  fra: `le la les du de et un une pour par sur est sont nous vous votre vos avec dans au aux ou facture montant
    tva ttc ht prix siret rue paiement reglement echeance quantite merci devis compte solde numero`,
  deu: `der die das und den dem von mit fur ist sind wir sie ihre ihr bitte bei auf zu zum vom nach rechnung
    betrag mwst ust netto brutto summe menge preis datum gesamt gmbh konto rechnungsnummer danke`,
};
const LANGUAGE_OF = new Map(
  LANGUAGES.flatMap((language) => MARKERS[language].split(/\s+/).map((word) => [word, language] as const)),
);
const MIN_LEAD = 2;

/** The language that the words show, or `assumed` if no other leads it by so many. */
export function languageOf(words: string[], assumed: Language, lead = MIN_LEAD): Language {
  const plain = fold(words.join(' '));
  const votes: Record<Language, number> = { eng: 0, fra: 0, deu: 0 };
  for (const word of new Set(plain.split(/[\s.,:;()'’-]+/))) {
    const language = LANGUAGE_OF.get(word);
    if (language) votes[language]++;
  }
  const leader = LANGUAGES.reduce((best, language) => (votes[language] > votes[best] ? language : best));
  return votes[leader] >= votes[assumed] + lead ? leader : assumed;
}
