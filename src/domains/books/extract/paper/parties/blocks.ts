import { median } from '../../../../../model/statistics.js';
import type { LineSpan, PaperLine, Phrase } from '../layout/lines.js';
import { neighbour, textOf } from '../layout/spots.js';
import { containing, squeeze } from '../layout/wording.js';
import { isPartyLabel } from './labelled.js';
import { CONTACT, hasLegalForm, isAddress, nameIn, nameKey, sameName } from './names.js';

/** A name that stands without a label: over an address, in a letterhead or in a footer. */
export interface Block {
  name: LineSpan;
  phrase: Phrase;
  /** An address runs down under it. */
  addressed: boolean;
  /** How much it looks like the paper's issuer. */
  issuing: number;
}

/** A footer names the issuer's bank as well as the issuer. */
const BANK = containing(
  '[a-z]*bank[a-z]*, banque, banc[ao], [a-z]*sparkasse, building society, sort code, iban',
);
const HEAD_LINES = 28;
const FOOT_LINES = 6;

function stackUnder(head: Phrase): Phrase[] {
  const stack: Phrase[] = [];
  let phrase = neighbour(head, 'next', 3.2);
  while (phrase && stack.length < 7 && !isPartyLabel(phrase)) {
    stack.push(phrase);
    phrase = neighbour(phrase, 'next', 2.4);
  }
  return stack;
}

const isFirm = (phrase: Phrase): boolean => hasLegalForm(phrase) && nameIn(phrase) !== undefined;

/** Name, street and town on one line, as over a window envelope's address or in a footer. */
function isSenderLine(phrase: Phrase, name: LineSpan): boolean {
  const rest = phrase.line.text.slice(name.to, name.to + 110);
  return (
    /^\s*[-–—·•●|*,]/.test(rest) &&
    /\d{4}(?: ?[A-Z]{2})? +\p{L}|[A-Z]{2} \d{5}|[A-Z]\d[A-Z\d]? \d[A-Z]{2}/u.test(rest)
  );
}

function domainsIn(lines: PaperLine[]): string[] {
  const text = lines.map(({ folded }) => folded).join('\n');
  return [...text.matchAll(/(?:@|www\.|https?:\/\/(?!www))([a-z\d-]{4,})\./g)].map((match) =>
    squeeze(match[1] ?? ''),
  );
}

function ownsDomain(name: LineSpan, domains: string[]): boolean {
  const key = nameKey(textOf(name));
  return key.length >= 4 && domains.some((domain) => key.startsWith(domain) || domain.startsWith(key));
}

/** The lines of the first page, which is where the parties stand. */
export function findBlocks(page: PaperLine[]): Block[] {
  const usual =
    median(
      page.flatMap(({ phrases }) => phrases.map(({ size }) => size)),
      Math.ceil,
    ) || 1;
  const names = page.slice(0, HEAD_LINES).flatMap(({ phrases }) => phrases.filter(nameIn));
  // On a page of small print every filled-in value is larger than usual, so a letterhead must be the largest.
  const largest = Math.max(usual * 1.3, ...names.map(({ size }) => size * 0.9));
  const domains = domainsIn(page);
  const tableAt = page.findIndex(
    ({ text }, index) => index > 3 && /\d[.,]\d\d(?![\d./-])/.test(text) && !/\d\.\d\d\.\d/.test(text),
  );
  const inHead = (position: number): boolean => position < Math.min(HEAD_LINES, Math.max(tableAt, 12));
  const inAddress = new Set<Phrase>();
  const underLogo = new Set<Phrase>();
  const blocks: Block[] = [];
  for (const [position, line] of page.entries()) {
    const inFoot = !inHead(position) && position >= page.length - FOOT_LINES;
    for (const phrase of inHead(position) || inFoot ? line.phrases : []) {
      const name = isPartyLabel(phrase) ? undefined : nameIn(phrase);
      if (!name || (inAddress.has(phrase) && !hasLegalForm(name))) continue;
      if (inFoot && BANK.test(line.folded.slice(phrase.from, name.to + 20))) continue;
      if (/[:·•●]$/.test(line.phrases[line.phrases.indexOf(phrase) - 1]?.text ?? '')) continue;
      const sender = isSenderLine(phrase, name);
      const stack = sender ? [] : stackUnder(phrase);
      const addressAt = stack.slice(0, 4).findIndex(isAddress);
      const addressed = addressAt >= 0;
      const legal = hasLegalForm(name);
      // A logo or a contact's name may stand over the firm's own, which is then read in its turn.
      const firm = legal ? undefined : stack.slice(0, Math.max(addressAt, 0)).find(isFirm);
      if (firm && phrase.size > largest) underLogo.add(firm);
      if (firm) continue;
      const large = phrase.size > largest || underLogo.has(phrase);
      if (
        inFoot
          ? !legal && !(sender && ownsDomain(name, domains))
          : !(addressed || sender || large || legal || position === 0)
      )
        continue;
      if (addressed) {
        const end = stack.findIndex((next, index) => index > addressAt && hasLegalForm(next));
        for (const next of stack.slice(
          0,
          end < 0 ? Math.min(stack.findLastIndex(isAddress), addressAt + 3) + 2 : end,
        ))
          inAddress.add(next);
      }
      const contact = stack.some(({ folded }) => CONTACT.test(folded) || /@|^[\d ]{11,18}$/.test(folded));
      const issuing =
        (sender ? 3 : 0) +
        (inFoot ? 2 : 0) +
        (ownsDomain(name, domains) ? 3 : 0) +
        (contact && !inFoot ? 1.5 : 0) +
        (large ? 2 : 0) +
        (legal ? 0.5 : 0) +
        (addressed && !inFoot ? 0.5 : 0);
      blocks.push({ name, phrase, addressed: addressed && !inFoot, issuing });
    }
  }
  const first = blocks.find(({ addressed, name }) => addressed || hasLegalForm(name)) ?? blocks[0];
  if (first) first.issuing += 1.25;
  return blocks;
}

/** The evidence of all the places where one name stands, added up, and its fullest spelling. */
export function rankIssuers(blocks: Block[]): { name: LineSpan; score: number }[] {
  const groups: Block[][] = [];
  for (const block of blocks) {
    const group = groups.find(([one]) => one && sameName(textOf(one.name), textOf(block.name)));
    if (group) group.push(block);
    else groups.push([block]);
  }
  const fullness = ({ name, addressed }: Block): number => Number(hasLegalForm(name)) * 2 + Number(addressed);
  return groups
    .flatMap((group) => {
      const [fullest] = group.toSorted((a, b) => fullness(b) - fullness(a));
      // A logo's word, with neither an address nor a legal form, gives way to a full name.
      const bare = fullest && fullness(fullest) === 0;
      const score = group.reduce((total, { issuing }) => total + issuing, 0) * (bare ? 0.55 : 1);
      return fullest ? [{ name: fullest.name, score }] : [];
    })
    .sort((a, b) => b.score - a.score);
}
