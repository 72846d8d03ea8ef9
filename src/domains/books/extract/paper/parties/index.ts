import type { TextField } from '../../../../../model/records.js';
import type { PaperType } from '../heading/type-words.js';
import type { LineSpan, PaperLine } from '../layout/lines.js';
import { phraseAt, rangeOf, textField, textOf } from '../layout/spots.js';
import { findBlocks, rankIssuers } from './blocks.js';
import { findLabelledNames, type LabelledName, type Side } from './labelled.js';
import { hasLegalForm, isAddress, isLegalFormAlone, nameIn, sameName } from './names.js';

export interface Parties {
  seller?: TextField;
  buyer?: TextField;
}

const LEAST_ISSUING = 0.6;
const LEAST_LEAD = 0.4;
const TILL_HEAD = 8;

/** A till prints its owner at the top; a trading name may come first, and a long name may wrap. */
function tillOwner(lines: PaperLine[]): TextField | undefined {
  const head = lines.slice(0, TILL_HEAD);
  const wrapped = head.find(({ phrases: [only], previous }) => only && previous && isLegalFormAlone(only));
  const whole = (line: PaperLine): LineSpan => ({ line, from: 0, to: line.text.length });
  const addressAt = head.findIndex((line, index) => index > 0 && isAddress(whole(line)));
  const names = head.map(
    (line) => nameIn(whole(line)) ?? line.phrases.map(nameIn).find((name) => name && hasLegalForm(name)),
  );
  const [start, ending] = [wrapped?.previous && nameIn(whole(wrapped.previous)), wrapped?.phrases[0]];
  if (start && ending) {
    const end = { ...ending, to: ending.from + ending.text.replace(/ ?\([^()]*\d.*/, '').length };
    const at = { start: rangeOf(start).start, end: rangeOf(end).end };
    return { ...textField(start), value: `${textOf(start)} ${textOf(end)}`, at };
  }
  const above = names.slice(0, addressAt < 0 ? 3 : addressAt).flatMap((name) => name ?? []);
  const size = (name: LineSpan): number => phraseAt(name.line, name.from)?.size ?? 1;
  const tallest = Math.max(...above.map(size));
  const name =
    names.find((one) => one && hasLegalForm(one)) ?? above.find((one) => size(one) >= tallest * 0.8);
  return name && textField(name);
}

/** Who sells and who buys: by their labels, or else by who issued the paper and to whom it is addressed. */
export function findParties(lines: PaperLine[], type: PaperType, issuedByBuyer: boolean): Parties {
  const sides: Partial<Record<Side, Side>> = issuedByBuyer
    ? { issuer: 'buyer', recipient: 'seller' }
    : { issuer: 'seller', recipient: 'buyer' };
  const labelled = findLabelledNames(lines.slice(0, 150));
  const labelledAs = (side: Side | undefined, lesser: boolean): LabelledName[] =>
    labelled.filter((one) => (sides[one.side] ?? one.side) === side && one.lesser === lesser);
  const differs = (name: LineSpan, other: LineSpan | undefined): boolean =>
    !other || !sameName(textOf(name), textOf(other));
  const labelledLines = new Set(
    labelled.filter(({ lesser }) => !lesser).map(({ name }) => phraseAt(name.line, name.from)),
  );
  const blocks = findBlocks(lines.filter(({ page }) => page === lines[0]?.page)).filter(
    ({ phrase }) => !labelledLines.has(phrase),
  );

  let recipient = labelledAs(sides.recipient, false)[0]?.name;
  let issuer = labelledAs(sides.issuer, false).find(({ name }) => differs(name, recipient))?.name;
  if (!issuer && (type !== 'receipt' || recipient)) {
    const payees = labelledAs(sides.issuer, true).filter(
      ({ name }) => !issuedByBuyer && differs(name, recipient),
    );
    const [best, next] = rankIssuers(blocks.filter(({ name }) => differs(name, recipient)))
      .map(({ name, score }) => ({
        name,
        score: score + (payees.some((payee) => !differs(payee.name, name)) ? 3 : 0),
      }))
      .sort((a, b) => b.score - a.score);
    const sure = best && best.score >= LEAST_ISSUING && best.score - (next?.score ?? 0) >= LEAST_LEAD;
    issuer = sure ? best.name : payees[0]?.name;
  }
  if (!recipient && issuer) {
    const others = blocks.filter(({ name, addressed }) => addressed && differs(name, issuer));
    const delivered = type === 'delivery_note' ? labelledAs('elsewhere', false) : [];
    const lesser = [...delivered, ...labelledAs(sides.recipient, true)].find(({ name }) =>
      differs(name, issuer),
    );
    const beside = others.find(({ phrase }) => phrase.line.index >= (issuer?.line.index ?? 0)) ?? others[0];
    recipient = beside?.name ?? lesser?.name;
  }
  recipient ??= labelledAs(sides.recipient, true).find(({ name }) => differs(name, issuer))?.name;
  if (type === 'receipt' && !issuer)
    return { seller: tillOwner(lines), buyer: recipient && textField(recipient) };
  const [seller, buyer] = issuedByBuyer ? [recipient, issuer] : [issuer, recipient];
  return { seller: seller && textField(seller), buyer: buyer && textField(buyer) };
}
