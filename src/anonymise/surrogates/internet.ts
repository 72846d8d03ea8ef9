import type { TextRange } from '../../model/content.js';
import type { EntityType } from '../../model/private/span.js';
import { isNeutral } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';
import { isGeneric } from '../words/grammar.js';
import { isWord, tokenise } from '../words/tokens.js';
import type { Edit, Rewriter } from './edit.js';
import { keyedDraws } from './keyed.js';
import { replaceWord } from './names.js';
import { scramble } from './numbers.js';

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

function internetRewriter(type: EntityType): Rewriter {
  return (original, mint) => {
    const host = hostOf(original, type);
    const edits = tokenise(original).flatMap((token): Edit[] => {
      const { key, start, end } = token;
      if (start >= host.owner.end && start < host.end) return [];
      if (!isWord(token))
        return [
          { start, end, text: token.shape === 'digits' ? mint.ciphers.digits(key) : scramble(mint, key) },
        ];
      const isOwner = start >= host.owner.start && end <= host.owner.end;
      const isPlain = isOwner
        ? start > host.owner.start && isGeneric(key)
        : key.length > 1 && (isNeutral(key) || isGeneric(key)) && !isPersonName(key);
      const isNamePart = start < host.start && /given|family/.test(mint.lexicon.words.get(key)?.kind ?? '');
      return isPlain && !isNamePart && !mint.lexicon.words.get(key)?.distinctive
        ? []
        : [replaceWord(original, token, mint)];
    });
    const suffix = {
      start: host.owner.end,
      end: host.end,
      text: reservedSuffix(original.slice(host.owner.end, host.end)),
    };
    return [...edits, suffix].sort((a, b) => a.start - b.start);
  };
}

export const rewriteEmail = internetRewriter('EMAIL');
export const rewriteUrl = internetRewriter('URL');

/** Into the private and the documentation ranges. */
export const rewriteIp: Rewriter = (original, { key }) => {
  const draw = keyedDraws(key, `ip ${original.toLowerCase()}`);
  const text = original.includes(':')
    ? `2001:db8::${draw(65536).toString(16)}:${draw(65536).toString(16)}`
    : `10.${draw(256)}.${draw(256)}.${1 + draw(254)}`;
  return [{ start: 0, end: original.length, text }];
};
