import { fold } from '../../text/folding.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { BODY_WORDS, FUNCTION_WORDS } from '../words/grammar.js';
import { wordKeys } from '../words/tokens.js';
import type { Finding, Scene } from './scene.js';

const PARTICLE_BEFORE = /(?<!\p{L})(?:[ae]l[- ]|bin |van (?:der |den )?|von |(?<=\p{Ll} )The )$/u;

function startOf({ text }: Scene, { start }: Finding): number {
  if (text[start - 1] !== ' ' && text[start - 1] !== '-') return start;
  return start - (PARTICLE_BEFORE.exec(text.slice(Math.max(0, start - 12), start))?.[0].length ?? 0);
}

function endOf({ text, languages }: Scene, { start, end, type }: Finding): number {
  if (!/[ '’-]/.test(text.charAt(end))) return end;
  const rest = text.slice(end, end + 80);
  // "We ate at Luigi's": with nothing to possess, the ending is part of the name.
  const possessive = /^['’]s(?:[.,!?)]|$|\n| (\p{L}+))/u.exec(rest);
  if (possessive) return possessive[1] === undefined || FUNCTION_WORDS.has(possessive[1]) ? end + 2 : end;
  const isLowerCase = text.slice(start, end) === text.slice(start, end).toLowerCase();
  const irish = isLowerCase ? /^ o['’](?!clock)\p{Ll}{3,}/u.exec(rest)?.[0] : undefined;
  if (irish) return end + irish.length;
  const half = (isLowerCase ? /^-\p{Ll}{3,}/u : /^-\p{Lu}\p{L}{2,}/u).exec(rest)?.[0] ?? '';
  if (half && !isNeutral(fold(half.slice(1))) && englishLevel(fold(half.slice(1))) > 20 && half.length < 12)
    return end + half.length;
  if (type === 'PERSON') return end;
  const alias = type === 'ORG' ? /^ \((\p{Lu}[\p{L} -]{1,50})\)/u.exec(rest)?.[1] : undefined;
  if (alias && (/^\p{Lu}{2,6}$/u.test(alias) || wordKeys(alias).some((key) => !isOrdinary(key, languages))))
    return end + 2 + alias.length;
  let length = 0;
  for (const word of /^(?: \p{Ll}{4,}(?![\p{L}.]?\p{L}|[@\d-])){1,2}/u.exec(rest)?.[0].trim().split(' ') ??
    []) {
    const isForeign =
      fold(word) !== word && !isOrdinary(fold(word), languages) && englishLevel(fold(word)) === Infinity;
    if (!isForeign && !BODY_WORDS.has(word)) break;
    length += word.length + 1;
  }
  return end + length;
}

/** Takes in the parts of a name that have no capital: a particle, the half after a hyphen, a kind of body, another name in brackets. */
export function withEdges(scene: Scene, finding: Finding): Finding[] {
  const [start, end] = [startOf(scene, finding), endOf(scene, finding)];
  if (start === finding.start && end === finding.end) return [finding];
  const { type, reason } = finding;
  const acronym = /\((\p{Lu}{3,6})$/u.exec(scene.text.slice(finding.end, end))?.[1];
  const isOwnName = acronym !== undefined && englishLevel(acronym.toLowerCase()) < Infinity;
  return [
    finding,
    { start, end, type, reason },
    ...(isOwnName ? [{ start: end - acronym.length, end, type, reason, vouched: true as const }] : []),
  ];
}
