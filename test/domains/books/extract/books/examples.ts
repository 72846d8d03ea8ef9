import { lines } from './support.js';

export const BANK = lines(
  'Date,Description,Paid out,Paid in,Balance',
  '13/01/2025,Opening balance,,,1000.00',
  '14/01/2025,QUILLBY PAPER,120.50,,879.50',
  '03/02/2025,MARROWGATE INV 17,,"1,500.00","2,379.50"',
  '04/02/2025,ACCOUNT FEE,9.50,,"2,370.00"',
);

export const FEC = lines(
  ...[
    'JournalCode|JournalLib|EcritureNum|EcritureDate|CompteNum|CompteLib|CompAuxNum|CompAuxLib|PieceRef|PieceDate|EcritureLib|Debit|Credit|EcritureLet|DateLet',
    'AN|A nouveaux|0|20250101|512000|Banque|||AN|20250101|Solde initial|900,00|0,00||',
    'AN|A nouveaux|0|20250101|101000|Capital|||AN|20250101|Solde initial|0,00|900,00||',
    'AC|Achats|0|20250110|401000|Fournisseurs|FBRU|Brumelle|1|20250110|Brumelle F1|0,00|120,00|A|20250301',
    'AC|Achats|0|20250110|606000|Fournitures|||1|20250110|Brumelle F1|100,00|0,00||',
    'AC|Achats|0|20250110|445660|Etat|||1|20250110|Brumelle F1|20,00|0,00||',
    'BQ|Banque|0|20250205|401000|Fournisseurs|FBRU|Brumelle|02|20250205|Virement|120,00|0,00|A|20250301',
    'BQ|Banque|0|20250205|512000|Banque|||02|20250205|Virement|0,00|120,00||',
    'BQ|Banque|0|20250205|627000|Services|||02|20250205|Frais|4,00|0,00||',
    'BQ|Banque|0|20250205|512000|Banque|||02|20250205|Frais|0,00|4,00||',
  ],
);

export const DATEV = lines(
  '"EXTF";700;21;"Buchungsstapel";9;20250306102500000;;"RE";"";"";1001;456;20240701;4;20241201;20250131;"Stapel";"";1;;0;"EUR";;;;;"04"',
  'Umsatz (ohne Soll/Haben-Kz);Soll/Haben-Kennzeichen;WKZ Umsatz;Konto;Gegenkonto (ohne BU-Schlüssel);BU-Schlüssel;Belegdatum;Belegfeld 1;Buchungstext',
  '119,00;"H";"";70001;6815;"9";3012;"R1";"Papier"',
  '119,00;"S";"";70001;1800;"";501;"R1";"Zahlung"',
);

export const JOURNAL = lines(
  '; A fictional club',
  '2025/01/05 * (17) Quillby Paper | Envelopes',
  '    ; receipt: 1.png',
  '    Expenses:Office Supplies    $1,200.50',
  '    Assets:Bank:Checking',
  '',
  '2025-01-09 * "Marrowgate" "January"',
  '  invoice: "17"',
  '  Assets:AccountsReceivable 30.00 USD',
  '  Income:Fees -30.00 USD',
);

export const CASH_BOOK = lines(
  '-- March',
  ...[
    ['03', '-12.5', 'Card Hall', 'Keys cut'],
    ['04', '40.0', 'Cash Subs', 'Two members'],
    ['05', '-3.0', 'Card Fees'],
    ['06', '20.0', 'Cash Subs', 'One member, 5.00 owed'],
    ['07', '-80.0', 'Card Hall', 'March hire'],
    ['08', '-3.0', 'Card Fees'],
  ].map(
    ([day, amount, words, note]) => `2025/03/${day} ${amount}€ ${words} X${note ? `\n    ${note}` : ''}\n`,
  ),
);

export const MT940 = lines(
  ':20:S1',
  ':25:10020030/1234567',
  ':28C:1',
  ':60F:D241230EUR100,',
  ':61:2412310102CR250,5NTRFNONREF//B1',
  ':86:166?00GUTSCHRIFT?20SVWZ+Holz und Leime, Rechnu?21ng 17?32Falkenried Holz',
  'bau?33 GmbH',
  ':61:250103RCR50,NRTIRET-9',
  ':86:/NAME/Quillby/REMI/Returned',
  ':62F:C250103EUR100,50',
  '-',
);

export const OFX = lines(
  'OFXHEADER:100',
  '',
  '<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>CAD<BANKACCTFROM><ACCTID>4455</BANKACCTFROM><BANKTRANLIST>',
  '<STMTTRN><TRNTYPE>POS<DTPOSTED>20250401220000.000[-5:EST]<TRNAMT>-.60<NAME>Nib &amp; Quill<MEMO>Ink</STMTTRN>',
  '<STMTTRN><TRNTYPE>DEP</TRNTYPE><DTPOSTED>20250402</DTPOSTED><TRNAMT>+12,00</TRNAMT><NAME>Marrowgate</NAME></STMTTRN>',
  '</BANKTRANLIST><LEDGERBAL><BALAMT>382.34<DTASOF>20250430</LEDGERBAL></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>',
);

const balance = (code: string, amount: string) =>
  `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2025-02-28</Dt></Dt></Bal>`;
const entry = (amount: string, side: string, status: string) =>
  `<Ntry><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>${side}</CdtDbtInd><Sts><Cd>${status}</Cd></Sts><BookgDt><Dt>2025-02-03</Dt></BookgDt>
  <NtryDtls><TxDtls><RltdPties><Dbtr><Pty><Nm>Marrowgate</Nm></Pty></Dbtr><Cdtr><Pty><Nm>Quillby</Nm></Pty></Cdtr></RltdPties>
  <RmtInf><Ustrd>Invoice 17</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>`;

export const CAMT = `<?xml version="1.0"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt>
  <Acct><Id><Othr><Id>778899</Id></Othr></Id></Acct>${balance('OPBD', '10.00')}${balance('CLBD', '35.00')}
  ${entry('30.00', 'CRDT', 'BOOK')}${entry('5', 'DBIT', 'BOOK')}${entry('99.00', 'DBIT', 'PDNG')}</Stmt></BkToCstmrStmt></Document>`;

export const SAFT = `<?xml version="1.0"?><n:AuditFile xmlns:n="urn:StandardAuditFile-Taxation-Financial:NO">
  <Header><DefaultCurrencyCode>NOK</DefaultCurrencyCode></Header><MasterFiles>
  <GeneralLedgerAccounts><Account><AccountID>6300</AccountID><AccountDescription>Leie</AccountDescription></Account></GeneralLedgerAccounts>
  <Suppliers><Supplier><Name>Fjellmyr AS</Name><SupplierID>7</SupplierID></Supplier></Suppliers></MasterFiles>
  <GeneralLedgerEntries><Journal><JournalID>K</JournalID><Transaction><TransactionDate>2025-01-04</TransactionDate><Description>Januar</Description>
  <Line><AccountID>6300</AccountID><DebitAmount><Amount>800</Amount></DebitAmount></Line>
  <Line><AccountID>2400</AccountID><SupplierID>7</SupplierID><CreditAmount><Amount>800</Amount></CreditAmount></Line>
  </Transaction></Journal></GeneralLedgerEntries></n:AuditFile>`;

export const PRINTED = lines(
  'Fernhollow Bank            Your current account',
  '15 December 2024 to 14 January 2025',
  '',
  'Date      Details                       £ Paid out    £ Paid in      £ Balance',
  '15 Dec    Balance brought forward                                       100.00',
  '30 Dec    DD QUILLBY PAPER',
  '          REF 4471                           20.00',
  '          CR MARROWGATE',
  '          INV 17                                       1,500.00       1,580.00',
  '02 Jan    BP RENT',
  '          JANUARY                         1,600.00                     20.00 D',
  '          Balance carried forward                                      20.00 D',
);
