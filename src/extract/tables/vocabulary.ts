/**
 * Column headings by what they mean, in English, French, German and some other European languages.
 * Of two columns with one meaning, the one whose heading comes first here is preferred. Case, accents,
 * spaces, small words and the spelling of "number" do not matter. A heading may stand under several
 * meanings: the column's content decides, and then this order.
 */
export const HEADINGS = {
  logged: {
    en: 'date logged, logged, logged on, date received, received, received on, received date, date entered, entered, entered on, date registered, registered, recorded, date recorded, date in, log date, rec d, date rec d, date added, booked in',
    fr: 'date de réception, reçu le, reçue le, date de saisie, saisi le, date d enregistrement, enregistré le',
    de: 'eingangsdatum, eingang, eingang am, eingegangen, eingegangen am, rechnungseingang, erfasst am, erfassungsdatum',
  },
  date: {
    en: 'booking date, posting date, posted date, post date, date posted, posted, journal date, entry date, accounting date, gl date, completed date, date completed, date, transaction date, trans date, txn date, date of transaction, effective date, date occurred, created, created at, timestamp, date time, day, finished on, purchase date, created on, when',
    fr: 'ecriture date, date écriture, date comptable, date de comptabilisation, date opération, date opé, jour',
    de: 'buchungstag, buchungsdatum, buchung, datum, umsatzdatum, tag',
    other:
      'boekdatum, transactiedatum, fecha, fecha operación, data, data contabile, data operazione, dato, bokföringsdag, bokført, data operacji, datum zaúčtování, fecha contable, data movimento, data lançamento, bokföringsdatum, transaktionsdatum, bogført, päivämäärä, kirjauspäivä, pvm, data księgowania, dátum, tarih, kuupäev, dyddiad, дата, 日付, 取引日, 日期',
  },
  document_date: {
    en: 'invoice date, inv date, date of invoice, bill date, document date, doc date, order date, po date, date ordered, issue date, date issued, issued, dated, tax point, contract date, date signed, signed, start date, started, date raised, raised',
    fr: 'piece date, date pièce, date facture, date commande, date d émission, date de signature',
    de: 'belegdatum, rechnungsdatum, re datum, bestelldatum, auftragsdatum, vertragsdatum',
  },
  value_date: {
    en: 'value date, interest date',
    fr: 'date de valeur, valeur',
    de: 'wertstellung, valutadatum, valuta, wert, wertstellungsdatum',
    other: 'rentedatum, fecha valor, data valuta',
  },
  paid_on: {
    en: 'paid date, date paid, payment date, date of payment, paid on, paid, pay date, settled, settled on, date settled, settlement date, clearing date, date cleared, cleared, cleared on, cheque date, check date, fully paid on date',
    fr: 'date de paiement, date de règlement, payé le, payée le, réglé le, réglée le, payé, réglé, date rglt, encaissé le',
    de: 'bezahlt am, gezahlt am, zahldatum, zahlungsdatum, bezahlt, zahlungseingang',
  },
  cleared_on: {
    en: 'matched on, reconciled on, date reconciled',
    fr: 'date let, date de lettrage',
    de: 'ausgleichsdatum',
  },
  due: {
    en: 'due date, due, date due, payment due, due on, due by, pay by',
    fr: 'échéance, date d échéance',
    de: 'fällig, fällig am, fälligkeit, fälligkeitsdatum, zahlungsziel',
  },
  amount: {
    en: 'amount, gross, gross amount, total, total amount, invoice total, invoice amount, invoice value, transaction amount, ap amount, line value, value, sum, order value, contract value, total value, cost, spend, amount no, how much',
    fr: 'montant, montant ttc, ttc, total ttc, somme',
    de: 'betrag, umsatz, brutto, bruttobetrag, rechnungsbetrag, gesamtbetrag, gesamt, summe',
    other:
      'bedrag, importe, importo, valor, belopp, beløp, beløb, kwota, částka, monto, cantidad, montante, summa, määrä, összeg, suma, tutar, swm, сумма, 金額, 金额',
  },
  debit: {
    en: 'debit, debit amount, dr, debits',
    fr: 'montant débit',
    de: 'soll, sollbetrag, umsatz soll, betrag soll',
    other: 'debet, debe, dare',
  },
  credit: {
    en: 'credit, credit amount, cr, credits',
    fr: 'montant crédit',
    de: 'haben, habenbetrag, umsatz haben, betrag haben',
    other: 'kredit, haber, avere',
  },
  money_out: {
    en: 'paid out, money out, withdrawal, withdrawals, withdrawal amount, out, outflow, payments, payment, spent, outgoing, expenditure, expense, expenses, charges, cash out, disbursements, outgoings',
    fr: 'dépenses, dépense, sorties, sortie, décaissements',
    de: 'ausgaben, ausgabe, ausgang, belastung, lastschrift, auszahlung, zu ihren lasten, belastungen',
    other:
      'af, uscite, addebiti, cargo, uit, uitgaven, uscita, cargos, gastos, egresos, saídas, despesas, uttag, utgifter, ut, udgifter, menot, otto, wydatki, rozchód, obciążenia, výdaje, kiadás, gider, gwariant, taliadau, расход, 出金, 出金額, お支払金額, お引出し, 支出',
  },
  money_in: {
    en: 'paid in, money in, deposit, deposits, deposit amount, in, inflow, receipts, receipt, received, incoming, income, lodgements, cash in, revenue, takings',
    fr: 'recettes, recette, entrées, entrée, encaissements',
    de: 'einnahmen, einnahme, eingang, gutschrift, einzahlung, zu ihren gunsten, gutschriften',
    other:
      'bij, entrate, accrediti, abono, inkomsten, ontvangsten, entrata, abonos, ingresos, entradas, receitas, insättning, inkomster, intäkter, inn, inntekter, indtægter, tulot, pano, wpływy, przychód, uznania, příjmy, bevétel, gelir, incwm, derbyniadau, приход, 入金, 入金額, お預り金額, お預入れ, 収入, 收入',
  },
  net: {
    en: 'net, net amount, net value, subtotal, ex vat, excl vat, amount excluding vat',
    fr: 'ht, montant ht, total ht',
    de: 'netto, nettobetrag',
  },
  tax: {
    en: 'vat, tax, vat amount, tax amount, gst, sales tax',
    fr: 'tva, montant tva',
    de: 'mwst, ust, umsatzsteuer, vorsteuer, steuer, steuerbetrag',
    other: 'btw, iva',
  },
  balance: {
    en: 'balance, running balance, running bal, bal, account balance, closing balance, ledger balance',
    fr: 'solde, solde progressif',
    de: 'saldo, kontostand, saldo nach buchung, bestand, kassenbestand',
    other: 'egyenleg, zůstatek, bakiye, sold, balans, остаток, 残高, 余额',
  },
  settled_amount: {
    en: 'amount paid, paid amount, paid, outstanding, amount outstanding, amount due, balance due, open amount, unpaid, amount received',
    fr: 'montant réglé, montant payé, reste dû, reste à payer, réglé, payé',
    de: 'offen, offener betrag, restbetrag, bezahlt, zahlbetrag',
  },
  fee: {
    en: 'fee, fees, fee amount, commission, processing fee',
    fr: 'frais',
    de: 'gebühr, gebühren',
    other: 'kosten, comisión, commissione, tariffa, avgift, gebyr',
  },
  side: {
    en: 'dr cr, cr dr, debit credit, credit debit, d c, c d, debit credit indicator, credit debit indicator, sign, direction, in out, balance impact, income expense',
    fr: 'sens',
    de: 's h, soll haben, soll haben kennzeichen, soll haben kz',
    other: 'af bij',
  },
  currency: {
    en: 'currency, ccy, curr, currency code, commodity currency',
    fr: 'devise, monnaie',
    de: 'währung, wkz, wkz umsatz',
    other: 'munt, valuta, moneda, divisa',
  },
  party: {
    en: 'supplier name, supplier, vendor name, vendor, payee, payee name, beneficiary, beneficiary name, merchant name, merchant, creditor, creditor name, customer name, customer, counterparty name, counterparty, party, party name, paid to, payer, debtor, contractor, contact, contact name, client name, client, recipient, name, company, company name, firm, from, to, opposite account name, counter party, other party, target name, source name, sender, sender name, received from, donor, claimant, member, member name, employee, person',
    fr: 'comp aux lib, fournisseur, nom du fournisseur, bénéficiaire, tiers, nom du tiers, libellé auxiliaire, nom du client, raison sociale, nom',
    de: 'lieferant, kreditor, begünstigter zahlungspflichtiger, auftraggeber empfänger, auftraggeber begünstigter, name zahlungsbeteiligter, zahlungsempfänger, zahlungsempfänger*in, empfänger, auftraggeber, zahlungspflichtiger, zahlungspflichtige*r, kunde, debitor, geschäftspartner, vertragspartner, firma',
    other:
      'naam tegenpartij, tegenpartij, naam omschrijving, proveedor, fornitore, název protiúčtu, beneficiario, mottagare, mottaker, saaja, odbiorca, kontrahent',
  },
  party_code: {
    en: 'supplier no, supplier code, supplier account, vendor no, vendor code, customer no, customer code, customer account, party code, party no, contact code, subledger, sub account',
    fr: 'comp aux no, compte auxiliaire, auxiliaire, code tiers, compte tiers, code fournisseur, code client',
    de: 'kreditor no, kreditoren no, debitor no, debitoren no, lieferanten no, kunden no, personenkonto',
  },
  document_number: {
    en: 'invoice no, inv no, invoice, invoice ref, invoice reference, supplier invoice no, purchase invoice no, their ref, supplier ref, bill no, order no, po no, po, purchase order, purchase order no, contract no, contract ref, contract reference, quote no',
    fr: 'no facture, facture no, facture, no commande, no contrat',
    de: 'rechnungs no, rechnung no, re no, rechnung, bestell no, auftrags no, vertrags no',
  },
  reference: {
    en: 'reference, ref, reference no, ref no, payment reference, document no, doc no, document, document ref, doc ref, source document, voucher, transaction reference, transaction ref, cheque no, check no, our ref, no, cheque, check, chq, chq no, short no',
    fr: 'piece ref, pièce, no pièce, réf pièce',
    de: 'belegfeld 1, beleg no, beleg, referenz, kundenreferenz',
    other: 'referentie, referencia',
  },
  entry: {
    en: 'entry no, entry, journal no, journal entry, journal entry no, je no, jnl no, voucher no, transaction no, trans no, txn no, tran no, transaction, txnidx',
    fr: 'ecriture no, no écriture, écriture, no mouvement',
    de: 'buchungs no, buchungssatz',
  },
  text: {
    en: 'description, narrative, details, transaction description, transaction details, particulars, narration, reason, memo, line description, text, memo description, item, subject, title, contract title, notes, note, comment, comments, remarks, event, what, for',
    fr: 'ecriture lib, libellé, libellé écriture, libellé opération, objet, désignation, détail, motif, communication, opération',
    de: 'verwendungszweck, vwz, buchungstext, beschreibung, umsatztext, vorgang verwendungszweck, bemerkung',
    other:
      'omschrijving, mededelingen, concepto, descripción, descrizione, causale, descrição, tekst, beskrivelse, opis, detalle, histórico, beskrivning, selite, viesti, tytuł, popis, közlemény, açıklama, selgitus, manylion, disgrifiad, описание, 摘要, 内容',
  },
  category: {
    en: 'expense type, expense category, expenditure category, expense description, spend category, category, cost category, cost type, type of expense, subjective description, subjective, subjective name, detailed expenditure type, expense head, budget line, expenditure type, type of expenditure, nature of expenditure, summary of purpose of expenditure, purpose of expenditure, purpose of spend, purpose, coded to, coding, analysis, expense, expenditure, sub category, classification, procurement category, merchant category, cat, keyword, keywords, tag, tags, label, labels, split',
    fr: 'catégorie, nature de la dépense, type de dépense, poste, rubrique, imputation, nature, sous catégorie',
    de: 'kategorie, kostenart, aufwandsart, ausgabenart, unterkategorie',
    other: 'categoria, categorie, categoría, kategori, kategoria',
  },
  account: {
    en: 'account code, account no, gl account, gl code, gl account no, nominal code, nominal, n c, ledger account, ledger code, nominal account, account, acct, acct no, a c, expense code, expenditure code, subjective code, category code, code, full account name',
    fr: 'compte no, no compte, compte, compte général, compte comptable',
    de: 'konto, sachkonto, konto no',
    other: 'grootboekrekening, cuenta, conto',
  },
  account_name: {
    en: 'account name, account description, account title, gl account name, gl description, gl account description, nominal name, nominal description, ledger name',
    fr: 'compte lib, libellé compte, intitulé compte, nom du compte, intitulé',
    de: 'kontenbeschriftung, kontobezeichnung, kontoname, kontenbezeichnung, beschriftung, bezeichnung',
  },
  account_type: {
    en: 'account type, account class, class',
    fr: 'type de compte, classe',
    de: 'kontoart, kontenart, kontotyp',
  },
  contra_account: {
    en: 'contra account, offset account, contra',
    fr: 'contrepartie, compte de contrepartie',
    de: 'gegenkonto',
  },
  debit_account: {
    en: 'debit account, dr account, account debited, debit',
    fr: 'compte débit, compte débité',
    de: 'sollkonto, konto soll, soll',
  },
  credit_account: {
    en: 'credit account, cr account, account credited, credit',
    fr: 'compte crédit, compte crédité',
    de: 'habenkonto, konto haben, haben',
  },
  journal: {
    en: 'journal code, journal, jnl, daybook, book, source, journal type',
    fr: 'code journal, jal',
    de: 'buchungskreis, belegart',
  },
  tax_code: {
    en: 'tax code, vat code, t c, tax type, tax rate, vat rate',
    fr: 'code tva, taux tva',
    de: 'bu schlüssel, steuerschlüssel, steuercode, bu, steuersatz',
  },
  cost_centre: {
    en: 'cost centre, cost center, cost centre description, cost centre code, expense area, service area, service, directorate, division, dept, department, project, job',
    fr: 'centre de coût, analytique, code analytique, section analytique',
    de: 'kostenstelle, kost 1 kostenstelle, kost 1, kost, abteilung',
  },
  clearing: {
    en: 'clearing, clearing code, clearing document, clearing ref, matching, match, match code, match ref, matched, matching no, allocation, allocation ref, reconciliation, lettering',
    fr: 'ecriture let, lettrage, lettre, code lettrage, let',
    de: 'ausgleich, ausgleichsbeleg, auszifferung',
  },
  status: {
    en: 'status, payment status, invoice status, state, paid, settled, cleared, reconciled, approved, approved by, invoiced, delivered, received, completed, closed, paid by, paid ref, payment ref, cashed, cheque cashed, check cashed, presented',
    fr: 'statut, état, payé, payée, réglé, réglée, pointé',
    de: 'zahlungsstatus, bezahlt, erledigt',
  },
  type: {
    en: 'type, transaction type, payment type, method, payment method',
    fr: 'type opération, mode, mode de paiement',
    de: 'umsatzart, buchungsart, vorgang, art, typ',
  },
  bank_detail: {
    en: 'iban, bic, sort code, card no, bank account, bank reference, routing no',
    de: 'auftragskonto, iban auftragskonto, blz, mandatsreferenz, gläubiger no',
    other: 'rekening no, rekening, tegenrekening, afschrift no',
  },
  /** Headings that a keyword would otherwise misplace. */
  other: {
    en: 'location, city, town, place, venue, region, branch, site, county, district, province, ward, stage, outcome, progress, quantity, qty, unit price, price, rate, exchange rate, line no, line, period, year, month, entity, department family, local amount, local currency, original amount, original currency, foreign amount, foreign currency, converted amount, journal name, end date, expiry date, rate price, time, time zone, discount',
    fr: 'lieu, ville, journal lib, libellé journal, valid date, montant devise, idevise, mode rglt, nat op, quantité',
    de: 'ort, stadt, standort, filiale, kurs, basisumsatz, wkz basisumsatz, skonto, menge, belegfeld 2',
  },
} satisfies Record<string, Partial<Record<Language, string>>>;

export type Language = 'en' | 'fr' | 'de' | 'other';
export type Meaning = keyof typeof HEADINGS;

/** For headings that are not listed whole. They are tested in order, on lower-case words without accents. */
export const KEYWORDS: [RegExp, Meaning][] = [
  [
    /\b(?:post ?code|zip|address|adres+e?|e ?mail|phone|registration|reg no|vat no|country|birth|foreign|original|budget|forecast|variance|ytd|cumulative|percent|average|volume|price|rate)\b/,
    'other',
  ],
  [/\b(?:supplier|vendor|customer|beneficiary) (?:type|size|group|status|category)\b/, 'other'],
  [/\b(?:iban|bic|sort code)\b/, 'bank_detail'],
  [
    /(?<!\b(?:after|before|less|net|incl?|including|excl?|excluding) )\b(?:fees?|commission)\b|gebue?hr/,
    'fee',
  ],
  [/\bcurrency\b/, 'currency'],
  [/\bdue\b|echeance|fa?e?llig/, 'due'],
  [/\b(?:paid|payment|settle\w*|paiement|reglement)\b|zahlung|bezahlt/, 'paid_on'],
  [/\b(?:received|logged|entered|registered)\b/, 'logged'],
  [/\b(?:invoice|order|contract|facture)\b|rechnung/, 'document_date'],
  [/\b(?:value|valeur)\b|valuta/, 'value_date'],
  [/\b(?:end|expiry|expires|renewal|notice|review|until|to)\b.*\bdate\b|\bdate (?:fin|to)\b/, 'other'],
  [/\b(?:date|fecha|data|dato)\b|datum/, 'date'],
  [/\b(?:balance|solde|saldo)\b/, 'balance'],
  [/\b(?:debits?|soll)\b/, 'debit'],
  [/\b(?:credits?|haben)\b/, 'credit'],
  [/\b(?:withdrawals?|(?:paid|money|amount|cash|bank) out|payments|expenditure)\b/, 'money_out'],
  [/\b(?:deposits?|(?:paid|money|cash|bank) in|amount in$|receipts|income(?! tax))\b/, 'money_in'],
  [/\b(?:net|netto|ht|(?:ex|exc|excl|excluding) (?:vat|tax))\b/, 'net'],
  [/\b(?:gross|brutto|ttc|(?:inc|incl|including) (?:vat|tax))\b/, 'amount'],
  [/\b(?:vat|tax|tva|mwst|ust|gst)\b/, 'tax'],
  [/\b(?:amount|amt|total|value|montant|importe|importo|bedrag)\b|betrag/, 'amount'],
  [/\b(?:supplier|vendor|customer|creditor) (?:no|code)\b/, 'party_code'],
  [/\b(?:invoice|inv|order|po|contract|facture)\b.*\b(?:no|ref|reference)\b/, 'document_number'],
  [/\b(?:cost cent(?:re|er)|area|department|directorate|division|service)\b|kostenstelle/, 'cost_centre'],
  [/\b(?:account|nominal|gl|ledger|subjective|expense|expenditure|category)\b.*\bcode\b/, 'account'],
  [
    /\b(?:category|categorie|subjective|classification|tags)\b|kategorie|\b(?:expense|expenditure|spend|cost)s? type\b/,
    'category',
  ],
  [/\b(?:account|nominal|gl|ledger)\b.*\b(?:name|description|desc)\b/, 'account_name'],
  [
    /\b(?:supplier|vendor|payee|beneficiary|merchant|counterparty|customer|fournisseur|lieferant)\b|empfa?e?nger|auftraggeber/,
    'party',
  ],
  [/\b(?:reference|ref|transaction no)\b/, 'reference'],
  [/\b(?:description|desc|details?|narrative|memo|libelle|mededeling)\b|verwendungszweck/, 'text'],
  [/\b(?:status|statut)\b/, 'status'],
];

export const DATE_MEANINGS: readonly Meaning[] = [
  'logged',
  'date',
  'document_date',
  'value_date',
  'paid_on',
  'cleared_on',
  'due',
];
export const MONEY_MEANINGS: readonly Meaning[] = [
  'amount',
  'debit',
  'credit',
  'money_out',
  'money_in',
  'net',
  'tax',
  'balance',
  'settled_amount',
  'fee',
];

/** Nothing for `other`, which may hold anything. */
export function typeOfMeaning(meaning: Meaning): 'date' | 'number' | 'text' | undefined {
  if (DATE_MEANINGS.includes(meaning)) return 'date';
  if (MONEY_MEANINGS.includes(meaning)) return 'number';
  return meaning === 'other' ? undefined : 'text';
}
