import { DOTTED_LEGAL_FORM, isLegalForm } from '../../text/legal-forms.js';
import { endsInSurname } from '../detect/people.js';
import { BROKEN } from '../find/names.js';
import { markPhrases, walkPhrases } from '../lexicon/phrases.js';
import { LEAD_INS } from '../words/business.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { isPersonName, isRegion, listing, US_STATE_CODES } from '../words/gazetteer.js';
import { CONNECTORS, isGeneric, NAME_ENDINGS, STREET_WORDS, TITLES, TRADE_WORDS } from '../words/grammar.js';
import { camelParts, inShape, isWord, shapeOf, type Token, tokenise } from '../words/tokens.js';
import { isOffensive } from './coin.js';
import type { Edit, Rewriter, SurrogateContext } from './edit.js';

const GENERIC_BEGINNINGS = new Set(
  [...TRADE_WORDS, 'limited', 'corporation', 'ltd', 'gmbh'].flatMap((word) =>
    Array.from(word, (_, at) => word.slice(0, at + 1)),
  ),
);

/** The surrogate of one word, in the word's own case. */
export function replaceWord(original: string, token: Token, { lexicon, surrogates }: SurrogateContext): Edit {
  const surrogate = surrogates.surrogateOf(token.key);
  const variant = lexicon.variants.get(token.key);
  let text = inShape(surrogate, token.shape);
  if (token.shape === 'mixed' && variant?.form === 'joined') {
    const parts = variant.parts.map(({ word, length, kept }) =>
      (kept ? word : surrogates.surrogateOf(word)).slice(0, length < word.length ? length : undefined),
    );
    const written = camelParts(original.slice(token.start, token.end));
    if (parts.join('') === surrogate)
      text = parts.map((part, at) => inShape(part, shapeOf(written[at] ?? 'Aa'))).join('');
  }
  return { start: token.start, end: token.end, text };
}

/** The s of "Berry's" and the O of "O'Neill". */
function isAffix(original: string, { key, start, end }: Token): boolean {
  return (
    key.length === 1 &&
    (/['’]/.test(original.charAt(end))
      ? /[dlo]/.test(key)
      : key === 's' && /['’]/.test(original.charAt(start - 1)))
  );
}

/** The word of a known name that a short last word is the beginning of: "river", for BLUE RIV. */
function cutFrom(
  { lexicon }: SurrogateContext,
  before: Token | undefined,
  { key, shape }: Token,
): string | undefined {
  // A bank writes in capitals, and its cut may happen to be a name in itself, as RICHARDS is of Richardson.
  if (!before || (shape !== 'upper' && key.length > 3 && !isOrdinary(key, lexicon.languages)))
    return undefined;
  const followers = [...(lexicon.followers.get(before.key) ?? [])];
  if (key.length > 2 && lexicon.followers.has(key) && followers.includes(key)) return undefined;
  return followers.find((word) => word.length > key.length && word.startsWith(key));
}

/**
 * In "Vorlesh Summer Party" one word does the naming, and the others stay if they are ordinary in this estate.
 * Those before it in a party's own name may be a name by themselves, and go too.
 */
function describingWords({ lexicon }: SurrogateContext, words: Token[]): Set<string> {
  const keys = words.map(({ key }) => key);
  const naming = keys.findIndex(
    (key) => lexicon.words.get(key)?.distinctive || lexicon.words.get(key)?.settled,
  );
  return new Set(
    keys.filter((key, at) => {
      const known = lexicon.words.get(key);
      if (naming < 0 || known?.standsAlone || known?.settled || known?.inCapitals || isPersonName(key))
        return false;
      if (key.length > 1 && (isNeutral(key) || isRegion(key))) return true;
      if (at > naming && words[at]?.shape === 'upper' && US_STATE_CODES.has(key.toUpperCase())) return true;
      return lexicon.ordinary.has(key) && known?.kind !== 'family' && (at > naming || !known?.vouched);
    }),
  );
}

/** Every country has a Ministry of Health. It stays unless it is one of the estate's own parties. */
function isPublicOffice(original: string, words: Token[], { lexicon }: SurrogateContext): boolean {
  const keys = words.map(({ key }) => key);
  return (
    /^(?:the )?(?:ministry|department|ministere) (?:of|for|de|du|des) /.test(keys.join(' ')) &&
    keys.every(
      (key) =>
        isOrdinary(key, lexicon.languages) &&
        !lexicon.words.get(key)?.distinctive &&
        !lexicon.words.get(key)?.standsAlone,
    ) &&
    !words.some((_, at) =>
      walkPhrases(lexicon.phrases, original, words, at).some(({ node }) => node.phrase?.anyCase),
    )
  );
}

/** Initials map letter by letter, and can so spell what no document should be made to say. */
function withoutOffence(edits: Edit[]): Edit[] {
  let letters = '';
  return edits.map((edit) => {
    letters = edit.text.length === 1 ? letters + edit.text.toLowerCase() : '';
    if (!isOffensive(letters)) return edit;
    letters = '';
    return { ...edit, text: inShape('p', shapeOf(edit.text)) };
  });
}

function nameRewriter(isKept: (key: string) => boolean, describes = false): Rewriter {
  return (original, context) => {
    const formStart = DOTTED_LEGAL_FORM.exec(original)?.index ?? original.length;
    const words = tokenise(original).filter(
      (token) => isWord(token) && !isAffix(original, token) && token.start < formStart,
    );
    const describing = describes ? describingWords(context, words) : undefined;
    const stays = (key: string): boolean => isKept(key) || describing?.has(key) === true;
    if (describes && isPublicOffice(original, words, context)) return [];
    const edits: Edit[] = [];
    for (let at = 0; at < words.length; at++) {
      const [token, next] = [words[at] as Token, words[at + 1]];
      const isDistinctive = context.lexicon.words.get(token.key)?.distinctive === true;
      const gap = original.slice(token.end, next?.start);
      if (
        next &&
        BROKEN.test(gap) &&
        context.lexicon.words.get(token.key + next.key)?.distinctive &&
        gap !== '-'
      ) {
        const whole = context.surrogates.surrogateOf(token.key + next.key);
        const cut = Math.min(token.key.length, whole.length - 1);
        edits.push(
          { ...token, text: inShape(whole.slice(0, cut), token.shape) },
          { ...next, text: inShape(whole.slice(cut), next.shape) },
        );
        at++;
        continue;
      }
      const isSurname =
        (!next || next.shape === 'lower') &&
        endsInSurname(
          words.slice(0, at + 1),
          (key) => !describes || context.lexicon.words.get(key)?.kind === 'given',
        );
      const previous = words[at - 1]?.key ?? '';
      const isUsers =
        context.lexicon.words.get(previous)?.listed &&
        context.lexicon.followers.get(previous)?.has(token.key);
      if (stays(token.key) && !isDistinctive && !isSurname && !(describes && isUsers)) continue;
      const full =
        next || (!describes && token.shape !== 'upper' && token.key.length > 3 && isPersonName(token.key))
          ? undefined
          : cutFrom(context, words[at - 1], token);
      const isCutGeneric = full
        ? stays(full)
        : describes &&
          !next &&
          at > 0 &&
          token.key.length > 3 &&
          GENERIC_BEGINNINGS.has(token.key) &&
          !isPersonName(token.key);
      if (isCutGeneric && (!isDistinctive || token.key.length <= 3)) continue;
      const cut =
        full && !stays(full) ? context.surrogates.surrogateOf(full).slice(0, token.key.length) : undefined;
      edits.push(
        cut && !context.lexicon.words.get(cut)?.distinctive
          ? { ...token, text: inShape(cut, token.shape) }
          : replaceWord(original, token, context),
      );
    }
    // "Timber Supplies Ltd" is all generic words, and is a name nonetheless.
    const first = words.find(({ key }) => !CONNECTORS.has(key) && !TITLES.has(key)) ?? words[0];
    if (edits.length > 0) return withoutOffence(edits);
    if (first) return [replaceWord(original, first, context)];
    return tokenise(original).map((token) => ({
      ...token,
      text: token.shape === 'digits' ? context.ciphers.digits(token.key) : token.key,
    }));
  };
}

export const rewriteFirm = nameRewriter(
  (key) => isGeneric(key) || (key.length > 2 && LEAD_INS.has(key) && !isPersonName(key)),
  true,
);
export const rewritePerson = nameRewriter(
  (key) =>
    CONNECTORS.has(key) || TITLES.has(key) || NAME_ENDINGS.has(key) || (key.length > 2 && isLegalForm(key)),
);

function ordinalEnding(digits: string): string {
  return (!/1\d$/.test(digits) && ['th', 'st', 'nd', 'rd'][Number(digits.at(-1))]) || 'th';
}

const NAMED_STREET = /^(?:street|st|road|rd|avenue|ave|lane|drive|way|close|place|square|terrace|row)$/;

export const rewriteAddress: Rewriter = (original, context) =>
  tokenise(original).flatMap((token, at, tokens): Edit[] => {
    const { key, shape, start, end } = token;
    if (shape === 'digits') return [{ start, end, text: context.ciphers.digits(key) }];
    const isCode =
      key.length <= 2 &&
      /\d/.test(original.charAt(start - 1) + original.charAt(end)) &&
      !(shape === 'lower' && STREET_WORDS.has(key));
    if (/^(?:st|nd|rd|th)$/.test(key) && tokens[at - 1]?.end === start) {
      return [
        {
          start,
          end,
          text: inShape(ordinalEnding(context.ciphers.digits(tokens[at - 1]?.key ?? '')), shape),
        },
      ];
    }
    if (isCode)
      return [{ start, end, text: inShape(Array.from(key, context.ciphers.letter).join(''), shape) }];
    const [before = '', after = ''] = [tokens[at - 1]?.key, tokens[at + 1]?.key];
    // In "Park Lane" and "rue d'Algérie", such a word is the street's own name.
    const namesStreet =
      (key.length > 3 && NAMED_STREET.test(after) && /^\d*$/.test(before)) ||
      (isRegion(key) && /^(?:d|de|du|rue)$/.test(before));
    const isCommon =
      STREET_WORDS.has(key) ||
      CONNECTORS.has(key) ||
      isRegion(key) ||
      /^(?:.|uk|usa|us)$/.test(key) ||
      US_STATE_CODES.has(original.slice(start, end));
    const isSurname =
      listing(before).given && isPersonName(key) && context.lexicon.followers.get(before)?.has(key);
    const isInitial = key.length === 1 && markPhrases(context.lexicon.phrases, original, tokens)[at];
    const stays = isCommon && !namesStreet && !isSurname && !isInitial;
    if (stays && !context.lexicon.words.get(key)?.distinctive) return [];
    const edit = replaceWord(original, token, context);
    const kind =
      /(?<=...)(?:stra(?:ß|ss)e|str|weg|platz|allee|gasse)$/i.exec(original.slice(start, end))?.[0] ?? '';
    return [{ ...edit, text: edit.text + kind }];
  });
