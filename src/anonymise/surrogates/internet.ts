import { overlaps, type TextRange } from '../../model/content.js';
import type { EntityType } from '../../model/private/span.js';
import { isCompactDate, markFigures, sureFigures } from '../detect/figures.js';
import { handles } from '../detect/handles.js';
import { machineIdsIn } from '../detect/machine-ids.js';
import { matchesOf } from '../detect/scene.js';
import { knownIdentifiers } from '../find/identifiers.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { markPhrases } from '../lexicon/phrases.js';
import { isNeutral } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName } from '../words/gazetteer.js';
import { isGeneric } from '../words/grammar.js';
import { isWord, type Token, tokenise } from '../words/tokens.js';
import { type Edit, type Rewriter, type SurrogateContext, shifted } from './edit.js';
import { rewriteHandle, rewriteId } from './ids.js';
import { keyedDraws } from './keyed.js';
import { replaceWord } from './names.js';

const PUBLIC_SUFFIX = /(?:\.(?:co|com|org|net|gov|gouv|ac|nhs|ltd|asso)(?=\.[a-z]{2}$))?\.[^.]+$/i;

/** Where the host stands in an address, and within it the label that someone registered. */
export function hostOf(address: string, type: EntityType): TextRange & { owner: TextRange } {
  const start =
    type === 'EMAIL'
      ? address.lastIndexOf('@') + 1
      : (/^\w+:\/\/(?:[^/@]*@)?/.exec(address)?.[0].length ?? 0);
  const host = /^[\p{L}\d.-]*/u.exec(address.slice(start))?.[0] ?? '';
  const registered = host.replace(PUBLIC_SUFFIX, '');
  return {
    start,
    end: start + host.length,
    owner: { start: start + registered.lastIndexOf('.') + 1, end: start + registered.length },
  };
}

/** Hosts end in `.example`, which RFC 2606 reserves. Other suffixes than `.com` stay before it. */
function reservedSuffix(suffix: string): string {
  const reserved = /[A-Z]/.test(suffix) && !/[a-z]/.test(suffix) ? '.EXAMPLE' : '.example';
  return /^\.(?:com|example)$/i.test(suffix) || !/^(?:\.[a-z]{2,3})+$/i.test(suffix)
    ? reserved
    : suffix + reserved;
}

/** A month or a day in a link's path, as a blog or an archive writes it. */
const DATED_PATH = /(?<=\/)(?:19|20)\d\d[/-](?:0[1-9]|1[0-2])(?:\/[0-3]\d)?(?!\d)/g;

const COORDINATE = /(?<![\d.:])\d{1,3}\.\d{4,}/g;

const COMMON_WORD = 20;
const TICKET_PATH = /(?:\/(?:issues?|pull|tickets?|bugs?)\/|\/[A-Z]{4,10}-|\bid=)$/;

/** Marks the dates, amounts and versions in an address. Those of a numbered host are none. */
function figuresIn(address: string, host: TextRange): Uint8Array {
  const marks = markFigures(address);
  for (const { start, end } of matchesOf(address, DATED_PATH)) marks.fill(1, start, end);
  for (const { start, end, value } of matchesOf(address, /\d+/g))
    if (isCompactDate(value)) marks.fill(1, start, end);
  marks.fill(0, host.start, host.end);
  for (const { start, end } of matchesOf(address, COORDINATE)) marks.fill(0, start, end);
  for (const { start, end } of sureFigures(address)) marks.fill(1, start, end);
  return marks;
}

/** The ids and user names inside an address, which are replaced as they are where they stand alone. */
function identifierEdits(address: string, context: SurrogateContext): Edit[] {
  const tokens = tokenise(address);
  const ids = machineIdsIn(address).map((range) => ({ ...range, type: 'RECORD_ID' }));
  const users = [
    ...handles({ languages: [], text: address }),
    ...knownIdentifiers(context.lexicon, { text: address, tokens, from: 0, to: tokens.length }),
  ];
  const taken = new Uint8Array(address.length);
  const longestFirst = users.sort((a, b) => b.end - b.start - (a.end - a.start));
  return [...ids, ...longestFirst].flatMap(({ type, start, end }) => {
    if (taken.subarray(start, end).includes(1)) return [];
    taken.fill(1, start, end);
    return shifted(
      (type === 'HANDLE' ? rewriteHandle : rewriteId)(address.slice(start, end), context),
      start,
    );
  });
}

/** The name of a query's parameter, or a common word that names nobody in this estate. */
function isPathWord(address: string, { key, start, end }: Token, { words }: Lexicon): boolean {
  if (key.length <= 3 && /[?&]/.test(address.charAt(start - 1)) && address[end] === '=') return true;
  const known = words.get(key);
  const isName = isPersonName(key) || known?.standsAlone === true || known?.vouched === true;
  return key.length > 2 && englishLevel(key) <= COMMON_WORD && !isName;
}

function internetRewriter(type: EntityType): Rewriter {
  return (original, context) => {
    const host = hostOf(original, type);
    const suffix = {
      start: host.owner.end,
      end: host.end,
      text: reservedSuffix(original.slice(host.owner.end, host.end)),
    };
    const figures = figuresIn(original, host);
    const sure = sureFigures(original);
    const whole = identifierEdits(original, context).filter(
      (edit) => ![suffix, ...sure].some((range) => overlaps(range, edit)),
    );
    const isDone = new Uint8Array(original.length);
    for (const { start, end } of [suffix, ...whole]) isDone.fill(1, start, end);
    const tokens = tokenise(original);
    const named = markPhrases(context.lexicon.phrases, original, tokens);
    const edits = tokens.flatMap((token, at): Edit[] => {
      const { key, start, end } = token;
      if (isDone.subarray(start, end).includes(1)) return [];
      const isName = context.lexicon.words.get(key)?.distinctive;
      // A long number is an id, whatever point or comma stands beside it.
      const isFigure =
        figures[start] &&
        (key.length < 7 || isCompactDate(key) || sure.some((range) => overlaps(range, token)));
      if (isFigure && !isName) return [];
      if (token.shape === 'digits' && TICKET_PATH.test(original.slice(0, start)))
        return [{ start, end, text: context.ciphers.serial(key) }];
      if (!isWord(token))
        return [
          {
            start,
            end,
            text: token.shape === 'digits' ? context.ciphers.digits(key) : context.ciphers.id(key),
          },
        ];
      const isOwner = start >= host.owner.start && end <= host.owner.end;
      const isPlain = isOwner
        ? start > host.owner.start && isGeneric(key)
        : (key.length > 1 && (isNeutral(key) || isGeneric(key)) && !isPersonName(key)) ||
          (start >= host.end && !named[at] && isPathWord(original, token, context.lexicon));
      const isNamePart =
        start < host.start && /given|family/.test(context.lexicon.words.get(key)?.kind ?? '');
      return isPlain && !isNamePart && !isName ? [] : [replaceWord(original, token, context)];
    });
    return [...whole, ...edits, suffix].sort((a, b) => a.start - b.start || a.end - b.end);
  };
}

export const rewriteEmail = internetRewriter('EMAIL');
export const rewriteUrl = internetRewriter('URL');

/** A surrogate address lies in a private or a documentation range, so it is nobody's. */
export const rewriteIp: Rewriter = (original, { key }) => {
  const draw = keyedDraws(key, `ip ${original.toLowerCase()}`);
  const text = original.includes(':')
    ? `2001:db8::${draw(65536).toString(16)}:${draw(65536).toString(16)}`
    : `10.${draw(256)}.${draw(256)}.${1 + draw(254)}`;
  return [{ start: 0, end: original.length, text }];
};
