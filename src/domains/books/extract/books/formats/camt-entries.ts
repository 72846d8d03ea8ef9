import { confirm, joined, negated, textField } from '../../../../../extract/fields.js';
import { sum, unique } from '../../../../../model/collections.js';
import type { TextRange } from '../../../../../model/content.js';
import type { MoneyField, TextField } from '../../../../../model/records.js';
import type { BankLineRecord } from '../../../records.js';
import { xmlDate, xmlMoney, xmlText } from '../../einvoice/fields.js';
import { find, findAll, textOf, type XmlElement } from '../../einvoice/tree.js';
import { elementRange } from './xml-range.js';

const ROLES = ['Dbtr', 'Cdtr'] as const;
/** Where a transaction may state its amount, the one that was booked first. */
const AMOUNTS = ['Amt', 'AmtDtls/TxAmt/Amt', 'AmtDtls/CntrValAmt/Amt', 'AmtDtls/InstdAmt/Amt'];
/** The bank transaction codes of returned transfers and of unpaid or reversed direct debits and cheques. */
const RETURNED = /^(?:RRTN|UPDD|PRDD|UPCQ|RCDD|RPCR)$/;

function signed(amount: XmlElement | undefined, side: string | undefined): MoneyField | undefined {
  const money = xmlMoney(amount, amount?.attributes.Ccy);
  if (!money || (side !== 'DBIT' && side !== 'CRDT')) return undefined;
  return side === 'DBIT' ? negated(money) : money;
}

/** A reversal's indicator already gives the direction in which the money moved. */
export function signedAmount(element: XmlElement | undefined): MoneyField | undefined {
  return signed(find(element, 'Amt'), textOf(element, 'CdtDbtInd'));
}

/** The names and numbers by which a report knows its own account. */
export function holderOf(report: XmlElement): string[] {
  return ['Acct/Id/IBAN', 'Acct/Id/Othr/Id', 'Acct/Ownr/Nm'].flatMap((path) => textOf(report, path) ?? []);
}

/** A return keeps the roles of the payment that it undoes, but some banks swap them. So the holder decides first. */
function counterparty(
  entry: XmlElement,
  detail: XmlElement,
  moneyIn: boolean,
  holder: string[],
): TextField | undefined {
  const parties = find(detail, 'RltdPties');
  const nameOf = (role: string): TextField | undefined =>
    xmlText(find(parties, `${role}/Nm`, `${role}/Pty/Nm`));
  const others = ROLES.filter(
    (role) =>
      ![textOf(parties, `${role}Acct/Id/IBAN`, `${role}Acct/Id/Othr/Id`), nameOf(role)?.value].some(
        (mark) => mark && holder.includes(mark),
      ),
  );
  const undoes =
    /^(?:true|1)$/.test(textOf(entry, 'RvslInd') ?? '') ||
    find(detail, 'RtrInf') !== undefined ||
    [detail, entry].some((element) => RETURNED.test(textOf(element, 'BkTxCd/Domn/Fmly/SubFmlyCd') ?? ''));
  const role = others.length === 1 ? others[0] : moneyIn === undoes ? 'Cdtr' : 'Dbtr';
  const onlyNamed = undoes && others.length === 2 ? (nameOf('Dbtr') ?? nameOf('Cdtr')) : undefined;
  return nameOf(`${role}`) ?? nameOf(`Ultmt${role}`) ?? onlyNamed;
}

function describe(
  entry: XmlElement,
  details: XmlElement[],
  isPart: boolean,
  party?: TextField,
): Pick<BankLineRecord, 'text' | 'party' | 'parties' | 'reference'> {
  const all = (path: string, from = details): TextField[] =>
    from.flatMap((element) => findAll(element, path)).flatMap((element) => xmlText(element) ?? []);
  const cited = details
    .flatMap((detail) => findAll(detail, 'RmtInf/Strd'))
    .map((part) => ({ references: all('CdtrRefInf/Ref', [part]), papers: all('RfrdDocInf/Nb', [part]) }));
  const own = all('Refs/EndToEndId').filter(({ value }) => value !== 'NOTPROVIDED');
  const reference =
    joined(
      cited.flatMap(({ references, papers }) => (references.length > 0 ? references : papers)),
      ', ',
    ) ?? (details.length === 1 ? own[0] : undefined);
  const narrative = joined(all('RmtInf/Ustrd'));
  const papers = cited.flatMap(({ references, papers }) => (references.length > 0 ? papers : []));
  const [ofEntry, ofDetails] = [xmlText(find(entry, 'AddtlNtryInf')), joined(all('AddtlTxInf'))];
  const text =
    narrative ??
    (isPart ? undefined : ofEntry) ??
    ofDetails ??
    joined(all('RmtInf/Strd/AddtlRmtInf')) ??
    (cited.length > 0 ? reference : undefined) ??
    joined(all('RtrInf/AddtlInf')) ??
    party ??
    ofEntry ??
    xmlText(find(entry, 'BkTxCd/Prtry/Cd'));
  // An invoice's number is kept in the text where a payment reference takes its place.
  const unsaid = papers.filter(({ value }) => !narrative?.value.includes(value));
  const parties = ['Nm', 'Pty/Nm']
    .flatMap((name) => all(`RltdPties/UltmtDbtr|UltmtCdtr/${name}`))
    .filter(({ value }) => value !== party?.value);
  return {
    text: joined([text, ...unsaid]) ?? textField(''),
    party,
    ...(parties.length > 0 && { parties }),
    reference,
  };
}

/** The amount of each transaction in a batch, if they add up to the entry's. */
function sharesOf(
  entry: XmlElement,
  details: XmlElement[],
  { value: total }: MoneyField,
): MoneyField[] | undefined {
  const side = textOf(entry, 'CdtDbtInd');
  for (const first of AMOUNTS) {
    const shares = details.flatMap(
      (detail) =>
        unique([first, ...AMOUNTS])
          .map((path) => signed(find(detail, path), textOf(detail, 'CdtDbtInd') ?? side))
          .find((share) => share?.value.currency === total.currency) ?? [],
    );
    if (shares.length === details.length && sum(shares.map(({ value }) => value.minor)) === total.minor)
      return shares;
  }
  return undefined;
}

/** An entry's line or, for a batch, the line of each transaction. `whole` marks a batch that could not be split. */
export function readEntry(
  text: string,
  entry: XmlElement,
  holder: string[],
): { lines: BankLineRecord[]; whole?: TextRange } {
  const [at, total] = [elementRange(text, entry), signedAmount(entry)];
  const date = xmlDate(find(entry, 'BookgDt/Dt|DtTm', 'ValDt/Dt|DtTm'));
  if (!at || !total || !date) return { lines: [] };
  const details = findAll(entry, 'NtryDtls/TxDtls');
  const shares = details.length > 1 ? sharesOf(entry, details, total) : undefined;
  const line = (range: TextRange, amount: MoneyField, own: XmlElement[]): BankLineRecord => {
    const party = own[0] && !own[1] ? counterparty(entry, own[0], amount.value.minor > 0, holder) : undefined;
    return {
      type: 'bank_line',
      at: range,
      date: structuredClone(date),
      amount,
      ...describe(entry, own, own.length < details.length, party),
    };
  };
  if (!shares) return { lines: [line(at, total, details)], whole: details.length > 1 ? at : undefined };
  const starts = details.map(
    (detail, position) => (position && elementRange(text, detail)?.start) || at.start,
  );
  const lines = shares.map((share, position) => {
    confirm(share, 'sums');
    const range = { start: starts[position] ?? at.start, end: starts[position + 1] ?? at.end };
    return line(range, share, details.slice(position, position + 1));
  });
  return { lines };
}
