import { describe, expect, test } from 'vitest';
import { lines, read } from './support.js';

const tag = (path: string, content: string) =>
  path.split('/').reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content);
const euros = (amount: string) => `<Amt Ccy="EUR">${amount}</Amt>`;

describe('CAMT', () => {
  const camt = (amount: string, side: string, details: string[], more = '') =>
    read(
      `<?xml version="1.0"?>${tag(
        'Document/BkToCstmrStmt/Stmt',
        tag('Acct/Id/Othr/Id', '7788') +
          tag(
            'Ntry',
            euros(amount) +
              tag('CdtDbtInd', side) +
              tag('BookgDt/Dt', '2025-03-04') +
              more +
              tag('NtryDtls', details.map((detail) => tag('TxDtls', detail)).join('')),
          ),
      )}`,
    );
  const parties = (debtor: string, creditor: string, more = '') =>
    tag('RltdPties', tag('Dbtr/Nm', debtor) + tag('Cdtr/Nm', creditor) + more);

  test('a batch gives its lines, which share out its text', async () => {
    const book = await camt('25.00', 'DBIT', [
      euros('20.00') + parties('Us', 'Quillby') + tag('RmtInf/Ustrd', 'Ink'),
      `<Amt Ccy="GBP">7.00</Amt>${tag('AmtDtls/TxAmt', euros('8.00'))}${parties('Us', 'Marrowgate')}`,
      euros('3.00') + tag('CdtDbtInd', 'CRDT') + parties('Fernhollow', 'Us'),
    ]);
    expect(book.show('bank_line', 'amount', 'party', 'text')).toEqual([
      '-20.00 | Quillby | Ink',
      '-8.00 | Marrowgate | Marrowgate',
      '3.00 | Fernhollow | Fernhollow',
    ]);
    const pieces = book.of('bank_line').map(({ at }) => book.text.slice(at.start, at.end));
    expect(pieces.join('')).toBe(/<Ntry>.*<\/Ntry>/.exec(book.text)![0]);
  });

  test('a batch that does not add up stays whole', async () => {
    const book = await camt('25.00', 'DBIT', [euros('20.00'), euros('4.00')]);
    expect(book.show('bank_line', 'amount')).toEqual(['-25.00']);
    expect(book.warnings).toEqual([expect.stringContaining('do not add up')]);
  });

  test.each([
    ['CRDT', parties('Us', 'Quillby') + tag('RtrInf/Rsn/Cd', 'AC01'), ''],
    ['DBIT', parties('Quillby', 'Us'), tag('BkTxCd/Domn/Fmly/SubFmlyCd', 'UPDD')],
    ['CRDT', parties('Quillby', 'Us', tag('CdtrAcct/Id/Othr/Id', '7788')) + tag('RtrInf/Rsn/Cd', 'AC01'), ''],
  ])('a return names the other party (%#)', async (side, detail, more) => {
    expect((await camt('5.00', side, [detail], more)).show('bank_line', 'party')).toEqual(['Quillby']);
  });

  test('every invoice that a payment cites is kept', async () => {
    const cited = [tag('RfrdDocInf/Nb', 'A-1'), tag('RfrdDocInf/Nb', 'A-2') + tag('CdtrRefInf/Ref', 'RF55')];
    const detail = tag('RmtInf', tag('Ustrd', 'Thanks') + cited.map((part) => tag('Strd', part)).join(''));
    const book = await camt('5.00', 'CRDT', [detail]);
    expect(book.show('bank_line', 'reference', 'text')).toEqual(['A-1, RF55 | Thanks A-2']);
  });
});

test.each([
  ['166?00GUTSCHRIFT?20EREF+K-88?21SVWZ+Beleg 12?2213?32Falkenried', 'Falkenried | K-88 | Beleg 12 13'],
  ['105?00LASTSCHRIFT?20EREF+NOTPROVIDED?21MREF+M1?22Miete Mai?23ABWA+Tannhof', 'Tannhof |  | Miete Mai'],
  ['020~00Przelew~20Faktura 9~32Lipowa', 'Lipowa |  | Faktura 9'],
  ['Miete Mai EREF: K-88 IBAN: XX00', ' | K-88 | Miete Mai'],
  ['Rent, new IBAN: XX00', ' |  | Rent, new IBAN: XX00'],
  [
    '/EREF/K-88//CNTP/XX00/BANK/Wilgen\nhof BV///REMI/USTD//Nota 4/2025/',
    'Wilgenhof BV | K-88 | Nota 4/2025',
  ],
  ['/CNTP///Wilgenhof//\n:86:/REMI/STRD/CUR/9001/', 'Wilgenhof | 9001 | 9001'],
  ['/BENM//NAME/Us/ORDP//NAME/Wilgenhof/REMI//ISDT/2025-01-02', 'Wilgenhof |  | Wilgenhof'],
  [
    'SEPA OVERBOEKING IBAN: XX00\nNAAM: Wilgenhof\nOMSCHRIJVING: Nota 4 KENMERK: K-88',
    'Wilgenhof | K-88 | Nota 4',
  ],
  ['First line\n:86:second line', ' |  | First line second line'],
])('MT940 field 86: %s', async (details, expected) => {
  const book = await read(
    lines(':20:S', ':25:1', ':60F:C250101EUR0,', ':61:250102C5,NTRFNONREF', `:86:${details}`),
  );
  expect(book.show('bank_line', 'party', 'reference', 'text')).toEqual([expected]);
});

test('MT940 keeps those on whose behalf a payment was made as parties', async () => {
  const notes = [
    '166?20SVWZ+Miete?21ABWA+Green Heron?32Falkenried',
    '/CNTP///Wilgenhof///ULTD/Green Heron//',
  ];
  const book = await read(
    lines(
      ':20:S',
      ':25:1',
      ':60F:C250101EUR0,',
      ...notes.map((note) => `:61:250102C5,NTRFNONREF\n:86:${note}`),
    ),
  );
  expect(book.of('bank_line').map(({ parties }) => parties)).toMatchObject(
    Array(2).fill([{ value: 'Green Heron' }]),
  );
});

describe('OFX', () => {
  const ofx = (...all: string[]) =>
    read(
      tag(
        'OFX/STMTRS',
        `<CURDEF>EUR${all.map((one) => tag('STMTTRN', `<DTPOSTED>20250304${one}`)).join('')}`,
      ),
    );

  test('corrections replace and delete, and one of an earlier statement is reported', async () => {
    const book = await ofx(
      '<TRNAMT>-90<FITID>1',
      '<TRNAMT>-4<FITID>2',
      '<TRNAMT>-9<FITID>3<CORRECTFITID>1<CORRECTACTION>REPLACE<NAME>Cr&#xE8;me &amp; Th&eacute; R&D',
      '<TRNAMT>-4<FITID>4<CORRECTFITID>2<CORRECTACTION>DELETE',
      '<TRNAMT>-7<FITID>5<CORRECTFITID>X9<CORRECTACTION>DELETE',
    );
    expect(book.show('bank_line', 'amount', 'party')).toEqual(['-9.00 | Crème & Thé R&D']);
    expect(book.warnings).toEqual([expect.stringContaining('X9')]);
  });

  test('amounts with thousands marks and no signs', async () => {
    const book = await ofx('<TRNTYPE>DEBIT<TRNAMT>1,200.50', '<TRNTYPE>CREDIT<TRNAMT>3,5');
    expect(book.show('bank_line', 'amount')).toEqual(['-1200.50', '3.50']);
  });
});

test("a Portuguese SAF-T names a transaction's party once, and keeps to its own chart", async () => {
  const line = (side: string, account: string) =>
    tag(`${side}Line`, tag('AccountID', account) + tag(`${side}Amount`, '8.00'));
  const book = await read(
    `<AuditFile xmlns="urn:OECD:StandardAuditFile-Tax:PT_1.04_01">${
      tag('MasterFiles/Customer', tag('CustomerID', 'C4') + tag('CompanyName', 'Salgueiral Lda')) +
      tag(
        'GeneralLedgerEntries/Journal/Transaction',
        tag('TransactionDate', '2025-03-04') +
          tag('CustomerID', 'C4') +
          tag('Lines', line('Debit', '1201') + line('Credit', '21114')),
      )
    }</AuditFile>`,
  );
  expect(book.show('posting', 'party', 'accountClass')).toEqual([
    'Salgueiral Lda | bank',
    'Salgueiral Lda | receivable',
  ]);
});
