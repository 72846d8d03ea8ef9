import { wordSet } from './tokens.js';

// The words of labels, headers and categories. Capitalised or not, they name nobody by themselves.
// A plural in -s is covered by its singular.

/** Words that stand before a name and are never its first word. */
export const LEAD_INS = wordSet(`
  invoice inv payment pmt pymt paid pay payee payer payable transfer tfr trf receipt refund credit debit
  remittance order quote statement ref reference supplier vendor customer client seller buyer advertiser
  name subject bill billed sold ship remit cheque chq check card purchase deposit copyright registered
  bacs chaps dd so sto fpi fpo bgc pos atm ach eft sepa dr cr faster fao
  facture fact virement vir virt prlv prelevement paiement reglement rglt avoir devis cb fournisseur achat
  rechnung zahlung lastschrift gutschrift uberweisung lieferant kunde firma hd
`);

/** What stands in a column of parties where an entry has none: "Bank charges", "Opening Balance". */
export const BOOKKEEPING = wordSet(`
  account accounts adjustment balance cash charge charges cheque check contribution contributions correction cost
  costs deposit deposits donation donations dues expense expenses fee fees forward income interest invoice journal
  misc miscellaneous name none paid payee payment payments payroll purchase purchases receipt receipts redacted refund
  reimbursement rent reversal salaries salary sale sales subscription subtotal sundry tax taxes total totals transfer
  transfers unknown various vat void wages withdrawal
`);

const ABBREVIATIONS = `
  vat gst hst pst sst ht ttc tva mwst ust ustid idnr stnr vst paye ni nic nino utr eori hmrc irs cis ein tin ssn
  iban bic swift bban aba rib blz siret siren rcs ape naf hrb hra urssaf cgi fec datev saf gln ean gtin duns
  qty qte amt acct acc accts bal adj approx avg tot subtot disc desc descr dept div est excl incl exc misc
  nbr num nr pcs pkg pkt pk ea doz ctn kgs lbs oz ml ltr mm cm km sqm hr hrs min mins sec wk mth yr qtr stk std
  ytd mtd qtd fy eom eoy cod cia pia po grn rma sku uom moq rrp msrp fob cif exw dap ddp eta etd tbc tbd tba
  ap ar gl pl bs cogs capex opex ebit ebitda gaap ifrs roi npv irr wip fifo lifo apr aer fx ccy cur curr
  txn trans trx tran recon rec recd reimb exp depn depr amort accr prepay jnl jrnl pymnt remit ordr cust supp
  ceo cfo coo cto cio vp svp evp md mgr asst exec admin pa cpa mba pr qa qc ops mgmt mktg govt intl natl assn
  asap fyi btw aka etc eg ie nb ps pp vs faq rsvp pls plz thx lol imo eod cob ooo wfh nda sla kpi rfp rfq sow
  tel fax mob ext attn addr dob id ids info doc docs memo msg appt mtg conf ver rev pg para fig vol ch
  am pm gmt utc bst cet cest edt cst cdt mst mdt pdt mtwtfss
  gbp eur usd chf cad aud nzd jpy cny inr sek nok dkk pln czk huf myr rm sgd hkd zar brl mxn rub trl
  kwh mwh mw kw gw btu mmbtu mcf bcf dth bbl psi mph rpm gb mb kb tb mhz ghz
  pdf csv tsv xls xlsx xlsm docx odt ods ppt pptx txt rtf eml mbox zip xml html htm json jsonl yaml jpg jpeg
  png gif tif tiff ofx qif camt ubl cii sql sqlite utf ascii iso mime smtp http https ftp www url uri api css
  com org net edu gov mailto img src href php asp aspx sha ocr pc cd dvd usb cpu lcd led pvc mdf osb ppe hvac
  diy mot gp gps sms pin otp ip isp vpn lan wifi it ict crm erp edi seo saas hq usa uk us gdpr
  sumif sumifs countif countifs vlookup hlookup xlookup sumproduct iferror concat div
  nett orig alt pres giro autopay chg int reg regd purch inst exch disb prev tranche affiliate euribor libor dna extf
  ppd ccd ctx trn xfer mktp mktpl whse proj mkt cdn tvq tvp qst ftf dba chqs
  yy yyyy yyyymmdd mmm hh xs xl xxl xxxl ct cl dl mg qm cbm lfm stck pkt pos pkw lkw mmcf mah
  cli ui ux gui ide sdk jdk npm mvc js ts yml svg ssl tls ssh dns tcp udp cdn gpg pgp hdmi vga ssd hdd gpu
  cnc voip skype os ci repo repos devs config todo readme changelog javascript typescript linux unix ios macos unicode
  runtime plugin plugins backend frontend localhost namespace filename metadata timestamp screenshot wiki intro
  agm egm covid rfc bsb abn acn ifsc gstin vcard
  nonref notprovided eref kref mref svwz cred
  lib aux comp let pu pce ech cpte cpt ste sce tx ttl sal immo od nat op
  uid fon bzw ggf inkl exkl zzgl abzgl gem lt betr bez kto kdnr anz art mfg wkz kost bu ca usw evtl
`;

const ENGLISH = `
  access account accounting accrual accrued acknowledgement action activity actual additional address adjustment
  administration administrative administrator advance advice agenda agent agreement air allocation allowance
  amendment amortisation amortization amount analysis analyst annex annual appendix applicable application
  approval approved approver archive area arrears article asset assignment assistant associate attached
  attachment audit authorisation authorised authorization authorized available average backup bad balance
  bank banking base basic basis batch beneficiary benefit birth billing bonus book booking bookkeeper bookkeeping
  borrower branch breakdown broadcast brought budget business calendar cancellation cancelled capital
  carriage carried cash cashbook cashflow cashier category centre center certificate chair chairman change
  chapter charge chart checklist chief claim class clause cleared clearing clerk closed closing code
  collection column comment commercial commission committee company compensation complete completed compliance
  condition conference confidential confirmation consultant consumable content distributor reseller landlord tenant franchisee franchisor guarantor
  manufacturer trustee lessee lessor continued contra contract contractor
  contribution control controller coordinator copy corporate correction correspondence cost counsel count
  counterparty country coverage created creditor currency current daily damage data database date dated day
  deadline deal debt debtor deduction default deferred definition delivered delivery department depreciation
  description desk despatch detail development difference direct director disbursement discount dispatch
  dispute dividend division document domestic donation draft drawing due duplicate duty earning effective
  email employee employer enclosure end enquiry entertainment entity entry equity error estimate estimated
  euro dollar pound sterling cent event exchange excluding exclusive executive exempt exhibit expenditure
  expense expiry export extension external family fee figure file filing final finance financial first fiscal
  fixed flight folder forecast foreign form format forward forwarded freight frequency fuel full function fund
  funding general gift goods grand grant gross group guarantee handling head header heldout helpdesk history
  holder holiday home homepage hour hourly human import important inbox including inclusive income incoming
  indemnity index information initial input inquiry installation instalment installment instruction insurance
  intercompany interest interim internal internet intranet inventory investment invoiced invoicing issue issued
  item job journal key labor labour last late lease ledger legal lender length less letter level levy
  liability licence license licensee licensor limit line list loan local location log login logo loss mail
  mailbox mailing main maintenance manager managing manual margin market master material matter maximum meal
  meeting member membership merchant message method mileage minimum minute miscellaneous mobile money month
  monthly mortgage motor national new next nil nominal non none normal note notice notification null number
  obligation offer office officer offline old online open opening operating operation operational option
  ordered original outgoing output outstanding overdraft overdue overhead overtime overview owed owner pack
  package packing page paper paragraph parent parking part partial particular partner party password past
  penalty pending pension percent percentage performance period person personal personnel petty phase phone
  plan planning policy portal position post postage postal postcode posted posting premises premium prepaid
  prepared prepayment presentation president previous price pricing primary principal print printed prior
  priority private pro procedure proceeds process processing procurement product production professional
  profit proforma program programme project promotion proposal provider provision public purchaser purchasing
  purpose quantity quarter quarterly query question quotation rate rated reason rebate receivable received
  reception recharge recipient reconciled reconciliation record recurring redacted reduced region regional
  register registration regular reimbursement rejected release remaining remark reminder renewal rent rental
  repair repayment reply report reporting representative request requested required requirement requisition
  research reserve resource response result retained retainer retention return returned revenue reversal
  reverse review revised revision risk rounding routing royalty run salary salaries sale salesperson sample
  saving scan scanned schedule scheme scope second secretary section sender senior serial session settled
  settlement setup share shared shareholder sheet shipment shipped shipper shipping signature signed site size
  sort source special specialist specification spend spending sponsor sponsoring sponsorship spot spreadsheet
  staff standard standing start state status stock storage sub submitted subscription subsistence subtotal
  summary sundry sundries supervisor support surcharge suspense system table target tariff task tax taxable
  taxes team technical telephone template temporary tender term termination territory test text third
  threshold ticket time timesheet title total tracking trade training transaction transit transportation
  treasurer treasury trial true false turnover type undisclosed unit unknown unpaid update updated urgent usage
  user username valid valuation value variance various vehicle version vice visa void voicemail volume voucher
  wage warehouse warranty web webinar website week weekly weight wire withdrawal withheld withholding work
  workbook workflow working worksheet workshop year yearly zero payroll payslip deskwork datasheet dataset
  headcount workstream app blog smartphone startup toner username hosting liabilities activities categories entries parties counterparties
`;

export const FRENCH_BUSINESS = wordSet(`
  facture facturation devis avoir montant reglement paiement virement prelevement echeance libelle compte
  fournisseur achat vente banque bancaire solde quantite prix unitaire remise acompte cotisation ecriture
  lettrage devise commande livraison numero adresse coordonnees comptabilite compta releve frais taux taxe
  tresorerie tresorier salaire loyer honoraires recette depense bilan exercice societe siege acheteur
  vendeur objet mois annee especes emetteur destinataire proprietaire titulaire domiciliation autoliquidation
`);

export const GERMAN_BUSINESS = wordSet(`
  rechnung rechnungen rechnungsnummer rechnungsdatum betrag gesamtbetrag gesamt summe zwischensumme netto
  brutto steuer umsatz umsatzsteuer mehrwertsteuer vorsteuer steuernummer skonto rabatt menge preis
  einzelpreis gesamtpreis artikel bezeichnung beschreibung lieferung lieferant lieferschein leistung kunde
  kunden kundennummer bestellung auftrag angebot gutschrift zahlung zahlbar konto konten gegenkonto buchung
  buchungstext beleg belege belegfeld datum nummer seite soll haben saldo wahrung verwendungszweck
  uberweisung lastschrift bankverbindung geschaftsfuhrer amtsgericht telefon telefax anschrift kosten
  versand porto buro miete gehalt empfanger kaufer verkaufer stuck einheit firma kontoauszug valuta entgelt auslagen gebuhr gebuhren zinsen kartenzahlung skonti vortrag saldenvortrag
  ausgleich sachbearbeiter stapel buchhaltung titel kennzeichen typ
  betreff nachricht weitergeleitete ursprungliche gesendet preise monat storno voranmeldung
`);

export const BUSINESS_WORDS: ReadonlySet<string> = new Set([
  ...LEAD_INS,
  ...wordSet(ABBREVIATIONS),
  ...wordSet(ENGLISH),
  ...FRENCH_BUSINESS,
  ...GERMAN_BUSINESS,
  ...wordSet('designation piece etat mode divers'),
]);
